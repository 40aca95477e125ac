"""Running out of memory is an exception, after which the grid still answers."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource, numpy as np, dashgrid
a, b, hall = (0, 0), (2999, 2999), dashgrid.Grid(open=np.ones((3000, 3000), bool))
marsh = hall.copy()
marsh.set_weight((0, 1), 2)
np.save("marsh.npy", np.ones(hall.shape, np.uint8))
open("wide.txt", "w").write("." * 2**24)
points = np.argwhere(np.ones((100, 100)))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**25, -1))
try:
    {call}
except MemoryError:
    assert hall.cost(a, (0, 2)) == 2 and marsh.weight((0, 1)) == 2
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
@pytest.mark.parametrize(
    "call",
    [
        "hall.matrix(points, threads=1)",
        "hall.field(a, max_moves=1, fill=np.inf)",
        "hall.field(a, max_leg=3)",
        "hall.set_weight(a, 2)",
        "marsh.route(a, b)",
        "marsh.copy()",
        "dashgrid.load('marsh.npy', weights=True)",
        "dashgrid.load('wide.txt')",
    ],
)
def test_a_call_under_a_cap(call):
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("refused\n", "")
