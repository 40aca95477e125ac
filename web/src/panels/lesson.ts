/** The choice of a pitfall, its texts, the captions of the two boards, and the jumps to a ray. */

import type { App } from "../app";
import { button, element, input, select, setText } from "../dom";
import type { Catalogue, Effort, Mistake, Outcome } from "../library/types";
import { forContest } from "../state/edits";
import type { Lesson, Problem, State } from "../state/problem";
import type { Store } from "../state/store";
import { hasTerrain } from "../state/terrain";
import { amount, describeRay } from "../story";
import { capitalised } from "../words";

/** A pitfall that is missing here goes by its name. */
const TITLES: Partial<Record<string, string>> = {
  "stops-at-visited": "Stopping at a visited cell",
  "start-is-goal": "Missing that the start is the goal",
  rescans: "Scanning cells again",
  "direction-flags": "A visited flag for each direction",
  "marks-on-pop": "Marking cells too late",
  "swapped-coordinates": "Swapping row and column",
  "k-off-by-one": "Getting k wrong by one",
  "exactly-k": "Always running k cells",
  "jumps-walls": "Jumping over walls",
  "depth-first": "Searching depth first",
  "answer-off-by-one": "An answer that is off by one",
  "no-route-value": "Not printing -1",
  "steps-over-k": "Dividing the steps by k",
  "idles-off-the-grid": "Counting on past the edge",
  "rays-ignore-k": "Scanning on past k",
};

const NUMBERS_SHOW: Record<Effort | "moves", string> = {
  moves: "Each cell shows its moves from the start.",
  scans: "Each cell shows how often a ray scans it.",
  queueings: "Each cell shows how often it is queued.",
  steps: "Each cell shows its scans, plus its own rays’ steps off the grid.",
};

const lessonOn = (mistake: string): Lesson => ({ mistake, form: 0, order: 0, stepsBy: "ray" });

export function firstLesson({ example, mistakes: [first] }: Catalogue): State {
  return first
    ? { ...example, problem: first.counterexample, lesson: lessonOn(first.name) }
    : example;
}

/** Opens the part of `problem` that the contest has, and says if its terrain is left out. */
export function openInLesson(store: Store, problem: Problem): string | undefined {
  store.open(forContest(problem));
  return hasTerrain(problem)
    ? "Learn has only walls, so weights and one-way cells are left out"
    : undefined;
}

export function setUpLesson({ store, answers, catalogue }: App): void {
  const named = (lesson: Lesson | null): Mistake | undefined =>
    catalogue.mistakes.find(({ name }) => name === lesson?.mistake);
  const showsCounterexample = (): boolean => {
    const example = named(store.state.lesson)?.counterexample;
    return example !== undefined && isSameCase(example, store.state.problem);
  };
  const vary = (change: Partial<Lesson>, step: number | null = null): void => {
    const { lesson } = store.state;
    if (lesson) store.view({ lesson: { ...lesson, ...change }, step });
  };

  const choice = select("mistake");
  choice.append(
    ...catalogue.mistakes.map(({ name }) => new Option(TITLES[name] ?? capitalised(name), name)),
  );
  choice.addEventListener("change", () => {
    const lesson = lessonOn(choice.value);
    // A grid of the user's own stays. The last pitfall's counterexample is not one.
    const example = showsCounterexample() ? named(lesson)?.counterexample : undefined;
    if (example) store.open(example, lesson);
    else store.replace({ ...store.state, lesson, step: null });
  });
  button("counterexample").addEventListener("click", () => {
    const { lesson } = store.state;
    const example = named(lesson)?.counterexample;
    if (lesson && example) store.open(example, { ...lesson, order: 0 });
  });
  for (const part of ["form", "order"] as const) {
    select(part).addEventListener("change", () => {
      vary({ [part]: select(part).selectedIndex });
    });
  }
  for (const stepsBy of ["ray", "layer"] as const) {
    input(`by-${stepsBy}`).addEventListener("input", () => {
      vary({ stepsBy });
    });
  }
  button("first-difference").addEventListener("click", () => {
    vary({ stepsBy: "ray" }, answers.newest?.comparison?.firstDifference);
  });
  button("culprit").addEventListener("click", () => {
    vary({ stepsBy: "ray" }, answers.newest?.comparison?.culprit?.step);
  });

  let rendered: Lesson | null = null;
  store.follow(({ lesson }) => {
    const mistake = named(lesson);
    if (!lesson || !mistake) return;
    button("counterexample").ariaDisabled = String(showsCounterexample() && lesson.order === 0);
    if (lesson === rendered) return;
    rendered = lesson;
    choice.value = mistake.name;
    setText("cause", mistake.cause);
    setText("mend", mistake.mend);
    element("forms").hidden = mistake.forms.length === 0;
    select("form").replaceChildren(...mistake.forms.map((words) => new Option(capitalised(words))));
    select("form").selectedIndex = lesson.form;
    input(`by-${lesson.stepsBy}`).checked = true;
  });

  answers.follow(({ problem, lesson, comparison, progress }) => {
    const effort = named(lesson)?.effort ?? null;
    const { firstDifference = null, culprit } = comparison ?? {};
    button("first-difference").disabled = firstDifference === null;
    button("culprit").hidden = !culprit || culprit.step === firstDifference;
    const mostWork = Math.max(comparison?.wrong.work ?? 0, comparison?.right.work ?? 0, 1);
    for (const side of ["wrong", "right"] as const) {
      const [run, ray] = [comparison?.[side], progress?.[side].ray];
      setText(
        `${side}-figure`,
        run ? (effort ? `${amount(run.work)} ${effort}` : printed(run)) : "",
      );
      element(`${side}-work`).hidden = !effort;
      const percent = (100 * (run?.work ?? 0)) / mostWork;
      element(`${side}-work`).style.backgroundSize = `${String(percent)}% 100%`;
      const hasEnded = progress !== comparison && store.state.step !== 0;
      const key = NUMBERS_SHOW[(lesson?.stepsBy === "ray" ? effort : null) ?? "moves"];
      setText(
        `${side}-ray`,
        ray ? describeRay(ray, problem) : hasEnded ? "This search has ended." : key,
      );
    }
  });
}

function printed({ answer }: Outcome): string {
  if (answer === null) return "may print anything";
  return `prints ${String(answer)}${answer === -1 ? " (no route)" : ""}`;
}

function isSameCase(a: Problem, b: Problem): boolean {
  const outline = ({ rows, cols, runLimit, starts, goals }: Problem): string =>
    JSON.stringify([rows, cols, runLimit, starts, goals]);
  return outline(a) === outline(b) && a.cells.every((kind, cell) => kind === b.cells[cell]);
}
