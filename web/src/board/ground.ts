/** Walls, weights and layers, as an image with a pixel for each cell in view. */

import { type Cell, rowAndCol } from "../state/problem";
import { type Terrain, WALL, weightRange } from "../state/terrain";
import { SHADES, contextOf } from "./palette";
import { type Drawing, isCrowded } from "./scene";

const LEAST_RULED_CELL = 10;

export class Ground {
  readonly #context = contextOf(document.createElement("canvas"));
  #image = new ImageData(1, 1);
  /** What the image was made from. Most frames of a drag change none of it, or only a few cells. */
  #cells: Terrain["cells"] = new Uint8Array();
  #sources: unknown[] = [];
  #tints = { of: [] as unknown[], pixels: new Uint32Array() };

  draw(drawing: Drawing): void {
    const { context, camera, palette } = drawing;
    const { top, bottom, left, right } = camera.visible;
    this.#update(drawing);
    const [x, y] = [camera.left + left * camera.scale, camera.top + top * camera.scale];
    const [width, height] = [(right - left) * camera.scale, (bottom - top) * camera.scale];
    context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 2;
    context.drawImage(this.#context.canvas, x, y, Math.max(width, 1), Math.max(height, 1));
    if (camera.scale >= LEAST_RULED_CELL) {
      context.fillStyle = palette.gridLine;
      const edge = (from: number, nth: number): number => Math.round(from + nth * camera.scale);
      for (let col = 1; col < right - left; col++) context.fillRect(edge(x, col), y, 1, height);
      for (let row = 1; row < bottom - top; row++) context.fillRect(x, edge(y, row), width, 1);
    }
    context.strokeStyle = palette.edge;
    context.lineWidth = 1;
    context.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
  }

  #update(drawing: Drawing): void {
    const { camera, scene, palette } = drawing;
    const { top, bottom, left, right } = camera.visible;
    // Cells are skipped once they are under half a pixel, so a frame's work has a bound.
    const step = Math.max(1, Math.floor(0.5 / camera.scale));
    const route = scene.route && isCrowded(scene.route, camera) ? scene.route : undefined;
    const { problem, numbers, highest, shownLayer } = scene;
    const [tints, view] = [this.#tintsFor(drawing), [top, bottom, left, right, step]];
    const sources = [problem.cols, numbers, highest, shownLayer, route, palette, tints, ...view];
    const isSame = areSame(sources, this.#sources);
    if (isSame && problem.cells === this.#cells) return;
    const stale = isSame ? this.#cells : undefined;
    [this.#sources, this.#cells] = [sources, problem.cells];

    const width = Math.ceil((right - left) / step);
    const pixels = this.#pixels(width, Math.ceil((bottom - top) / step));
    for (let row = top, line = 0; row < bottom; row += step, line += width) {
      const [first, end] = [row * problem.cols + left, row * problem.cols + right];
      if (stale && !differ(stale, problem.cells, first, end)) continue;
      colourCells(drawing, tints, first, step, pixels.subarray(line, line + width));
    }
    if (route) colourRoute(drawing, route.corners, pixels, step);
    this.#context.putImageData(this.#image, 0, 0);
  }

  /** For each kind of cell the colour of its weight, or 0 if that is 1. */
  #tintsFor({ scene: { problem }, palette }: Drawing): Uint32Array {
    const [lightest, heaviest] = weightRange(problem) ?? [1, 1];
    const of = [problem.weights, lightest, heaviest, palette];
    if (!areSame(of, this.#tints.of)) {
      const perLog = (SHADES - 1) / (Math.log(heaviest / lightest) || 1);
      const shade = (weight: number): number =>
        palette.pixels.weight[Math.round(Math.log(weight / lightest) * perLog)] ?? 0;
      const pixels = Uint32Array.from(problem.weights, (weight) =>
        weight === 1 ? 0 : shade(weight),
      );
      this.#tints = { of, pixels };
    }
    return this.#tints.pixels;
  }

  #pixels(width: number, height: number): Uint32Array {
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#context.canvas, { width, height });
    }
    return new Uint32Array(this.#image.data.buffer);
  }
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.every((item, nth) => item === b[nth]);
}

function differ(a: Terrain["cells"], b: Terrain["cells"], first: Cell, end: Cell): boolean {
  for (let cell = first; cell < end; cell++) if (a[cell] !== b[cell]) return true;
  return false;
}

/** Fills `pixels` from every `step`th cell of a row. */
function colourCells(
  { scene, palette }: Drawing,
  tints: Uint32Array,
  first: Cell,
  step: number,
  pixels: Uint32Array,
): void {
  const {
    problem: { cells },
    numbers,
    shownLayer,
  } = scene;
  const { floor, wall, heat } = palette.pixels;
  const shadesPerUnit = (SHADES - 1) / Math.max(scene.highest, 1);
  const isStepping = Number.isFinite(shownLayer);
  for (let pixel = 0, cell = first; pixel < pixels.length; pixel++, cell += step) {
    const kind = cells[cell] ?? WALL;
    const number = numbers ? (numbers[cell] ?? -1) : -1;
    const tint = tints[kind] ?? 0;
    if (kind === WALL) pixels[pixel] = wall;
    else if (number < 0 || number > shownLayer) pixels[pixel] = tint || floor;
    else if (tint && !isStepping) pixels[pixel] = tint;
    else {
      const shade = heat[Math.min(number * shadesPerUnit, SHADES - 1) | 0] ?? 0;
      pixels[pixel] = tint ? halfway(tint, shade) : shade;
    }
  }
}

/** The mean of each of the four bytes. */
function halfway(a: number, b: number): number {
  return (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);
}

function colourRoute(
  { camera, palette }: Drawing,
  corners: Uint32Array,
  pixels: Uint32Array,
  step: number,
): void {
  const { top, bottom, left, right } = camera.visible;
  const width = Math.ceil((right - left) / step);
  let [row, col] = rowAndCol(camera.grid, corners[0] ?? 0);
  for (const corner of corners) {
    const [lastRow, lastCol] = rowAndCol(camera.grid, corner);
    while (row !== lastRow || col !== lastCol) {
      row += Math.sign(lastRow - row);
      col += Math.sign(lastCol - col);
      if (row >= top && row < bottom && col >= left && col < right) {
        const pixel = Math.floor((row - top) / step) * width + Math.floor((col - left) / step);
        pixels[pixel] = palette.pixels.route;
      }
    }
  }
}
