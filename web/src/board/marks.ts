/** What lies on the ground: arrows, the route, the ends and the outlines. */

import type { Route } from "../library/types";
import { type Cell, HEADINGS, type Heading, headingAt } from "../state/problem";
import { EVERY_EXIT, census, kindAt } from "../state/terrain";
import type { Point } from "./camera";
import { drawNumbers, numeral, spotsOnRoute } from "./numbers";
import { drawMisread, drawRay, drawWrongMark } from "./rays";
import { type Drawing, endRadius, isCrowded, lineWidth, shownNumberOf, stopRadius } from "./scene";
import { arrowhead, disc, square, strokeOnPaper, write } from "./shapes";

const LEAST_NUMBERED_CELL = 17;
const LEAST_ARROWED_CELL = 8;

export function drawMarks(drawing: Drawing): void {
  const { context, camera, scene, palette } = drawing;
  const { problem, route, smooth, flow, ray, firstWrong = null } = scene;
  Object.assign(context, { textAlign: "center", lineCap: "round", lineJoin: "round" });
  const [isNumbered, isArrowed] = [LEAST_NUMBERED_CELL, LEAST_ARROWED_CELL].map(
    (least) => camera.scale >= least,
  );
  if (isNumbered && Number.isFinite(scene.shownLayer)) drawFrontier(drawing);
  if (isArrowed && flow) drawFlow(drawing, flow);
  if (route && !isCrowded(route, camera)) drawRoute(drawing, route);
  if (isArrowed && census(problem).hasExits) drawExits(drawing);
  if (smooth) drawLine(drawing, smooth, palette.ink, 0.6 * lineWidth(camera));
  if (ray) drawRay(drawing, ray);
  if (isNumbered) drawNumbers(drawing);
  if (firstWrong !== null) drawWrongMark(drawing, firstWrong);
  const [facing, arrive] = [headingAt(problem, "facing"), headingAt(problem, "arrive")];
  for (const goal of problem.goals) drawEnd(drawing, goal, "G", palette.route, arrive);
  for (const start of problem.starts) {
    drawEnd(drawing, start, problem.goals.includes(start) ? "SG" : "S", palette.ink, facing);
  }
  drawMisread(drawing);
}

export function drawCursor({ context, camera, palette }: Drawing, cell: Cell): void {
  context.beginPath();
  square(context, camera.centreOf(cell), Math.max(camera.scale, 10));
  strokeOnPaper(context, palette.paper, palette.ink, 2.5);
}

function drawFrontier({ context, camera, scene, palette }: Drawing): void {
  const side = camera.scale * 0.84;
  context.beginPath();
  for (const cell of camera.cellsInView()) {
    if (Math.ceil(shownNumberOf(scene, cell) ?? -1) !== scene.shownLayer) continue;
    square(context, camera.centreOf(cell), side);
  }
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5 }).stroke();
}

/** The route hides the arrows of its own cells. */
function drawFlow({ context, camera, scene, palette }: Drawing, flow: Uint8Array): void {
  const reach = camera.scale * (camera.scale < 34 ? 0.28 : 0.16);
  const onRoute = scene.route && spotsOnRoute(scene.route, camera);
  context.beginPath();
  for (const cell of camera.cellsInView()) {
    const heading = onRoute?.has(cell) ? undefined : HEADINGS[flow[cell] ?? -1];
    if (heading) arrowhead(context, camera.centreOf(cell), heading, reach, 0.7 * reach, 2 * reach);
  }
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1 }).stroke();
}

/** A bold arrowhead toward each side by which a one-way cell may be left. */
function drawExits({ context, camera, scene, palette }: Drawing): void {
  const { scale } = camera;
  context.beginPath();
  for (const cell of camera.cellsInView()) {
    const { exits } = kindAt(scene.problem, cell);
    if (exits === EVERY_EXIT) continue;
    const ways = HEADINGS.filter((_, bit) => (exits >> bit) & 1);
    const [reach, wing] = ways.length > 1 ? [0.4, 0.13] : [0.08, 0.16];
    for (const way of ways)
      arrowhead(context, camera.centreOf(cell), way, reach * scale, wing * scale);
  }
  strokeOnPaper(context, palette.paper, palette.ink, Math.max(scale * 0.07, 1));
}

function drawLine(
  { context, camera, palette }: Drawing,
  corners: Uint32Array,
  colour: string,
  width: number,
): void {
  context.beginPath();
  let from: Point | undefined;
  for (const corner of corners) {
    const to = camera.centreOf(corner);
    if (from && camera.mayShowLine(from, to)) {
      context.moveTo(...from);
      context.lineTo(...to);
    }
    from = to;
  }
  strokeOnPaper(context, palette.paper, colour, width);
}

function drawRoute(drawing: Drawing, { corners, stops, length, moves }: Route): void {
  const { context, camera, palette } = drawing;
  drawLine(drawing, corners, palette.route, lineWidth(camera));
  const radius = stopRadius(camera);
  if (length * camera.scale < moves * 2.5 * radius) return;
  for (const stop of stops) {
    const centre = camera.centreOf(stop);
    if (!camera.shows(centre, radius)) continue;
    disc(context, centre, radius, palette.route);
    disc(context, centre, radius - Math.max(radius * 0.16, 1.6), palette.paper);
  }
}

function drawEnd(
  drawing: Drawing,
  cell: Cell,
  letter: string,
  colour: string,
  heading: Heading | null,
): void {
  const { context, camera, scene, palette } = drawing;
  const [centre, radius] = [camera.centreOf(cell), endRadius(camera)];
  if (!camera.shows(centre, 2 * radius)) return;
  if (heading) {
    context.beginPath();
    arrowhead(context, centre, heading, radius * 1.35 + 6, radius * 0.25 + 2.5);
    strokeOnPaper(context, palette.paper, colour, radius * 0.1 + 1.5);
  }
  disc(context, centre, radius + 1.5, palette.paper);
  disc(context, centre, radius, colour);
  write(context, letter, centre, radius * (letter.length > 1 ? 0.85 : 1.15), palette.paper, 700);

  // The disc hides the cell's number, which at the goal is the answer.
  const layer = shownNumberOf(scene, cell);
  const isTelling = letter !== "S" || layer !== 0;
  if (layer === null || camera.scale < 34 || !isTelling) return;
  const [text, size] = [numeral(layer), Math.max(camera.scale * 0.21, 11)];
  const [width, height] = [size * (0.85 + 0.6 * text.length), size * 1.45];
  const [x, y] = [centre[0] + radius * 0.85 + (width - height) / 2, centre[1] + radius * 0.85];
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, height);
  Object.assign(context, { fillStyle: palette.paper }).fill();
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1 }).stroke();
  write(context, text, [x, y], size, palette.ink, 700);
}
