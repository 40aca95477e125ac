/** The JSON at the head of a link: its check, and its upgrade from version 1. */

import { MOST_ENDS, MOST_LINK_KINDS } from "./limits";
import { COORDS, DIAGONALS, FIRST_SETTINGS, HEADINGS, type Problem, type State } from "./problem";
import type { Terrain } from "./terrain";

export interface Header extends Omit<Problem, keyof Terrain>, Omit<State, "problem"> {
  /** The weight and the exits of each kind of cell after the first two. */
  readonly kinds: readonly (readonly [weight: number, exits: number])[];
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isFlag: Check = (value) => typeof value === "boolean";
const isNumber: Check = (value) => Number.isFinite(value);

function numberFrom(least: number): Check {
  return (value) => isNumber(value) && (value as number) >= least;
}

function wholeFrom(least: number, most = Infinity): Check {
  return (value) =>
    Number.isSafeInteger(value) && (value as number) >= least && (value as number) <= most;
}

function oneOf(names: readonly unknown[]): Check {
  return (value) => names.includes(value);
}

function orNull(check: Check): Check {
  return (value) => value === null || check(value);
}

function listOf(check: Check, least: number, most: number): Check {
  return (value) =>
    Array.isArray(value) && value.length >= least && value.length <= most && value.every(check);
}

function recordOf(checks: Record<string, Check>): Check {
  return (value) =>
    value instanceof Object &&
    Object.entries(checks).every(([key, check]) => check(Reflect.get(value, key)));
}

function anyOf(...checks: Check[]): Check {
  return (value) => checks.some((check) => check(value));
}

function pairOf(first: Check, second: Check): Check {
  return (value) =>
    Array.isArray(value) && value.length === 2 && first(value[0]) && second(value[1]);
}

const isPair = pairOf(isText, anyOf(isNumber, listOf(oneOf(HEADINGS), 0, HEADINGS.length)));
const isOption = anyOf(isText, isNumber, isFlag, listOf(isPair, 0, Infinity));

/** Their names become a command's flags, so a link may name only those for reading a map. */
const isReadOptions: Check = (value) =>
  value instanceof Object &&
  Object.entries(value).every(([name, option]) => READ_OPTIONS.includes(name) && isOption(option));

const READ_OPTIONS = [
  ...["map_format", "skip_rows", "skip_cols", "threshold", "invert", "unknown"],
  ...["wall", "open", "start", "goal", "weights", "weight", "occupancy_weight", "exits"],
];

const CHECKS: Record<keyof Header, Check> = {
  rows: wholeFrom(1),
  cols: wholeFrom(1),
  kinds: listOf(pairOf(numberFrom(Number.MIN_VALUE), wholeFrom(1, 255)), 0, MOST_LINK_KINDS),
  starts: listOf(wholeFrom(0), 1, MOST_ENDS),
  goals: listOf(wholeFrom(0), 1, MOST_ENDS),
  runLimit: orNull(wholeFrom(1)),
  diagonals: oneOf(DIAGONALS),
  pricesTurns: isFlag,
  turnCost: numberFrom(0),
  facing: orNull(oneOf(HEADINGS)),
  arrive: orNull(oneOf(HEADINGS)),
  clearance: numberFrom(0),
  smooth: isFlag,
  flow: isFlag,
  coords: oneOf(COORDS),
  frame: orNull(listOf(isNumber, 4, 4)),
  file: orNull(recordOf({ name: isText, options: isReadOptions })),
  lesson: orNull(
    recordOf({
      mistake: isText,
      form: wholeFrom(0),
      order: wholeFrom(0, 23),
      stepsBy: oneOf(["ray", "layer"]),
    }),
  ),
  step: orNull(wholeFrom(0)),
  zoom: orNull(recordOf({ row: isNumber, col: isNumber, span: numberFrom(1) })),
};

export function isHeader(value: unknown): value is Header {
  if (!recordOf(CHECKS)(value)) return false;
  const { coords, frame } = value as Header;
  return (coords === "metres") === (frame !== null);
}

type Unchecked = Partial<Record<string, unknown>>;

/** What a header of version 1 says, in the terms of version 2. It is yet to be checked. */
export function upgraded(old: unknown): unknown {
  const { turnCost, file, mistake, layer, ...same } = Object(old) as Unchecked;
  const { name, options } = Object(file) as Unchecked;
  const { format, unknownOpen, ...legend } = Object(options) as Unchecked;
  const renamed = { map_format: format, ...legend, unknown: unknownOpen ? "open" : "" };
  const given = Object.entries(renamed).filter(([, option]) => option);
  const stepsBy = layer === null ? "ray" : "layer";
  return {
    ...same,
    kinds: [],
    pricesTurns: turnCost !== null,
    turnCost: turnCost === null ? FIRST_SETTINGS.turnCost : turnCost,
    clearance: 0,
    smooth: false,
    flow: false,
    file: file && { name, options: Object.fromEntries(given) },
    lesson: mistake === null ? null : { mistake, form: 0, order: 0, stepsBy },
    step: layer,
  };
}
