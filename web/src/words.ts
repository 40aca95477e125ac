/** Numbers, cells and errors as people read them. */

import type { GridMap } from "./state/problem";

const FORMAT = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

export function count(number: number): string {
  return FORMAT.format(number);
}

/** "1 move", "2 moves". */
export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** A length or a cost that is given in cells, in the map's units. */
export function inUnits(cells: number, { frame }: GridMap): string {
  return frame ? `${count(cells * frame[0])} m` : counted(cells, "cell");
}

/** Counts from 1, as contests do. */
export function place([row, col]: readonly [number, number]): string {
  return `row ${count(row + 1)}, column ${count(col + 1)}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  const [most, last = ""] = [items.slice(0, -1).join(", "), items.at(-1)];
  return most ? `${most} ${conjunction} ${last}` : last;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With all the digits that matter, however small it is. */
export function weightInWords(weight: number): string {
  return weight.toLocaleString("en", { maximumSignificantDigits: 6 });
}

export function causeOf(error: unknown): string {
  // A browser's own words are meant for programmers.
  if (error instanceof RangeError) return "the browser ran out of memory";
  if (error instanceof DOMException) return "the browser refused";
  return error instanceof Error ? error.message : String(error);
}
