/** The board's colours, which style/theme.css sets for light and dark. */

export const SHADES = 256;

export interface Palette {
  readonly paper: string;
  readonly ink: string;
  readonly route: string;
  readonly gridLine: string;
  readonly edge: string;
  /** As pixels of an `ImageData`. */
  readonly pixels: Record<"floor" | "wall" | "route", number> &
    Record<"heat" | "weight", Uint32Array>;
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const pixel = (name: string): number => shades([colour(name)], 1)[0] ?? 0;
  const ramp = (name: string, length: number): Uint32Array =>
    shades(
      Array.from({ length }, (_, stop) => colour(`${name}-${String(stop)}`)),
      SHADES,
    );
  return {
    paper: colour("paper"),
    ink: colour("ink"),
    route: colour("route"),
    gridLine: colour("grid-line"),
    edge: colour("line"),
    pixels: {
      floor: pixel("floor"),
      wall: pixel("wall"),
      route: pixel("route"),
      heat: ramp("heat", 6),
      weight: ramp("weight", 3),
    },
  };
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Mixes by hand, since a canvas dithers its gradients. */
function shades(stops: readonly string[], count: number): Uint32Array {
  const channel = (stop: number, nth: number): number =>
    parseInt(stops[stop]?.slice(1 + 2 * nth, 3 + 2 * nth) ?? "0", 16);
  const bytes = Uint8ClampedArray.from({ length: 4 * count }, (_, byte) => {
    const along = ((byte >> 2) * (stops.length - 1)) / Math.max(count - 1, 1);
    const [stop, nth] = [Math.floor(along), byte & 3];
    const [from, to] = [channel(stop, nth), channel(stop + 1, nth)];
    return nth === 3 ? 255 : from + (to - from) * (along - stop);
  });
  return new Uint32Array(bytes.buffer);
}
