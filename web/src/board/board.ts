/** A canvas that shows a scene, drawn at most once a frame. */

import type { Cell } from "../state/problem";
import type { Store } from "../state/store";
import { Camera } from "./camera";
import { Ground } from "./ground";
import { drawCursor, drawMarks } from "./marks";
import { contextOf, readPalette } from "./palette";
import type { Scene } from "./scene";

export class Board {
  readonly canvas: HTMLCanvasElement;
  readonly scene: () => Scene;
  readonly #store: Store;
  readonly #ground = new Ground();
  #palette = readPalette();
  #cursor: Cell | null = null;
  #isDue = false;

  constructor(canvas: HTMLCanvasElement, store: Store, scene: () => Scene) {
    [this.canvas, this.#store, this.scene] = [canvas, store, scene];
    store.follow(this.redraw);
    new ResizeObserver(this.redraw).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#palette = readPalette();
      this.redraw();
    });
  }

  get camera(): Camera {
    const { problem, zoom } = this.#store.state;
    return new Camera(problem, this.canvas.clientWidth, this.canvas.clientHeight, zoom);
  }

  get cursor(): Cell | null {
    return this.#cursor;
  }

  showCursor(cell: Cell | null): void {
    this.#cursor = cell;
    this.redraw();
  }

  /** Brings `cell` to the middle, unless it is wholly in view. */
  reveal(cell: Cell): void {
    const { camera } = this;
    const centre = camera.centreOf(cell);
    const margin = Math.min(camera.scale, camera.width / 2, camera.height / 2) / 2;
    if (this.#store.state.zoom && margin > 0 && !camera.shows(centre, -margin)) {
      this.#store.view({ zoom: camera.moved(1, centre, camera.middle) });
    }
  }

  readonly redraw = (): void => {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.canvas.clientWidth > 0) this.#draw();
    });
  };

  #draw(): void {
    const { canvas, camera } = this;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    const drawing = { context, camera, palette: this.#palette, scene: this.scene() };
    this.#ground.draw(drawing);
    drawMarks(drawing);
    if (this.#cursor !== null) drawCursor(drawing, this.#cursor);
  }
}
