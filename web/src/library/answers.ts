/** Keeps an answer to the newest problem. Those that a drag outruns are skipped. */

import { latestOnly } from "../latest";
import type { Lesson, Problem, State } from "../state/problem";
import type { Store } from "../state/store";
import { causeOf } from "../words";
import type { Library } from "./library";
import type { Comparison, Progress, Sides, Solution } from "./types";

interface Question {
  readonly problem: Problem;
  readonly lesson: Lesson | null;
  /** The rays cast, while a lesson is stepped through. */
  readonly rays: number | null;
}

export interface Answer extends Question {
  /** In play. */
  readonly solution?: Solution;
  /** In a lesson: the two searches at their ends, and after those rays. */
  readonly comparison?: Comparison;
  readonly progress?: Sides<Progress>;
  readonly error?: string;
}

export class Answers {
  #newest: Answer | undefined;
  readonly #store: Store;
  readonly #listeners: ((answer: Answer) => void)[] = [];

  constructor(store: Store, library: Library) {
    this.#store = store;
    const answer = latestOnly(async () => {
      if (this.isCurrent) return;
      const question = questionIn(store.state);
      const newest = await answerTo(question, library, this.#newest).catch((error: unknown) => ({
        ...question,
        error: causeOf(error),
      }));
      this.#newest = newest;
      for (const listener of this.#listeners) listener(newest);
    });
    store.follow(answer);
  }

  get newest(): Answer | undefined {
    return this.#newest;
  }

  get isCurrent(): boolean {
    const [{ problem, lesson, rays }, newest] = [questionIn(this.#store.state), this.#newest];
    return newest?.problem === problem && newest.lesson === lesson && newest.rays === rays;
  }

  /** The step that ends the newest answer. Costs are rounded up to whole layers. */
  get lastStep(): number {
    const { solution, comparison, lesson } = this.#newest ?? {};
    if (!comparison) return Math.ceil(solution?.field.highest ?? 0);
    if (lesson?.stepsBy === "ray") return comparison.rays + 1;
    return Math.max(comparison.wrong.layers.highest, comparison.right.layers.highest);
  }

  follow(listener: (answer: Answer) => void): void {
    this.#listeners.push(listener);
  }
}

function questionIn({ problem, lesson, step }: State): Question {
  return { problem, lesson, rays: lesson?.stepsBy === "ray" ? step : null };
}

async function answerTo(question: Question, library: Library, last?: Answer): Promise<Answer> {
  const { problem, lesson, rays } = question;
  if (!lesson) {
    const known = last && differOnlyInGoals(last.problem, problem) ? last.solution : undefined;
    const { field = known?.field, ...rest } = await library.call("solve", problem, !known);
    return { ...question, ...(field && { solution: { field, ...rest } }) };
  }
  const known = last?.problem === problem && last.lesson === lesson ? last.comparison : undefined;
  const comparison = known ?? (await library.call("compare", problem, lesson));
  const progress = rays === null ? comparison : await library.call("replay", problem, lesson, rays);
  return { ...question, comparison, progress };
}

/** The layers are then the same. */
function differOnlyInGoals(a: Problem, b: Problem): boolean {
  return (Object.keys(a) as (keyof Problem)[]).every((key) => key === "goals" || a[key] === b[key]);
}
