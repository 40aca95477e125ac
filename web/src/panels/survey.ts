/** Tries a pitfall beyond the case in view: in every order of directions, or on larger cases. */

import type { App } from "../app";
import { byId, element, select, setText } from "../dom";
import { latestOnly } from "../latest";
import type { Outcome, Sides } from "../library/types";
import { MOST_LESSON_CELLS } from "../state/limits";
import type { Lesson, Problem } from "../state/problem";
import { amount, ratio } from "../story";
import { capitalised, count } from "../words";

/** How many times larger the grid's sides are made, and k. */
const GROWTH = [
  [1, 1],
  [1, 4],
  [4, 1],
  [16, 1],
  [16, 4],
  [16, 16],
  [64, 64],
] as const;

export function setUpSurvey({ store, library, answers, catalogue }: App): void {
  const [order, table] = [select("order"), byId("growth-rows", HTMLTableSectionElement)];
  const orders = catalogue.orders.map((directions) => capitalised(directions.join(", ")));
  order.append(...orders.map((words) => new Option(words)));

  const subjectOf = (): unknown[] => {
    const { problem, lesson } = store.state;
    return [problem, lesson?.mistake, lesson?.form];
  };
  let surveyed: unknown[] = [];
  const isSurveyed = (): boolean => subjectOf().every((part, nth) => part === surveyed[nth]);

  /** One trial at a time, so that an edit waits for one at most. An edit ends the list early. */
  const tryAll = async (
    trials: readonly [Problem, Lesson, number][],
  ): Promise<Sides<Outcome>[]> => {
    const outcomes = [];
    for (const trial of trials)
      if (isSurveyed()) outcomes.push(await library.call("trial", ...trial));
    return outcomes;
  };

  const surveyOrders = async (problem: Problem, lesson: Lesson): Promise<void> => {
    const outcomes = await tryAll(orders.map((_, order) => [problem, { ...lesson, order }, 1]));
    if (!isSurveyed()) return;
    const caught = outcomes.map(({ wrong, right }) => wrong.answer !== right.answer);
    const number = caught.filter(Boolean).length;
    const share = number === 0 ? "none" : number === orders.length ? "all" : count(number);
    setText(
      "caught",
      `As a test, this grid catches ${share} of the ${count(orders.length)} orders.`,
    );
    orders.forEach((words, nth) => {
      order.options[nth]?.replaceChildren(`${words}: ${caught[nth] ? "caught" : "passes"}`);
    });
  };

  const surveyGrowth = async (problem: Problem, lesson: Lesson): Promise<void> => {
    const { rows, cols } = problem;
    const k = problem.runLimit ?? Math.max(rows, cols);
    const cases = GROWTH.filter(([sides]) => rows * cols * sides ** 2 <= MOST_LESSON_CELLS);
    const outcomes = await tryAll(
      cases.map(([sides, longer]) => [{ ...problem, runLimit: k * longer }, lesson, sides]),
    );
    if (!isSurveyed()) return;
    table.replaceChildren();
    outcomes.forEach(({ wrong, right }, nth) => {
      const [[sides, longer] = [1, 1], row] = [cases[nth], table.insertRow()];
      const size = `${String(rows * sides)}×${String(cols * sides)}`;
      for (const text of [
        size,
        amount(k * longer),
        amount(wrong.work),
        ratio(wrong.work, right.work),
      ]) {
        row.insertCell().textContent = text;
      }
    });
  };

  const survey = latestOnly(async () => {
    const { problem, lesson } = store.state;
    if (!lesson || !answers.isCurrent || isSurveyed()) return;
    surveyed = subjectOf();
    await (element("growth").hidden ? surveyOrders : surveyGrowth)(problem, lesson).catch(() => {
      // The words above the grid give the cause.
      setText("caught", "");
      table.replaceChildren();
      orders.forEach((words, nth) => order.options[nth]?.replaceChildren(words));
    });
    if (isSurveyed()) element("survey").ariaBusy = "false";
    else surveyed = [];
  });
  answers.follow(survey);

  store.follow(({ lesson }) => {
    const isSlow = catalogue.mistakes.some(
      ({ name, effort }) => effort && name === lesson?.mistake,
    );
    [element("orders").hidden, element("growth").hidden] = [isSlow, !isSlow];
    order.selectedIndex = lesson?.order ?? 0;
    if (isSurveyed()) return;
    surveyed = [];
    element("survey").ariaBusy = "true";
    survey();
  });
}
