/** A state as the fragment of a link. People keep links: docs/page.md defines the format. */

import { count } from "../words";
import { MOST_CELLS, MOST_LINK_CHARACTERS, MOST_LINK_KINDS, checkSize } from "./limits";
import { type Header, isHeader, upgraded } from "./link-header";
import type { State } from "./problem";
import { EVERY_EXIT, PLAIN, SOLID, type Terrain, WALL, blankCells } from "./terrain";

const VERSION = 2;
/** The planes of the largest grid, and a header with the most kinds. */
const MOST_BYTES = 4 * MOST_CELLS;
const LINE_FEED = 10;
const DAMAGED = "it is damaged, perhaps cut short when it was copied";
const TOO_LARGE = `it is too large for this page, whose limits are ${count(MOST_LINK_CHARACTERS)} characters and ${count(MOST_CELLS)} cells`;
const TOO_DETAILED = `this map’s terrain does not fit in a link’s ${count(MOST_LINK_CHARACTERS)} characters`;

/** Throws if the state does not fit. */
export async function toFragment({ problem, ...view }: State): Promise<string> {
  const { cells, weights, exits, ...settings } = problem;
  if (weights.length > MOST_LINK_KINDS) throw new Error(TOO_DETAILED);
  const kinds = Array.from(weights, (weight, kind) => [weight, exits[kind] ?? 0] as const);
  const header: Header = { ...settings, kinds: kinds.slice(WALL + 1), ...view };
  const content = new Blob([JSON.stringify(header), "\n", packed(cells, kinds.length)]);
  const stream = content.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (4 + (bytes.length * 4) / 3 > MOST_LINK_CHARACTERS) throw new Error(TOO_DETAILED);
  return `v${String(VERSION)}.${toBase64(bytes)}`;
}

/** Throws an error whose message says what is wrong with the link. */
export async function fromFragment(fragment: string): Promise<State> {
  if (fragment.length > MOST_LINK_CHARACTERS) throw new Error(TOO_LARGE);
  // What follows the data is the punctuation of a message. The checksum shows if any is missing.
  const [, version, base64 = ""] = /^v([1-9]\d*)\.([\w-]*)/.exec(fragment) ?? [];
  if (!version) throw new Error(DAMAGED);
  if (Number(version) > VERSION) throw new Error("it was made by a newer version of this page");

  const content = await inflated(base64).catch(() => Promise.reject(new Error(DAMAGED)));
  if (content.length > MOST_BYTES) throw new Error(TOO_LARGE);
  const end = content.indexOf(LINE_FEED);
  const json: unknown = await new Response(content.subarray(0, end)).json().catch(() => null);
  const header = version === "1" ? upgraded(json) : json;
  if (!isHeader(header)) throw new Error(DAMAGED);
  checkSize(header);

  const { kinds, lesson, step, zoom, ...settings } = header;
  const weights = Float64Array.from([PLAIN.weight, SOLID.weight, ...kinds.map((kind) => kind[0])]);
  const exits = Uint8Array.from([EVERY_EXIT, EVERY_EXIT, ...kinds.map((kind) => kind[1])]);
  const cells = unpacked(content.subarray(end + 1), header.rows * header.cols, weights.length);
  const endsAreOpen = [...header.starts, ...header.goals].every(
    (at) => (cells[at] ?? WALL) !== WALL,
  );
  if (!endsAreOpen) throw new Error(DAMAGED);
  return { problem: { ...settings, cells, weights, exits }, lesson, step, zoom };
}

/** Stops soon after `MOST_BYTES`, since a short link can stand for a gigabyte. */
async function inflated(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = fromBase64(base64);
  const PIECE = 4096;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset < bytes.length) controller.enqueue(bytes.subarray(offset, (offset += PIECE)));
      else controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let length = 0; length <= MOST_BYTES;) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    length += value.length;
  }
  await reader.cancel();
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

const planesFor = (kinds: number): number => 32 - Math.clz32(kinds - 1);

/** A plane of bits for each binary digit of the kinds. */
function packed(cells: Terrain["cells"], kinds: number): Uint8Array<ArrayBuffer> {
  const length = Math.ceil(cells.length / 8);
  const bits = new Uint8Array(length * planesFor(kinds));
  for (let plane = 0; plane < planesFor(kinds); plane++) {
    for (let cell = 0; cell < cells.length; cell++) {
      const byte = plane * length + (cell >> 3);
      bits[byte] = (bits[byte] ?? 0) | ((((cells[cell] ?? 0) >> plane) & 1) << (cell & 7));
    }
  }
  return bits;
}

function unpacked(bits: Uint8Array, cellCount: number, kinds: number): Terrain["cells"] {
  const [cells, length] = [blankCells(cellCount, kinds), Math.ceil(cellCount / 8)];
  if (bits.length !== length * planesFor(kinds)) throw new Error(DAMAGED);
  for (let cell = 0; cell < cellCount; cell++) {
    let kind = 0;
    for (let byte = cell >> 3, plane = 0; byte < bits.length; byte += length, plane++) {
      kind |= (((bits[byte] ?? 0) >> (cell & 7)) & 1) << plane;
    }
    if (kind >= kinds) throw new Error(DAMAGED);
    cells[cell] = kind;
  }
  return cells;
}

function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
