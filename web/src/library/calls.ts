/** The WebAssembly module's functions, with their types. They run in the worker. */

import * as wasm from "../../generated/dashgrid";
import { MOST_CELLS } from "../state/limits";
import {
  FIRST_SETTINGS,
  type GridMap,
  type Lesson,
  type Options,
  type Problem,
  type Size,
  optionsOf,
} from "../state/problem";
import { blankCells } from "../state/terrain";
import { causeOf } from "../words";
import type {
  Catalogue,
  Comparison,
  Extra,
  Field,
  Mistake,
  NamedBytes,
  Outcome,
  Progress,
  ReadMap,
  Route,
  Sides,
  Solution,
} from "./types";

/** The grid that the page opens on. */
const EXAMPLE = `\
....#.......#....
.S..#..###..#..G.
....#....#..#....
....#....#..###.#
#.###..#.#.......
.......#.#.####..
.......#.........
..##.....#####.#.
..##.............
.......##...#....
.......##...#....
`;

const NO_FILE: NamedBytes = { name: "", bytes: new Uint8Array() };

export const calls = {
  catalogue(): Catalogue {
    const { map } = calls.read({}, { name: "example", bytes: new TextEncoder().encode(EXAMPLE) });
    const problem = { ...FIRST_SETTINGS, ...map, runLimit: 4 };
    const mistakes = (JSON.parse(wasm.mistakes()) as Mistake[]).map((mistake) => {
      const { map, runLimit } = taken(wasm.counterexample(mistake.name));
      return { ...mistake, counterexample: { ...FIRST_SETTINGS, ...map, runLimit } };
    });
    const orders = JSON.parse(wasm.orders()) as Catalogue["orders"];
    const example = { problem, lesson: null, step: null, zoom: null };
    return { example, families: wasm.families(), mistakes, orders };
  },

  solve(problem: Problem, needsField: boolean): Omit<Solution, "field"> & { field?: Field } {
    return on(problem, (posed) => {
      const route = routeOf(posed.route());
      const smooth = problem.smooth && route ? extra(() => posed.smooth()) : {};
      const flow = problem.flow ? extra(() => posed.flow()) : {};
      return { route, smooth, flow, ...(needsField && { field: fieldOf(posed.field()) }) };
    });
  },

  compare(problem: Problem, lesson: Lesson): Comparison {
    return on(problem, (posed) => sidesOf(posed.compare(JSON.stringify(lesson))) as Comparison);
  },

  /** The two searches after so many rays. */
  replay(problem: Problem, lesson: Lesson, rays: number): Sides<Progress> {
    return on(problem, (posed) => sidesOf(posed.replay(JSON.stringify(lesson), rays)));
  },

  /** The two searches on the grid with each cell made `scale` cells across. */
  trial(problem: Problem, lesson: Lesson, scale: number): Sides<Outcome> {
    return on(
      problem,
      (posed) => JSON.parse(posed.trial(JSON.stringify(lesson), scale)) as Sides<Outcome>,
    );
  },

  generate(family: string, { rows, cols }: Size, seed: number): GridMap {
    return taken(wasm.generate(family, rows, cols, seed)).map;
  },

  read(options: Options, map: NamedBytes, image = NO_FILE): ReadMap {
    return taken(
      wasm.read(JSON.stringify(options), MOST_CELLS, map.name, map.bytes, image.name, image.bytes),
    );
  },

  contestCase: (problem: Problem): string => on(problem, (posed) => posed.contest_case()),
  routeJson: (problem: Problem): string => on(problem, (posed) => posed.route_json(problem.smooth)),
  picture: (problem: Problem): string =>
    on(problem, (posed) => posed.picture(problem.smooth, problem.flow)),

  commandParts(problem: Problem): { from: string[]; to: string[]; isSmooth: boolean } {
    return on(problem, (posed) => {
      const [from, to] = JSON.parse(posed.points()) as [string[], string[]];
      const line = problem.smooth ? extra(() => posed.smooth()).value : undefined;
      return { from, to, isSmooth: Boolean(line?.length) };
    });
  },
};

export type Calls = typeof calls;

function on<T>(problem: Problem, ask: (posed: wasm.Problem) => T): T {
  const { rows, cols, starts, goals, coords, frame, cells, weights, exits } = problem;
  const options = { ...optionsOf(problem), coords };
  const outline = JSON.stringify({ rows, cols, starts, goals, frame, options });
  const posed = new wasm.Problem(outline, new Uint32Array(cells), weights, exits);
  try {
    return ask(posed);
  } finally {
    posed.free();
  }
}

function extra<T>(make: () => T): Extra<T> {
  try {
    return { value: make() };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { refusal: causeOf(error) };
  }
}

function routeOf(route: wasm.Route | undefined): Route | null {
  if (!route) return null;
  const { moves, length, turns, distance, rotation, cost, corners, stops } = route;
  route.free();
  return { moves, length, turns, distance, rotation, cost, corners, stops };
}

/** A number above `most` is a program's "infinity", which would wash out the other colours. */
function fieldOf(numbers: Float32Array, most = Infinity): Field {
  let highest = 0;
  for (let cell = 0; cell < numbers.length; cell++) {
    const number = numbers[cell] ?? 0;
    if (number > highest && number <= most) highest = number;
  }
  return { numbers, highest };
}

function sidesOf(runs: wasm.Runs): Sides<Progress> {
  const facts = JSON.parse(runs.facts) as Sides<Progress>;
  const side = (name: keyof Sides<Progress>): Progress => {
    const [layers, efforts] = [runs[`${name}_layers`], runs[`${name}_efforts`]];
    return { ...facts[name], layers: fieldOf(layers, layers.length), efforts: fieldOf(efforts) };
  };
  const sides = { ...facts, wrong: side("wrong"), right: side("right") };
  runs.free();
  return sides;
}

function taken(loaded: wasm.Loaded): ReadMap {
  const { cells: kinds, weights, exits } = loaded;
  const { map, runLimit, ...reading } = JSON.parse(loaded.facts) as ReadMap;
  loaded.free();
  const cells = blankCells(kinds.length, weights.length);
  cells.set(kinds);
  return {
    ...reading,
    map: { ...map, cells, weights, exits, file: null },
    // A k that JavaScript cannot hold exactly is longer than any grid, and so is this one.
    runLimit: runLimit && Math.min(runLimit, Number.MAX_SAFE_INTEGER),
  };
}
