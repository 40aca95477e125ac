/** Mouse, pen and touch on a board. */

import { setText } from "../dom";
import type { Store } from "../state/store";
import type { Board } from "./board";
import { type Point, distance } from "./camera";
import { type Gesture, type Tool, dragging, endAt, painting, panning, removing } from "./gestures";
import { describe } from "./readout";

/** A finger can aim at a cell of this many pixels. On smaller ones it takes any end so near. */
const FINGER = 14;

export function listenToPointer(board: Board, store: Store, tool: () => Tool): void {
  const { canvas } = board;
  const pressed = new Map<number, Point>();
  let gesture: Gesture | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  const begin = (event: PointerEvent, point: Point): Gesture => {
    if (event.button !== 0) return panning(board, store);
    const [{ problem }, { camera }, { mode }] = [store.state, board, tool()];
    const reach = event.pointerType === "touch" && camera.scale < FINGER ? FINGER : 0;
    const end = endAt(problem, camera, point, reach);
    if (end && mode === "erase" && problem[end.kind].length > 1) return removing(end, store);
    if (end) return dragging(end, board, store);
    return mode === "pan" ? panning(board, store) : painting(tool(), point, board, store);
  };

  const hover = (point: Point): void => {
    const cell = board.camera.cellAt(point);
    setText("readout", cell === null ? "" : describe(board.scene(), cell));
    const grabs = tool().mode === "pan" || endAt(store.state.problem, board.camera, point);
    canvas.style.cursor = grabs ? "grab" : cell === null ? "" : "crosshair";
  };

  canvas.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    // A second finger shows that the first was the start of a pinch.
    if (gesture) store.cancel(gesture);
    gesture = pressed.size === 1 ? begin(event, point) : undefined;
    gesture?.(point, point);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) {
      hover(to);
      return;
    }
    pressed.set(event.pointerId, to);
    gesture?.(from, to);
    const other = [...pressed.values()].find((point) => point !== to);
    if (other) {
      const factor = Math.max(distance(other, to), 1) / Math.max(distance(other, from), 1);
      store.view({ zoom: board.camera.moved(factor, between(other, from), between(other, to)) });
    }
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    gesture = undefined;
    setText("readout", "");
  });
  canvas.addEventListener("pointerleave", () => {
    setText("readout", "");
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });

  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A pinch on a touchpad arrives as a wheel of small steps, with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    const factor = 2 ** (-pixels / (event.ctrlKey ? 100 : 300));
    if (factor !== 1) store.view({ zoom: board.camera.moved(factor, pointOf(event)) });
  };
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}

function between([ax, ay]: Point, [bx, by]: Point): Point {
  return [(ax + bx) / 2, (ay + by) / 2];
}
