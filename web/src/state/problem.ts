/** What the page solves and shows. Every value here is replaced whole, never changed. */

import { type Terrain, weightRange } from "./terrain";

/** A cell's place in reading order. */
export type Cell = number;

export const DIAGONALS = ["off", "clear", "cut-one", "cut-both"] as const;
export type Diagonals = (typeof DIAGONALS)[number];

/** Clockwise, an eighth of a turn apart. */
export const HEADINGS = [
  "right",
  "down-right",
  "down",
  "down-left",
  "left",
  "up-left",
  "up",
  "up-right",
] as const;
export type Heading = (typeof HEADINGS)[number];

export const COORDS = ["row-col", "row-col0", "xy", "metres"] as const;
export type Coords = (typeof COORDS)[number];

export type Frame = readonly [resolution: number, x: number, y: number, yaw: number];

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** What the controls say. A value that does not apply just now is kept for when it does again. */
export interface Settings {
  /** `null` is no limit. */
  readonly runLimit: number | null;
  readonly diagonals: Diagonals;
  readonly pricesTurns: boolean;
  /** In cells, as is the clearance. */
  readonly turnCost: number;
  readonly facing: Heading | null;
  readonly arrive: Heading | null;
  readonly clearance: number;
  readonly smooth: boolean;
  readonly flow: boolean;
}

export const FIRST_SETTINGS: Settings = {
  runLimit: null,
  diagonals: "off",
  pricesTurns: false,
  turnCost: 2,
  facing: null,
  arrive: null,
  clearance: 0,
  smooth: false,
  flow: false,
};

/** The contest's way of moving, but for its k. */
export const CONTEST = { diagonals: "off", pricesTurns: false, clearance: 0 } as const;

/**
 * Options under the library's names, which are also the command's flags. A list repeats its flag,
 * and a pair is `SYMBOL=VALUE`.
 */
export type Options = Readonly<Record<string, Setting | readonly (string | Pair)[]>>;
type Setting = string | number | boolean;
export type Pair = readonly [symbol: string, value: number | readonly string[]];

/** What a file or a generator gives. */
export interface GridMap extends Size, Terrain {
  readonly starts: readonly Cell[];
  readonly goals: readonly Cell[];
  /** How the JSON and the command write points. */
  readonly coords: Coords;
  readonly frame: Frame | null;
  /** The file from which the command would read this very terrain. */
  readonly file: { readonly name: string; readonly options: Options } | null;
}

export type Problem = GridMap & Settings;

export interface Lesson {
  readonly mistake: string;
  /** Which of the mistake's forms, and which of the 24 orders of directions. */
  readonly form: number;
  readonly order: number;
  readonly stepsBy: "ray" | "layer";
}

/** The point in the middle of the board, and the cells across its shorter side. */
export interface Zoom {
  readonly row: number;
  readonly col: number;
  readonly span: number;
}

export interface State {
  readonly problem: Problem;
  /** `null` in play. */
  readonly lesson: Lesson | null;
  /** The last layer that is shown, or the number of rays cast. `null` is the whole search. */
  readonly step: number | null;
  /** `null` fits the whole grid. */
  readonly zoom: Zoom | null;
}

export function rowAndCol({ cols }: Size, cell: Cell): [row: number, col: number] {
  return [Math.floor(cell / cols), cell % cols];
}

export function isSameSize(a: Size, b: Size): boolean {
  return a.rows === b.rows && a.cols === b.cols;
}

/** Whether it seeks the least cost even where turns are free. */
export function isWeighted(problem: Problem): boolean {
  return problem.clearance > 0 || weightRange(problem) !== null;
}

export function seeksLeastCost(problem: Problem): boolean {
  return problem.pricesTurns || isWeighted(problem);
}

export function allows({ diagonals }: Settings, heading: Heading): boolean {
  return diagonals !== "off" || !heading.includes("-");
}

/** The heading at one end, if it applies. */
export function headingAt(settings: Settings, end: "facing" | "arrive"): Heading | null {
  const heading = settings[end];
  return heading && settings.pricesTurns && allows(settings, heading) ? heading : null;
}

/** The settings that apply, in the map's units. The search and the copied command both get these. */
export function optionsOf(problem: Problem): Options {
  const { runLimit, diagonals, pricesTurns, turnCost, clearance, frame } = problem;
  const length = (cells: number): number => Number((cells * (frame?.[0] ?? 1)).toPrecision(12));
  const [facing, arrive] = [headingAt(problem, "facing"), headingAt(problem, "arrive")];
  return {
    ...(runLimit !== null && { k: runLimit }),
    ...(diagonals === "clear" && { diagonal: true }),
    ...(diagonals === "cut-one" && { cut_corners: "one" }),
    ...(diagonals === "cut-both" && { cut_corners: "both" }),
    ...(pricesTurns && { turn_cost: length(turnCost) }),
    ...(facing && { facing: [facing] }),
    ...(arrive && { arrive: [arrive] }),
    ...(clearance > 0 && { clearance: length(clearance) }),
  };
}
