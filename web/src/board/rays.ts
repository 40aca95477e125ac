/** A lesson's marks: one ray and what it does, the first wrong cell, and ends that are misread. */

import type { Ray } from "../library/types";
import { type Cell, HEADINGS } from "../state/problem";
import type { Point } from "./camera";
import { type Drawing, endRadius } from "./scene";
import { arrowhead, disc, square, strokeOnPaper, write } from "./shapes";

/** An arrow from a framed cell. A bar ends it where a cell or the edge does. */
export function drawRay(drawing: Drawing, ray: Ray): void {
  const { context, camera, palette } = drawing;
  const [{ scale }, [x, y]] = [camera, camera.centreOf(ray.from)];
  const angle = (HEADINGS.indexOf(ray.direction) * Math.PI) / 4;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  // Above or to the left of the middle, clear of the numbers, the ends and their badges.
  const at = (on: number, aside = -0.37): Point => [
    x + scale * (on * dx + aside * Math.abs(dy)),
    y + scale * (on * dy + aside * Math.abs(dx)),
  ];
  const width = Math.min(Math.max(scale * 0.05, 1.5), 4);
  const frame = (cells: readonly Cell[], colour: string, isDashed: boolean): void => {
    context.beginPath();
    for (const cell of cells) square(context, camera.centreOf(cell), scale - 2 * width);
    context.setLineDash(isDashed ? [1.5 * width, 2.5 * width] : []);
    strokeOnPaper(context, palette.paper, colour, width);
    context.setLineDash([]);
  };
  frame([ray.from], palette.ink, false);
  frame(ray.missed, palette.route, true);
  frame(ray.strays, palette.route, false);
  if (ray.stopper !== null) frame([ray.stopper], palette.ink, true);

  const tip = ray.length + 0.42;
  context.beginPath();
  context.moveTo(...at(0));
  context.lineTo(...at(tip));
  arrowhead(context, at(tip), ray.direction, 0, Math.max(scale * 0.1, 3));
  strokeOnPaper(context, palette.paper, palette.ink, width);
  if (ray.stop === "limit") return;
  context.beginPath();
  context.moveTo(...at(ray.length + 0.5, 0.42));
  context.lineTo(...at(ray.length + 0.5, -0.5));
  strokeOnPaper(
    context,
    palette.paper,
    ray.missed.length > 0 ? palette.route : palette.ink,
    1.6 * width,
  );
}

/** A heavy frame with a cross on its corner. */
export function drawWrongMark({ context, camera, palette }: Drawing, cell: Cell): void {
  const [[x, y], side] = [camera.centreOf(cell), Math.max(camera.scale - 4, 26)];
  context.beginPath();
  square(context, [x, y], side);
  strokeOnPaper(context, palette.paper, palette.route, 3.5);
  const radius = Math.max(side * 0.12, 7);
  const corner: Point = [x - side / 2 + radius / 3, y - side / 2 + radius / 3];
  disc(context, corner, radius + 1.5, palette.paper);
  disc(context, corner, radius, palette.route);
  write(context, "×", corner, radius * 1.7, palette.paper, 700);
}

/** Small pale discs, in the corner of the cells that the search takes for the ends. */
export function drawMisread({ context, camera, scene, palette }: Drawing): void {
  const radius = Math.max(0.55 * endRadius(camera), 9);
  scene.misread?.forEach(([row, col], nth) => {
    const centre: Point = [
      camera.left + (col + 0.78) * camera.scale,
      camera.top + (row + 0.22) * camera.scale,
    ];
    disc(context, centre, radius + 1.5, palette.route);
    disc(context, centre, radius, palette.paper);
    write(context, nth === 0 ? "S?" : "G?", centre, radius, palette.ink, 700);
  });
}
