/** Says what is in the cell that the pointer or the keyboard is on. */

import { type Cell, HEADINGS, type Problem, rowAndCol } from "../state/problem";
import { EVERY_EXIT, WALL, kindAt } from "../state/terrain";
import { capitalised, count, counted, inUnits, listed, place, weightInWords } from "../words";
import type { Scene } from "./scene";

const IN_WORDS: Record<Scene["quantity"], (number: number, problem: Problem) => string> = {
  moves: (number) => counted(number, "move"),
  cost: (number, problem) => `cost ${inUnits(number, problem)}`,
  scans: (number) => `scanned ${counted(number, "time")}`,
  queueings: (number) => `queued ${counted(number, "time")}`,
  steps: (number) => `${count(number)} steps over it, or from it off the grid`,
};

export function describe({ problem, numbers, quantity }: Scene, cell: Cell): string {
  const [number, { weight, exits }] = [numbers?.[cell] ?? -1, kindAt(problem, cell)];
  const ways = HEADINGS.filter((_, bit) => (exits >> bit) & 1);
  const facts = [
    problem.starts.includes(cell) && "start",
    problem.goals.includes(cell) && "goal",
    weight !== 1 && `weight ${weightInWords(weight)}`,
    exits !== EVERY_EXIT && `only ${listed(ways, "or")}`,
    number < 0 ? "not reached" : IN_WORDS[quantity](number, problem),
  ];
  const said = problem.cells[cell] === WALL ? "wall" : facts.filter(Boolean).join(", ");
  return `${capitalised(place(rowAndCol(problem, cell)))}: ${said}`;
}
