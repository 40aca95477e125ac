/** Each cell's number, written in it. */

import type { Route } from "../library/types";
import type { Cell } from "../state/problem";
import { EVERY_EXIT, kindAt } from "../state/terrain";
import type { Camera, Point } from "./camera";
import { type Drawing, shownNumberOf, stopRadius } from "./scene";
import { write } from "./shapes";

const LEAST_LEGIBLE_SIZE = 7;
/** The side of a cell that has room for a number and an arrow. */
const LEAST_SHARED_CELL = 34;

/** Where in its cell a number goes, and how large it may be, in cells. */
interface Spot {
  readonly shift: Point;
  readonly width: number;
  readonly height: number;
}

const WHOLE_CELL: Spot = { shift: [0, 0], width: 0.72, height: 0.3 };
const OVER_ARROW: Spot = { shift: [0, -0.32], width: 0.6, height: 0.22 };
/** Of a digit, as a share of the font's size. */
const DIGIT_WIDTH = 0.6;

export function drawNumbers({ context, camera, scene, palette }: Drawing): void {
  const { scale } = camera;
  const spots = scene.route && spotsOnRoute(scene.route, camera);
  const ends = new Set([...scene.problem.starts, ...scene.problem.goals]);
  for (const cell of camera.cellsInView()) {
    const layer = shownNumberOf(scene, cell);
    if (layer === null || ends.has(cell)) continue;
    const hasArrow = scene.flow ?? kindAt(scene.problem, cell).exits !== EVERY_EXIT;
    const { shift, width, height } = spots?.get(cell) ?? (hasArrow ? OVER_ARROW : WHOLE_CELL);
    const text = numeral(layer);
    const fitting = (scale * width) / (DIGIT_WIDTH * Math.max(text.length, 2));
    const size = Math.min(Math.max(scale * height, 10), fitting);
    if (size < LEAST_LEGIBLE_SIZE || (hasArrow && scale < LEAST_SHARED_CELL)) continue;
    const [x, y] = camera.centreOf(cell);
    write(context, text, [x + shift[0] * scale, y + shift[1] * scale], size, palette.ink);
  }
}

export function numeral(layer: number): string {
  if (layer >= 1e7) return layer.toExponential(0).replace("+", "");
  return String(layer < 1 ? Number(layer.toPrecision(2)) : Math.round(layer * 10) / 10);
}

/** For the route's cells in view. A number goes inside a stop's disc, or beside the line. */
export function spotsOnRoute({ stops }: Route, camera: Camera): Map<Cell, Spot> {
  const [spots, { cols }] = [new Map<Cell, Spot>(), camera.grid];
  const inStop = { ...WHOLE_CELL, width: (1.65 * stopRadius(camera)) / camera.scale };
  let from = stops[0] ?? 0;
  for (const to of stops.subarray(1)) {
    if (camera.mayShowLine(camera.centreOf(from), camera.centreOf(to))) {
      const down = Math.sign(Math.floor(to / cols) - Math.floor(from / cols));
      const right = Math.sign((to % cols) - (from % cols));
      const shift: Point = right === 0 ? [0.3, 0] : [0.28 * down * right, -0.28];
      const [beside, step] = [{ shift, width: 0.36, height: 0.22 }, down * cols + right];
      for (let cell = from + step; cell !== to; cell += step) {
        if (camera.shows(camera.centreOf(cell), camera.scale)) spots.set(cell, beside);
      }
      spots.set(to, inStop);
    }
    from = to;
  }
  return spots;
}
