/** The strokes, discs and text that marks are made of. */

import { HEADINGS, type Heading } from "../state/problem";
import type { Point } from "./camera";

/** A pale border keeps a line clear on walls and on every layer. */
export function strokeOnPaper(
  context: CanvasRenderingContext2D,
  paper: string,
  colour: string,
  width: number,
): void {
  Object.assign(context, { strokeStyle: paper, lineWidth: width + 3 }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** Adds a rounded square to the path. */
export function square(context: CanvasRenderingContext2D, [x, y]: Point, side: number): void {
  context.roundRect(x - side / 2, y - side / 2, side, side, side * 0.12);
}

/** Adds to the path an arrowhead whose tip is `reach` from `centre`, and any shaft behind it. */
export function arrowhead(
  context: CanvasRenderingContext2D,
  [x, y]: Point,
  heading: Heading,
  reach: number,
  wing: number,
  shaft = 0,
): void {
  const angle = (HEADINGS.indexOf(heading) * Math.PI) / 4;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const at = (on: number, aside: number): Point => [
    x + on * dx - aside * dy,
    y + on * dy + aside * dx,
  ];
  context.moveTo(...at(reach - wing, -wing));
  context.lineTo(...at(reach, 0));
  context.lineTo(...at(reach - wing, wing));
  if (shaft === 0) return;
  context.moveTo(...at(reach, 0));
  context.lineTo(...at(reach - shaft, 0));
}

export function disc(
  context: CanvasRenderingContext2D,
  at: Point,
  radius: number,
  colour: string,
): void {
  context.beginPath();
  context.arc(...at, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour }).fill();
}

export function write(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: Point,
  size: number,
  colour: string,
  weight = 500,
): void {
  context.font = `${String(weight)} ${size.toFixed(0)}px system-ui, sans-serif`;
  context.fillStyle = colour;
  context.fillText(text, x, y + size * 0.36);
}
