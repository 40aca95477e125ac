/** The keyboard on a board: a cursor that walks the cells and edits them. */

import { setText } from "../dom";
import type { Answers } from "../library/answers";
import { painted, withEnd, withoutEnd } from "../state/edits";
import { type Cell, type Problem, rowAndCol } from "../state/problem";
import type { Store } from "../state/store";
import { type Kind, PLAIN, isSameKind, kindAt } from "../state/terrain";
import type { Board } from "./board";
import { clamp } from "./camera";
import type { Tool } from "./gestures";
import { describe } from "./readout";

const STRIDE_WITH_SHIFT = 10;

const ARROWS: Partial<Record<string, [down: number, right: number]>> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
};

type Edit = (problem: Problem, cell: Cell, paint: Kind) => Problem;

const toggle: Edit = (problem, cell, paint) =>
  painted(problem, [cell], isSameKind(kindAt(problem, cell), paint) ? PLAIN : paint);

const remove: Edit = (problem, cell) => {
  const kind = problem.goals.includes(cell) ? "goals" : "starts";
  const nth = problem[kind].indexOf(cell);
  return nth < 0 ? painted(problem, [cell], PLAIN) : withoutEnd(problem, { kind, nth });
};

const EDITS: Partial<Record<string, Edit>> = {
  " ": toggle,
  enter: toggle,
  delete: remove,
  backspace: remove,
  s: (problem, cell) => withEnd(problem, { kind: "starts", nth: 0 }, cell),
  g: (problem, cell) => withEnd(problem, { kind: "goals", nth: 0 }, cell),
};

export function listenToKeyboard(
  board: Board,
  store: Store,
  answers: Answers,
  tool: () => Tool,
): void {
  const { canvas } = board;
  let [row, col] = rowAndCol(store.state.problem, store.state.problem.starts[0] ?? 0);

  /** Also pulls the cursor back onto a grid that has shrunk. */
  const walk = (down: number, right: number): Cell => {
    const { rows, cols } = store.state.problem;
    [row, col] = [clamp(row + down, 0, rows - 1), clamp(col + right, 0, cols - 1)];
    return row * cols + col;
  };

  const show = (cell: Cell): void => {
    board.showCursor(cell);
    board.reveal(cell);
    say();
  };
  // Zooming, undo and a new map all move the grid under the cursor.
  store.follow(() => {
    if (board.cursor !== null) show(walk(0, 0));
  });

  const say = (): void => {
    if (board.cursor === null || !answers.isCurrent) return;
    const words = describe(board.scene(), walk(0, 0));
    for (const id of ["readout", "spoken"]) setText(id, words);
  };
  answers.follow(say);

  canvas.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const [arrow, edit] = [ARROWS[key], EDITS[key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? edit)) return;
    event.preventDefault();
    const [[down, right], stride] = [arrow ?? [0, 0], event.shiftKey ? STRIDE_WITH_SHIFT : 1];
    const cell = walk(down * stride, right * stride);
    if (edit) store.edit(edit(store.state.problem, cell, tool().paint));
    show(cell);
    canvas.scrollIntoView({ block: "nearest" });
  });

  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) show(walk(0, 0));
  });
  for (const type of ["blur", "pointerdown", "wheel"]) {
    canvas.addEventListener(
      type,
      () => {
        board.showCursor(null);
        setText("readout", "");
      },
      { capture: true, passive: true },
    );
  }
}
