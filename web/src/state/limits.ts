/** What the page refuses. docs/limits.md states the same figures. */

import { count } from "../words";
import type { Size } from "./problem";

export const MOST_CELLS = 2 ** 22;
export const MOST_LESSON_CELLS = 2 ** 20;
/** Of starts, and of goals. */
export const MOST_ENDS = 1000;
/** Of the price of a turn, and of the clearance. */
export const MOST_LENGTH = 1e6;
export const MOST_FILE_MIB = 64;
/** Firefox takes no longer address. The walls of any grid within the limit fit in 700,000. */
export const MOST_LINK_CHARACTERS = 1_000_000;
/** More would not fit in those characters. */
export const MOST_LINK_KINDS = 2 ** 17;

export function checkSize({ rows, cols }: Size): void {
  if (rows * cols > MOST_CELLS) {
    throw new Error(
      `${count(rows)}×${count(cols)} is too large for this page, whose limit is ${count(MOST_CELLS)} cells`,
    );
  }
}
