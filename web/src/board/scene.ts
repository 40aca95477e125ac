/** What one board shows, and what it is drawn with. */

import type { Comparison, Effort, Ray, Route } from "../library/types";
import type { Cell, Problem } from "../state/problem";
import { WALL } from "../state/terrain";
import type { Camera } from "./camera";
import type { Palette } from "./palette";

export interface Scene {
  readonly problem: Problem;
  /** A number for each cell, with -1 out of reach, and what they count. */
  readonly numbers: Float32Array | undefined;
  readonly quantity: "moves" | "cost" | Effort;
  /** The number that gets the darkest colour. */
  readonly highest: number;
  /** The last layer that is shown, which may be `Infinity`. */
  readonly shownLayer: number;
  readonly route?: Route | undefined;
  readonly smooth?: Uint32Array | undefined;
  readonly flow?: Uint8Array | undefined;
  readonly ray?: Ray | null | undefined;
  readonly firstWrong?: Cell | null | undefined;
  readonly misread?: Comparison["misread"] | undefined;
}

export interface Drawing {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  readonly palette: Palette;
  readonly scene: Scene;
}

export function shownNumberOf({ problem, numbers, shownLayer }: Scene, cell: Cell): number | null {
  const number = problem.cells[cell] === WALL ? -1 : (numbers?.[cell] ?? -1);
  return number >= 0 && number <= shownLayer ? number : null;
}

export function lineWidth({ scale }: Camera): number {
  return Math.max(scale * 0.13, 2.5);
}

/** On a small cell it takes more of the room, to hold a number. */
export function stopRadius({ scale }: Camera): number {
  return Math.max(scale * (scale < 34 ? 0.44 : 0.32), 4);
}

export function endRadius({ scale }: Camera): number {
  return Math.max(scale * 0.33, 9);
}

/** Whether a line would be a blot, or slow to draw. The route then colours its cells instead. */
export function isCrowded(route: Route, camera: Camera): boolean {
  const share = route.length / (camera.grid.rows * camera.grid.cols);
  const isBlot = route.corners.length > 16 && share * lineWidth(camera) > camera.scale / 8;
  return camera.scale < 8 && (isBlot || route.corners.length > 2000);
}
