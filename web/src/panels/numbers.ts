/**
 * Fields for numbers. They are text fields, since a browser's number field drops the comma of "1,5".
 * A number counts only when it is finished, so the way to it passes through no other.
 */

import { input } from "../dom";
import { count } from "../words";
import { attempt } from "./notice";

/** `apply` throws to refuse a text, and the field then goes back to what is in force. */
export function onEntry(
  id: string,
  what: string,
  apply: (text: string) => void,
  render: () => void,
): void {
  input(id).addEventListener("change", () => {
    attempt(`set ${what}`, () => {
      try {
        apply(input(id).value.trim());
      } finally {
        render();
      }
    });
  });
}

export function wholeNumber(text: string, least = 1): number {
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  if (!Number.isSafeInteger(number) || number < least) {
    throw new Error(`expected a whole number from ${count(least)}, found “${text}”`);
  }
  return number;
}

/** Takes a point or a comma for the decimals, unless the comma might part thousands. */
export function decimal(text: string, most = Infinity): number {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Error(`“${text}” can be read in two ways, so write it without a comma`);
  }
  const number = /^(\d+[.,]?\d{0,6}|[.,]\d{1,6})$/.test(text)
    ? Number(text.replace(",", "."))
    : NaN;
  if (!(number <= most)) {
    const upTo = most < Infinity ? ` to ${count(most)}` : "";
    throw new Error(`expected a number from 0${upTo}, with at most six decimals, found “${text}”`);
  }
  return number;
}
