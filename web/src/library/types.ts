/** What the library answers. */

import type { Cell, GridMap, Heading, Problem, State } from "../state/problem";

/** What a slow mistake does too often to a cell. */
export type Effort = "scans" | "queueings" | "steps";

export interface Mistake {
  readonly name: string;
  readonly cause: string;
  readonly mend: string;
  /** `null` unless it is only slow. */
  readonly effort: Effort | null;
  /** The words that tell its forms apart. Most have one form, and no words. */
  readonly forms: readonly string[];
  readonly counterexample: Problem;
}

export interface Catalogue {
  readonly example: State;
  readonly families: readonly string[];
  readonly mistakes: readonly Mistake[];
  readonly orders: readonly (readonly Heading[])[];
}

export interface Field {
  /** A number for each cell, with -1 out of reach. */
  readonly numbers: Float32Array;
  readonly highest: number;
}

export interface Route {
  readonly moves: number;
  readonly length: number;
  readonly turns: number;
  readonly distance: number;
  /** In degrees. */
  readonly rotation: number;
  readonly cost: number;
  readonly corners: Uint32Array;
  /** The start, and the end of each move. */
  readonly stops: Uint32Array;
}

/** Something that was asked for besides the route, or the reason why it cannot be had. */
export interface Extra<T> {
  readonly value?: T;
  readonly refusal?: string;
}

export interface Solution {
  readonly field: Field;
  readonly route: Route | null;
  readonly smooth: Extra<Uint32Array>;
  /** Each cell's next step, as a place in `HEADINGS`, or 255 for none. */
  readonly flow: Extra<Uint8Array>;
}

/** The mistake's side of something, and the mended search's. */
export interface Sides<T> {
  readonly wrong: T;
  readonly right: T;
}

export interface Outcome {
  /** What the model prints, or `null` if it misreads an end as a wall or as off the grid. */
  readonly answer: number | null;
  /** The sum of its efforts. */
  readonly work: number;
}

export interface Ray {
  readonly from: Cell;
  readonly layer: number;
  readonly direction: Heading;
  readonly length: number;
  readonly stop: "limit" | "edge" | "wall" | "visited";
  /** The cell that stops it, and that cell's layer. */
  readonly stopper: Cell | null;
  readonly stopperLayer: number | null;
  readonly idleSteps: number;
  readonly queued: readonly Cell[];
  readonly missed: readonly Cell[];
  readonly strays: readonly Cell[];
}

/** A model's search, at its end or after some rays. */
export interface Progress {
  readonly layers: Field;
  /** Empty unless the mistake is only slow. */
  readonly efforts: Field;
  readonly ray?: Ray | null;
}

export interface Comparison extends Sides<Outcome & Progress> {
  readonly firstWrong: Cell | null;
  /** The rows and columns that the mistake takes for the start and the goal, if they are not. */
  readonly misread: readonly (readonly [row: number, col: number])[];
  /** The rays that can be stepped through, and whether the search has more. */
  readonly rays: number;
  readonly hasMoreRays: boolean;
  /** Counted from 1, as steps are. */
  readonly firstDifference: number | null;
  /** The ray that gives the first wrong cell its number. */
  readonly culprit: { readonly step: number; readonly ray: Ray } | null;
}

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** A map, and what the user is told of its file. */
export interface ReadMap {
  readonly map: GridMap;
  readonly format: string;
  readonly notes: readonly string[];
  readonly marksEnds: boolean;
  /** A contest case's k. */
  readonly runLimit: number | null;
  /** Whether the command, beside the files, would read them to the same effect. */
  readonly isForCommand: boolean;
}
