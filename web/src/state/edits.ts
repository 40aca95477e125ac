/** Changes to a problem. Each returns the problem itself if it changes nothing. */

import { checkSize } from "./limits";
import { CONTEST, type Cell, type Problem, type Size, isSameSize, rowAndCol } from "./problem";
import { type Kind, OPEN, WALL, blankCells, hasTerrain, numbered, wallsAlone } from "./terrain";

export interface End {
  readonly kind: "starts" | "goals";
  readonly nth: number;
}

/** No wall is built on an end. */
export function painted(problem: Problem, places: Iterable<Cell>, paint: Kind): Problem {
  const [kind, terrain] = numbered(problem, paint);
  const spared = new Set(kind === WALL ? [...problem.starts, ...problem.goals] : []);
  let cells: Problem["cells"] | undefined;
  for (const cell of places) {
    if (problem.cells[cell] !== kind && !spared.has(cell)) {
      cells ??= terrain.cells.slice();
      cells[cell] = kind;
    }
  }
  return cells ? { ...problem, ...terrain, cells, file: null } : problem;
}

export function cleared(problem: Problem): Problem {
  if (problem.cells.every((kind) => kind === OPEN)) return problem;
  return { ...problem, ...wallsAlone(new Uint8Array(problem.cells.length)), file: null };
}

/** With nothing but walls and straight moves, as the contest has it. */
export function forContest(problem: Problem): Problem {
  const plain = { ...problem, ...CONTEST, smooth: false, flow: false };
  if (!hasTerrain(problem)) return plain;
  const cells = Uint8Array.from(problem.cells, (kind) => (kind === WALL ? WALL : OPEN));
  return { ...plain, ...wallsAlone(cells), file: null };
}

/** Moves an end, unless `cell` is a wall. */
export function withEnd(problem: Problem, { kind, nth }: End, cell: Cell): Problem {
  if (problem.cells[cell] === WALL || problem[kind][nth] === cell) return problem;
  return { ...problem, [kind]: problem[kind].with(nth, cell) };
}

/** Removes an end, unless it is the last of its kind. */
export function withoutEnd(problem: Problem, { kind, nth }: End): Problem {
  if (problem[kind].length === 1 || nth < 0) return problem;
  return { ...problem, [kind]: problem[kind].toSpliced(nth, 1) };
}

/** Keeps the top left corner. An end that is cut off moves to the new edge, and opens its cell. */
export function withSize(problem: Problem, { rows, cols }: Size): Problem {
  if (isSameSize(problem, { rows, cols })) return problem;
  checkSize({ rows, cols });
  const cells = blankCells(rows * cols, problem.weights.length);
  for (let row = 0; row < Math.min(rows, problem.rows); row++) {
    const first = row * problem.cols;
    cells.set(problem.cells.subarray(first, first + Math.min(cols, problem.cols)), row * cols);
  }
  const kept = (cell: Cell): Cell => {
    const [row, col] = rowAndCol(problem, cell);
    return Math.min(row, rows - 1) * cols + Math.min(col, cols - 1);
  };
  const [starts, goals] = [problem.starts.map(kept), problem.goals.map(kept)];
  for (const end of [...starts, ...goals]) if (cells[end] === WALL) cells[end] = OPEN;
  // A frame is fixed to the bottom left corner, which has moved.
  const coords = problem.frame ? "row-col" : problem.coords;
  return { ...problem, rows, cols, cells, starts, goals, coords, frame: null, file: null };
}
