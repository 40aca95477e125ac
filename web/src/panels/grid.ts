/** The controls that resize, generate and clear the grid. */

import type { App } from "../app";
import { button, input, select } from "../dom";
import { cleared, withSize } from "../state/edits";
import type { Problem } from "../state/problem";
import { OPEN } from "../state/terrain";
import { capitalised, counted, listed } from "../words";
import { attempt, notify } from "./notice";
import { onEntry, wholeNumber } from "./numbers";

const FIRST_FAMILY = "maze";

export function setUpGrid({ store, library, catalogue }: App): void {
  let rendered: Problem | undefined;
  const render = (): void => {
    rendered = store.state.problem;
    [input("rows").value, input("cols").value] = [String(rendered.rows), String(rendered.cols)];
  };
  store.follow(({ problem }) => {
    if (problem !== rendered) render();
  });
  for (const side of ["rows", "cols"] as const) {
    const resize = (text: string): void => {
      const { problem } = store.state;
      store.edit(withSize(problem, { ...problem, [side]: wholeNumber(text) }));
      const lost = losses(problem, store.state.problem);
      if (lost.length > 0) notify(`The new size loses ${listed(lost)}. Undo goes back.`, "note");
    };
    onEntry(side, "the size", resize, render);
  }

  const family = select("family");
  family.append(...catalogue.families.map((name) => new Option(capitalised(name), name)));
  family.value = FIRST_FAMILY;
  button("generate").addEventListener("click", () => {
    attempt("generate a grid", async () => {
      const { rows, cols } = store.state.problem;
      const seed = Math.floor(Math.random() * 2 ** 32);
      const made = await library.call("generate", family.value, { rows, cols }, seed);
      store.open({ ...store.state.problem, ...made });
    });
  });
  button("clear").addEventListener("click", () => {
    store.edit(cleared(store.state.problem));
  });
}

function losses(before: Problem, after: Problem): string[] {
  const drawn = ({ cells }: Problem): number => cells.filter((kind) => kind !== OPEN).length;
  const cells = drawn(before) - drawn(after);
  const isCutOff = (end: number): boolean =>
    end % before.cols >= after.cols || end >= after.rows * before.cols;
  return [
    cells > 0 && counted(cells, "drawn cell"),
    before.starts.some(isCutOff) && "the place of S",
    before.goals.some(isCutOff) && "the place of G",
    before.frame !== after.frame && "the map’s metres",
  ].filter((loss) => loss !== false);
}
