/** The controls for k, diagonals, the rule, the headings, the clearance and the extras. */

import type { App } from "../app";
import { element, input, select, setText } from "../dom";
import { MOST_LENGTH } from "../state/limits";
import {
  DIAGONALS,
  HEADINGS,
  type Problem,
  type Settings,
  allows,
  headingAt,
  isWeighted,
} from "../state/problem";
import { capitalised } from "../words";
import { decimal, onEntry, wholeNumber } from "./numbers";

/** The slider's stops. One more, at its end, is no limit. */
const RUN_LIMITS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64, 128, 256];

export function setUpSettings({ store, answers }: App): void {
  const set = (change: Partial<Settings>, gesture?: object): void => {
    store.edit({ ...store.state.problem, ...change }, gesture);
  };
  /** A drag of the slider is one step of undo. */
  const bind = (id: string, change: () => Partial<Settings>): void => {
    let gesture = {};
    element(id).addEventListener("input", () => {
      set(change(), gesture);
    });
    element(id).addEventListener("change", () => (gesture = {}));
  };
  const bindText = (
    id: string,
    what: string,
    change: (text: string) => Partial<Settings>,
  ): void => {
    onEntry(
      id,
      what,
      (text) => {
        set(change(text));
      },
      () => {
        render(store.state.problem);
      },
    );
  };

  input("k-slider").max = String(RUN_LIMITS.length);
  bind("k-slider", () => ({ runLimit: RUN_LIMITS[input("k-slider").valueAsNumber] ?? null }));
  bindText("k", "k", (text) => ({ runLimit: text && text !== "inf" ? wholeNumber(text) : null }));
  bind("diagonals", () => ({
    diagonals: DIAGONALS.find((name) => name === select("diagonals").value) ?? "off",
  }));
  bind("rule-moves", () => ({ pricesTurns: false }));
  bind("rule-cost", () => ({ pricesTurns: true }));
  bindText("turn-cost", "the price", (text) => ({ turnCost: decimal(text, MOST_LENGTH) }));
  for (const end of ["facing", "arrive"] as const) {
    select(end).append(...HEADINGS.map((heading) => new Option(capitalised(heading), heading)));
    bind(end, () => ({ [end]: HEADINGS.find((heading) => heading === select(end).value) ?? null }));
  }
  bindText("clearance", "the clearance", (text) => ({
    clearance: text ? decimal(text, MOST_LENGTH) : 0,
  }));
  for (const extra of ["smooth", "flow"] as const) {
    bind(extra, () => ({ [extra]: input(extra).checked }));
    answers.follow(({ solution }) => {
      setText(`${extra}-refusal`, capitalised(solution?.[extra].refusal ?? ""));
    });
  }

  let rendered: Problem | undefined;
  store.follow(({ problem }) => {
    if (problem !== rendered) render(problem);
    rendered = problem;
  });
}

function render(problem: Problem): void {
  const { runLimit, diagonals, pricesTurns, turnCost, clearance, smooth, flow } = problem;
  const stop = RUN_LIMITS.findLastIndex((limit) => limit <= (runLimit ?? 0));
  input("k-slider").valueAsNumber = runLimit === null ? RUN_LIMITS.length : stop;
  input("k-slider").ariaValueText = String(runLimit ?? "no limit");
  input("k").value = String(runLimit ?? "");
  select("diagonals").value = diagonals;

  input(pricesTurns ? "rule-cost" : "rule-moves").checked = true;
  element("cost-options").hidden = !pricesTurns;
  input("turn-cost").value = String(turnCost);
  setText("unpriced", isWeighted(problem) ? "Least cost" : "Fewest moves");
  setText("rule-hint", ruleHint(problem));
  for (const end of ["facing", "arrive"] as const) {
    select(end).value = headingAt(problem, end) ?? "";
    HEADINGS.forEach((heading, nth) => {
      select(end).options[nth + 1]?.toggleAttribute("disabled", !allows(problem, heading));
    });
  }

  input("clearance").value = String(clearance || "");
  [input("smooth").checked, input("flow").checked] = [smooth, flow];
  // What is in force stays in sight.
  if (clearance > 0 || smooth || flow) element("terrain").toggleAttribute("open", true);
}

function ruleHint(problem: Problem): string {
  const turns = problem.pricesTurns
    ? ", and each quarter turn its price."
    : ", and turns are free.";
  if (isWeighted(problem)) return `A step costs the weight of the cell entered${turns}`;
  return problem.pricesTurns
    ? "The cost is the distance, plus the price of each quarter turn."
    : "Ties go to the shorter route, then to the one with fewer turns.";
}
