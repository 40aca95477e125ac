/** The answer in words, above the board. */

import type { App } from "../app";
import { element, setText } from "../dom";
import type { Answer } from "../library/answers";
import type { Mistake, Route } from "../library/types";
import { type Problem, seeksLeastCost } from "../state/problem";
import { census, weightRange } from "../state/terrain";
import { type Words, verdict } from "../story";
import { capitalised, count, counted, inUnits, listed } from "../words";

/** The words fade when they have been out of date for this long. */
const OVERDUE_MS = 500;

export function setUpResult({ store, answers, catalogue }: App): void {
  const result = element("result");
  let timer: number | undefined;
  const showBusy = (): void => {
    result.ariaBusy = String(!answers.isCurrent);
    if (answers.isCurrent) return;
    timer ??= setTimeout(() => {
      result.classList.add("overdue");
    }, OVERDUE_MS);
  };
  store.follow(showBusy);
  answers.follow((answer) => {
    const mistake = catalogue.mistakes.find(({ name }) => name === answer.lesson?.mistake);
    const [headline, detail] = wordsFor(answer, mistake);
    setText("headline", headline);
    setText("detail", detail);
    clearTimeout(timer);
    timer = undefined;
    result.classList.remove("overdue");
    showBusy();
  });
}

function wordsFor({ problem, solution, comparison, error }: Answer, mistake?: Mistake): Words {
  if (solution?.route) return ofRoute(solution.route, problem);
  if (solution) {
    const causes = census(problem).hasExits ? "Walls or one-way cells" : "Walls";
    return ["No route", `${causes} cut the goal off from the start.`];
  }
  if (!comparison || !mistake) return ["No answer", `${capitalised(error ?? "")}.`];
  return verdict(comparison, mistake, problem);
}

function ofRoute(route: Route, problem: Problem): Words {
  const { frame, pricesTurns, turnCost } = problem;
  const length = (cells: number): string => inUnits(cells, problem);
  const [moves, turns] = [counted(route.moves, "move"), counted(route.turns, "turn")];
  if (!seeksLeastCost(problem)) {
    const figures = [
      counted(route.length, "cell"),
      route.distance !== route.length && `distance ${count(route.distance)}`,
      frame && length(route.distance),
      turns,
    ];
    return [moves, figures.filter(Boolean).join(" · ")];
  }
  const forTurns = pricesTurns ? (turnCost * route.rotation) / 90 : 0;
  const forWeights = route.cost - route.distance - forTurns;
  const part = (cells: number, cause: string): string =>
    ` ${cells < -1e-6 ? "−" : "+"} ${count(Math.abs(cells) * (frame?.[0] ?? 1))} for ${cause}`;
  const causes = [weightRange(problem) !== null && "weights", problem.clearance > 0 && "clearance"];
  const weighing = listed(causes.filter((cause) => cause !== false));
  const sum =
    `Distance ${length(route.distance)}` +
    (weighing ? part(forWeights, weighing) : "") +
    (pricesTurns ? part(forTurns, "turning") : "");
  return [`Cost ${length(route.cost)}`, [sum, moves, turns].join(" · ")];
}
