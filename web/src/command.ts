/** The `dashgrid` command that gives the page's route, for a POSIX shell. */

import type { Library } from "./library/library";
import { HEADINGS, type Options, type Pair, type Problem, optionsOf } from "./state/problem";
import { EVERY_EXIT, census } from "./state/terrain";

/** For the kinds of cell after open cells and walls. No reader gives them a meaning of its own. */
const LETTERS = "abcdefhijklmnpqrtuvwyz";

/** It names the file while the terrain is the file's, and otherwise carries the grid. */
export async function commandFor(shown: Problem, library: Library): Promise<string> {
  // A text map has no metres.
  const losesFrame = shown.frame && !shown.file;
  const problem: Problem = losesFrame ? { ...shown, frame: null, coords: "row-col" } : shown;
  const { file, coords } = problem;
  const { from, to, isSmooth } = await library.call("commandParts", problem);
  const [text, legend] = file ? ["", file.options] : asText(problem);
  const words = [
    ...["dashgrid", "route", file?.name.replace(/^-/, "./-") ?? "-"],
    ...flags({ ...legend, ...(!file && coords !== "row-col" && { coords }), from, to }),
    ...flags({ k: "inf", ...optionsOf(problem), smooth: isSmooth }),
  ];
  return words.map(quoted).join(" ") + (file ? "\n" : ` <<'GRID'\n${text}\nGRID\n`);
}

/** Rows of characters, or a table of weights where the kinds are too many; and its legend. */
function asText(problem: Problem): [text: string, legend: Options] {
  const { rows, cols, cells, weights, exits } = problem;
  const { kinds, range } = census(problem);
  const isTable = kinds.length > LETTERS.length;
  const symbols = isTable ? ["1", "inf"] : [".", "#"];
  const legend = { weight: [] as Pair[], exits: [] as Pair[] };
  kinds.forEach((kind, nth) => {
    const [weight, ways] = [weights[kind] ?? 1, exits[kind] ?? EVERY_EXIT];
    const isItsOwnSymbol = isTable && ways === EVERY_EXIT;
    // In a table, a one-way cell goes by a number that is no cell's weight.
    const code = isTable ? String(Math.ceil(range?.[1] ?? 1) + 1 + nth) : LETTERS.charAt(nth);
    symbols[kind] = isItsOwnSymbol ? String(weight) : code;
    if (!isItsOwnSymbol && (isTable || weight !== 1)) legend.weight.push([code, weight]);
    if (ways !== EVERY_EXIT)
      legend.exits.push([code, HEADINGS.filter((_, bit) => (ways >> bit) & 1)]);
  });
  const line = (_: unknown, row: number): string =>
    Array.from(cells.subarray(row * cols, (row + 1) * cols), (kind) => symbols[kind]).join(
      isTable ? "," : "",
    );
  return [Array.from({ length: rows }, line).join("\n"), { weights: isTable, ...legend }];
}

function flags(options: Options): string[] {
  return Object.entries(options).flatMap(([name, setting]) => {
    const flag = name === "k" ? "-k" : `--${name.replaceAll("_", "-")}`;
    if (typeof setting === "boolean") return setting ? [flag] : [];
    const values = typeof setting === "object" ? setting : [setting];
    return values.flatMap((value) => [
      flag,
      typeof value === "object" ? value.join("=") : String(value),
    ]);
  });
}

function quoted(word: string): string {
  return /^[\w.,/=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
