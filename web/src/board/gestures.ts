/** What one press on a board does as it moves. */

import { type End, painted, withEnd, withoutEnd } from "../state/edits";
import { type Cell, type Problem, rowAndCol } from "../state/problem";
import type { Store } from "../state/store";
import { type Kind, PLAIN, isSameKind, kindAt } from "../state/terrain";
import type { Board } from "./board";
import { type Camera, type Point, distance } from "./camera";
import { endRadius } from "./scene";

export interface Tool {
  readonly mode: "draw" | "erase" | "pan";
  /** What drawing makes of a cell. */
  readonly paint: Kind;
}

export type Gesture = (from: Point, to: Point) => void;

/** The least width of a stroke, in pixels, so that it shows on a large map. */
const LEAST_STROKE = 3;

/** The nearest end within `reach` pixels of `point`, or on its cell. */
export function endAt(problem: Problem, camera: Camera, point: Point, reach = 0): End | undefined {
  const ends = (["goals", "starts"] as const).flatMap((kind) =>
    problem[kind].map((cell, nth) => {
      const gap = cell === camera.cellAt(point) ? 0 : distance(camera.centreOf(cell), point);
      return { kind, nth, gap };
    }),
  );
  const inReach = ends.filter(({ gap }) => gap <= Math.max(reach, endRadius(camera)));
  return inReach.sort((a, b) => a.gap - b.gap)[0];
}

export function dragging(end: End, board: Board, store: Store): Gesture {
  const gesture: Gesture = (from, to) => {
    if (from === to) return;
    store.edit(withEnd(store.state.problem, end, board.camera.nearestCell(to)), gesture);
  };
  return gesture;
}

export function removing(end: End, store: Store): Gesture {
  const gesture: Gesture = (from, to) => {
    if (from === to) store.edit(withoutEnd(store.state.problem, end), gesture);
  };
  return gesture;
}

export function panning(board: Board, store: Store): Gesture {
  return (from, to) => {
    if (from !== to) store.view({ zoom: board.camera.moved(1, from, to) });
  };
}

/** Drawing from a cell that already has the paint erases, where cells are large enough to aim at. */
export function painting(tool: Tool, first: Point, board: Board, store: Store): Gesture {
  const brush = Math.ceil(LEAST_STROKE / board.camera.scale);
  const hasPaint = isSameKind(
    kindAt(store.state.problem, board.camera.cellAt(first) ?? -1),
    tool.paint,
  );
  const paint = tool.mode === "erase" || (hasPaint && brush === 1) ? PLAIN : tool.paint;
  const gesture: Gesture = (from, to) => {
    const cells = stroke(board.camera, from, to, brush);
    store.edit(painted(store.state.problem, cells, paint), gesture);
  };
  return gesture;
}

/** The cells under a square brush of `side` cells on its way from `from` to `to`. */
function* stroke(camera: Camera, from: Point, to: Point, side: number): Generator<Cell> {
  const { rows, cols } = camera.grid;
  const steps = Math.max(1, Math.ceil((2 * distance(from, to)) / (camera.scale * side)));
  for (let step = 0; step <= steps; step++) {
    const along = (a: number, b: number): number => a + ((b - a) * step) / steps;
    const cell = camera.cellAt([along(from[0], to[0]), along(from[1], to[1])]);
    if (cell === null) continue;
    const [top = 0, left = 0] = rowAndCol(camera.grid, cell).map((at) => at - (side >> 1));
    for (let row = Math.max(top, 0); row < Math.min(top + side, rows); row++) {
      for (let col = Math.max(left, 0); col < Math.min(left + side, cols); col++) {
        yield row * cols + col;
      }
    }
  }
}
