/** Runs the library off the page's thread, so that no search or file can freeze the tab. */

import { initSync } from "../../generated/dashgrid";
import { causeOf } from "../words";
import { type Calls, calls } from "./calls";

export interface Request {
  readonly name: keyof Calls;
  readonly args: unknown[];
}

/** After a crash the module's memory cannot be trusted. */
export type Reply = { value: unknown } | { error: string; hasCrashed: boolean };

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if ("name" in data) serve(data);
  else initSync({ module: data });
});

function serve({ name, args }: Request): void {
  try {
    const value = (calls[name] as (...args: unknown[]) => unknown)(...args);
    postMessage({ value } satisfies Reply, { transfer: buffersIn(value) });
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError;
    postMessage({ error: causeOf(error), hasCrashed } satisfies Reply);
  }
}

function buffersIn(value: unknown): ArrayBufferLike[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return value instanceof Object ? Object.values(value).flatMap(buffersIn) : [];
}
