/** What a mistake does on one grid, in sentences. */

import type { Comparison, Mistake, Ray } from "./library/types";
import { type Cell, HEADINGS, type Problem, rowAndCol } from "./state/problem";
import { WALL } from "./state/terrain";
import { capitalised, count, counted, listed, place } from "./words";

export type Words = [headline: string, detail: string];

/** Below this many times the right search's work, a timer would not tell the two apart. */
const TELLING_RATIO = 2;

export function verdict(comparison: Comparison, mistake: Mistake, problem: Problem): Words {
  if (mistake.effort) return ofWork(comparison, mistake);
  const { wrong, right, firstWrong } = comparison;
  const cause = causeIn(comparison, problem);
  if (wrong.answer !== right.answer) return ["The mistake shows", cause];
  if (firstWrong !== null) return ["Right only by luck", cause];
  return [
    "The mistake hides",
    "With the directions in this order, every cell gets its right number.",
  ];
}

function causeIn(comparison: Comparison, problem: Problem): string {
  const { wrong, right, firstWrong, misread, culprit, firstDifference, hasMoreRays } = comparison;
  const [start, goal] = misread;
  if (start && goal) {
    const lost = wrong.answer === null ? ", and one of them is a wall or off the grid" : "";
    return `It takes ${place(start)} for the start and ${place(goal)} for the goal${lost}.`;
  }
  if (firstWrong === null || (firstDifference === null && !hasMoreRays)) {
    return `Every ray is right, but it prints ${String(wrong.answer)} for ${String(right.answer)}.`;
  }
  const [got = -1, due = -1] = [wrong, right].map(({ layers }) => layers.numbers[firstWrong]);
  const harm =
    `${place(rowAndCol(problem, firstWrong))} (×) ` +
    (got < 0 ? "is never reached" : `gets ${counted(got, "move")}`) +
    (due < 0 ? ", though no route leads there." : `, though it takes ${count(due)}.`);
  if (!culprit) return capitalised(harm);
  const { ray } = culprit;
  const isAtFault = [...ray.missed, ...ray.strays].includes(firstWrong);
  const deed = isAtFault
    ? course(ray, problem)
    : `${named(ray, problem)}, in layer ${count(ray.layer)}, marks a cell before a shorter way does`;
  return `${deed}. So ${harm}`;
}

function ofWork({ wrong, right }: Comparison, { effort }: Mistake): Words {
  const [most, due] = [amount(wrong.efforts.highest), amount(right.efforts.highest)];
  const does = {
    scans: `its rays scan one cell ${most} times`,
    queueings: `it queues one cell ${most} times`,
    steps: `one cell costs it ${most} steps`,
  }[effort ?? "scans"];
  if (wrong.work < TELLING_RATIO * Math.max(right.work, 1)) {
    return [
      "Too small to show it",
      "This grid, or its k, is too small to show the fault. The table has larger ones.",
    ];
  }
  const detail = `The answer is right, but ${does}. The most in the mended search is ${due}.`;
  return [`${ratio(wrong.work, right.work)} the work`, detail];
}

/** Where a ray runs, why it ends, and what it gains or loses. */
export function describeRay(ray: Ray, problem: Problem): string {
  const cells = (list: readonly Cell[]): string => {
    const more = list.length > 1 ? ` and ${count(list.length - 1)} more` : "";
    return place(rowAndCol(problem, list[0] ?? 0)) + more;
  };
  const { queued, missed, strays } = ray;
  return [
    `${course(ray, problem)}.`,
    `It queues ${queued.length > 0 ? counted(queued.length, "cell") : "nothing"}.`,
    missed.length > 0 && `It misses ${cells(missed)}.`,
    strays.length > 0 && `No move from there reaches ${cells(strays)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function named({ direction, from }: Ray, problem: Problem): string {
  return `The ray ${direction} from ${place(rowAndCol(problem, from))}`;
}

function course(ray: Ray, problem: Problem): string {
  const { layer, length, stopperLayer, idleSteps } = ray;
  const stopper = place(rowAndCol(problem, ray.stopper ?? 0));
  const itsLayer =
    stopperLayer === layer + 1
      ? "in the layer being built"
      : `in layer ${count(stopperLayer ?? 0)}`;
  const k = problem.runLimit ?? length;
  const ends = {
    limit: length === k ? "ends there" : `ends there, though k is ${count(k)}`,
    edge: idleSteps > 0 ? `takes ${counted(idleSteps, "step")} off the grid` : "meets the edge",
    wall: "meets a wall",
    visited: `stops at ${stopper}, which is ${itsLayer}`,
  }[ray.stop];

  const stride = [1, problem.cols, -1, -problem.cols][HEADINGS.indexOf(ray.direction) / 2] ?? 0;
  const path = Array.from({ length }, (_, nth) => ray.from + (nth + 1) * stride);
  const deeds = [
    length > 0 && `runs ${counted(length, "cell")}`,
    path.some((cell) => problem.cells[cell] === WALL) && "passes over a wall",
    ray.missed.some((cell) => path.includes(cell)) && "leaves a new cell out of the queue",
    length === 0 && ray.stop === "limit" ? `runs no cell, though k is ${count(k)}` : ends,
  ];
  return `${named(ray, problem)} ${listed(deeds.filter((deed) => deed !== false))}`;
}

/** A count that may be astronomical. */
export function amount(number: number): string {
  return number < 1e9 ? count(number) : `over 10${superscript(Math.floor(Math.log10(number)))}`;
}

export function ratio(work: number, due: number): string {
  return `${capitalised(amount(Number((work / Math.max(due, 1)).toPrecision(3))))}×`;
}

function superscript(number: number): string {
  return Array.from(String(number), (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
}
