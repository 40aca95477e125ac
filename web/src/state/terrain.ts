/**
 * What the cells are made of. Each cell is of a *kind*, which has a weight and exits. Most maps have
 * few kinds and so take a byte a cell, which keeps edits, undo and links cheap.
 */

export interface Terrain {
  /** Each cell's kind, in reading order. */
  readonly cells: Uint8Array | Uint32Array;
  /** For each kind. */
  readonly weights: Float64Array;
  /** For each kind, a bit for each of `HEADINGS` in which it may be left. */
  readonly exits: Uint8Array;
}

export interface Kind {
  readonly weight: number;
  readonly exits: number;
}

/** The first two kinds of every terrain. */
export const [OPEN, WALL] = [0, 1];
export const EVERY_EXIT = 255;
export const PLAIN: Kind = { weight: 1, exits: EVERY_EXIT };
export const SOLID: Kind = { weight: Infinity, exits: EVERY_EXIT };

export function kindAt({ cells, weights, exits }: Terrain, cell: number): Kind {
  const kind = cells[cell] ?? OPEN;
  return { weight: weights[kind] ?? 1, exits: exits[kind] ?? EVERY_EXIT };
}

export function isSameKind(a: Kind, b: Kind): boolean {
  return a.weight === b.weight && a.exits === b.exits;
}

/** Open cells, in an array that can hold so many kinds. */
export function blankCells(cells: number, kinds: number): Terrain["cells"] {
  return kinds > 256 ? new Uint32Array(cells) : new Uint8Array(cells);
}

/** With the first two kinds and no others. */
export function wallsAlone(cells: Uint8Array): Terrain {
  const weights = Float64Array.of(PLAIN.weight, SOLID.weight);
  return { cells, weights, exits: Uint8Array.of(EVERY_EXIT, EVERY_EXIT) };
}

/** The number of `kind`, and the terrain with that kind added if it is new. */
export function numbered(terrain: Terrain, kind: Kind): [number, Terrain] {
  const { weights, exits } = terrain;
  const known = weights.findIndex(
    (weight, nth) => weight === kind.weight && exits[nth] === kind.exits,
  );
  if (known >= 0) return [known, { cells: terrain.cells, weights, exits }];
  const cells = blankCells(terrain.cells.length, weights.length + 1);
  cells.set(terrain.cells);
  const more = {
    weights: Float64Array.from([...weights, kind.weight]),
    exits: Uint8Array.from([...exits, kind.exits]),
  };
  return [weights.length, { cells, ...more }];
}

interface Census {
  /** Those in use, but for plain cells and walls. */
  readonly kinds: readonly number[];
  readonly range: readonly [lightest: number, heaviest: number] | null;
  readonly hasExits: boolean;
}

const censuses = new WeakMap<Terrain["cells"], Census>();

export function census({ cells, weights, exits }: Terrain): Census {
  const known = censuses.get(cells);
  if (known) return known;
  const isUsed = new Uint8Array(weights.length);
  if (weights.length > 2)
    for (let cell = 0; cell < cells.length; cell++) isUsed[cells[cell] ?? 0] = 1;
  const kinds: number[] = [];
  let [lightest, heaviest] = isUsed[OPEN] ? [1, 1] : [Infinity, 0];
  for (let kind = WALL + 1; kind < weights.length; kind++) {
    if (!isUsed[kind]) continue;
    kinds.push(kind);
    lightest = Math.min(lightest, weights[kind] ?? 1);
    heaviest = Math.max(heaviest, weights[kind] ?? 1);
  }
  const range = lightest < 1 || heaviest > 1 ? ([lightest, heaviest] as const) : null;
  const found = { kinds, range, hasExits: kinds.some((kind) => exits[kind] !== EVERY_EXIT) };
  censuses.set(cells, found);
  return found;
}

/** `null` if every open cell weighs 1. */
export function weightRange(terrain: Terrain): Census["range"] {
  return census(terrain).range;
}

export function hasTerrain(terrain: Terrain): boolean {
  return census(terrain).kinds.length > 0;
}
