/** The dialog's options for reading a map. Each control has the name of the library's option. */

import { button, byId, element, setText } from "../dom";
import type { Options, Pair } from "../state/problem";
import { causeOf, count } from "../words";
import { decimal, wholeNumber } from "./numbers";

type Control = HTMLInputElement | HTMLSelectElement;

/** For the options that are not plain text. */
const PARSERS: Partial<Record<string, (text: string) => Options[string]>> = {
  invert: () => true,
  weights: () => true,
  skip_rows: (text) => wholeNumber(text.trim(), 0),
  skip_cols: (text) => wholeNumber(text.trim(), 0),
  threshold: (text) => decimal(text.trim()),
  occupancy_weight: (text) => decimal(text.trim()),
  weight: (text) => pairs(text, decimal),
  exits: (text) => pairs(text, (ways) => ways.split(",")),
};

const controls = (): Control[] => [...element("read-options").querySelectorAll<Control>("[name]")];

const isGiven = (control: Control): boolean =>
  control.matches("[type=checkbox]") ? control.matches(":checked") : control.value !== "";

export function readOptions(): Options {
  const entry = ({ name, value, labels }: Control): [string, Options[string]] => {
    try {
      return [name, PARSERS[name]?.(value) ?? value];
    } catch (error) {
      throw new Error(`“${labels?.[0]?.textContent.trim() ?? name}”: ${causeOf(error)}`);
    }
  };
  return Object.fromEntries(controls().filter(isGiven).map(entry));
}

export function forgetReadOptions(): void {
  for (const control of controls()) {
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = false;
    else control.value = "";
  }
  showCount();
}

export function setUpReadOptions(): void {
  element("read-options").addEventListener("input", showCount);
  button("forget-options").addEventListener("click", forgetReadOptions);
  button("open").addEventListener("click", () => {
    byId("read-options", HTMLDetailsElement).open = controls().some(isGiven);
  });
  // A browser may have filled them in again after a reload.
  forgetReadOptions();
}

function showCount(): void {
  const given = controls().filter(isGiven).length;
  setText("options-given", given > 0 ? `${count(given)} in force` : "");
  button("forget-options").hidden = given === 0;
}

/** "a=1 b=2". A symbol may itself be an equals sign. */
function pairs(text: string, parse: (value: string) => Pair[1]): Pair[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [, symbol, value] = /^(.+)=(.+)$/.exec(pair) ?? [];
    if (!symbol || !value) throw new Error(`expected a symbol, = and a value, found “${pair}”`);
    return [symbol, parse(value)];
  });
}
