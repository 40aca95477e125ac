// A breadth-first search with pruned rays, in O(nm) whatever k is.
#include <cctype>
#include <cstdio>

constexpr bool ENDS_COME_FIRST = false;
constexpr int MOST_CELLS = 1000000;
constexpr int UNSEEN = 1 << 30;

struct Cell {
    int row, col;
};

// The cells are in reading order.
static char grid[MOST_CELLS];
static int layers[MOST_CELLS];
static Cell queue[MOST_CELLS];

static int read_number() {
    int number = 0;
    return std::scanf("%d", &number) == 1 ? number : 0;
}

static char read_symbol() {
    int symbol = std::getchar();
    while (std::isspace(symbol)) symbol = std::getchar();
    return static_cast<char>(symbol);
}

static Cell read_cell() { return {read_number() - 1, read_number() - 1}; }

int main() {
    const int n = read_number(), m = read_number(), k = read_number();
    Cell start{}, goal{};
    if (ENDS_COME_FIRST) start = read_cell(), goal = read_cell();
    for (int at = 0; at < n * m; ++at) grid[at] = read_symbol();
    if (!ENDS_COME_FIRST) start = read_cell(), goal = read_cell();

    const Cell directions[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int at = 0; at < n * m; ++at) layers[at] = UNSEEN;
    layers[start.row * m + start.col] = 0;
    queue[0] = start;
    for (int head = 0, tail = 1; head < tail; ++head) {
        const Cell from = queue[head];
        const int layer = layers[from.row * m + from.col];
        for (const Cell step : directions) {
            for (int length = 1; length <= k; ++length) {
                const int row = from.row + step.row * length, col = from.col + step.col * length;
                if (row < 0 || row >= n || col < 0 || col >= m) break;
                const int at = row * m + col;
                if (grid[at] != '.') break;
                if (layers[at] <= layer) break;
                if (layers[at] == UNSEEN) {
                    layers[at] = layer + 1;
                    queue[tail++] = {row, col};
                }
            }
        }
    }
    const int moves = layers[goal.row * m + goal.col];
    std::printf("%d\n", (moves == UNSEEN ? -1 : moves));
}
