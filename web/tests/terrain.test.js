import assert from "node:assert/strict";

import { ROOM, file, folder, visit, visitInBoth, visitor } from "./suite.js";

const HEAVIEST = "#ad7848";

async function paint(user, brush, from, to) {
  await user.field(brush).check();
  await user.drag(from, to);
}

visitInBoth("weights and one-way cells are painted, and the command agrees", async (user) => {
  await user.paste(ROOM);
  await user.unfold("Terrain");
  await paint(user, "Mud 5", [1, 3], [5, 3]);
  assert.match(await user.result(), /^Cost 13 cells: Distance 9 cells \+ 4 for weights/);
  assert.equal(await user.colourOf([3, 3]), HEAVIEST);
  assert.match(await user.text("#weight-key"), /1\s*5/);
  await paint(user, "Road ½", [2, 2], [2, 6]);
  assert.equal((await user.agreesWithCommand()).cost, 6.5);

  await paint(user, "One way, left", [1, 5], [5, 5]);
  assert.equal(
    await user.result(),
    "No route: Walls or one-way cells cut the goal off from the start.",
  );
  await paint(user, "One way, right", [2, 5]);
  assert.equal(await user.readout([2, 5]), "only right, cost 3.5 cells");
  assert.equal((await user.agreesWithCommand()).cost, 7);
  await user.click("Clear the grid");
  assert.match(await user.result(), /^5 moves/);
});

visit("a weighted map opens, and stays exact through an edit and a link", async (user) => {
  // More kinds of cell than a byte holds.
  const weight = (row, col) => (1 + ((row * 37 + col * 101) % 499) / 7).toFixed(5);
  const line = (_, row) => Array.from({ length: 20 }, (_, col) => weight(row, col)).join(",");
  await user.click("Open a map");
  await user.unfold("Say how to read it");
  await user.field("The numbers are weights").check();
  await user.pick(file("hills.csv", Array.from({ length: 20 }, line).join("\n")));
  await user.sees("#notice", "Opened hills.csv");
  assert.match(await user.copy("command"), /hills.csv --weights/);
  await user.agreesWithCommand(folder);

  await user.unfold("Terrain");
  await user.drag([5, 3], [5, 20]);
  await paint(user, "One way, down", [5, 1], [5, 2]);
  const route = await user.agreesWithCommand();
  const friend = await visitor({ fragment: new URL(await user.copy("link")).hash });
  assert.deepEqual(JSON.parse(await friend.save("JSON")), route);
  await friend.leave();
});

visit("symbols get weights and exits, and an ESRI grid keeps its units", async (user) => {
  await user.click("Open a map");
  await user.unfold("Say how to read it");
  await user.type("Weights", "~=2,5");
  await user.type("One-way cells", "<=left,down");
  await user.pick(file("marsh.txt", "S<.G\n.~..\n"));
  await user.sees("#notice", "Opened marsh.txt");
  assert.equal((await user.agreesWithCommand(folder)).cost, 6.5);

  await user.click("Open a map");
  await user.click("Clear the options");
  await user.field("The numbers are weights").check();
  await user.pick(
    file("land.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n2 3 2\n"),
  );
  await user.sees("#notice", "Opened land.asc");
  assert.equal((await user.agreesWithCommand(folder)).cost, 150);
});

visit("clearance, the smooth line and flow arrows", async (user, page) => {
  const canvas = async () => {
    await user.result();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return page.locator("#board").evaluate((board) => board.toDataURL());
  };
  await user.paste("S......G\n........\n........\n........\n........\n");
  await user.unfold("Terrain");
  await user.type("Clearance from walls, in cells", 2);
  assert.ok((await user.agreesWithCommand()).corners.some(([row]) => row > 1));
  for (const extra of ["Smooth line", "Flow arrows to the goal"]) {
    const [before, picture] = [await canvas(), String(await user.save("SVG"))];
    await user.field(extra).check();
    assert.ok((await canvas()) !== before && String(await user.save("SVG")) !== picture, extra);
  }
  assert.ok((await user.agreesWithCommand()).smooth.length > 2);

  await user.field("Priced turns").check();
  await user.sees("#flow-refusal", "the price of a turn to 0");
  await paint(user, "One way, up", [5, 5]);
  await user.sees("#smooth-refusal", "cannot obey the exits");
  assert.equal((await user.agreesWithCommand()).smooth, undefined);
  await paint(user, "One way, left", [1, 4], [5, 4]);
  assert.equal((await user.agreesWithCommand()).status, "unreachable");
});

visit("terrain that no link can hold, or that a lesson leaves out, is said", async (user) => {
  const line = (_, row) => Array.from({ length: 400 }, (_, col) => 1 + row * 400 + col).join(",");
  await user.click("Open a map");
  await user.unfold("Say how to read it");
  await user.field("The numbers are weights").check();
  await user.pick(file("fine.csv", Array.from({ length: 400 }, line).join("\n")));
  await user.sees("#notice", "A reload will lose the map");
  await user.share("link");
  await user.sees("#notice", "Could not copy the link: this map’s terrain does not fit");
  await user.click("Learn");
  await user.click("Use Play’s grid");
  await user.sees("#notice", "weights and one-way cells are left out");
});
