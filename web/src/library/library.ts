/** The library, as the page calls it: through a worker. */

import type { Calls } from "./calls";
import type { Reply, Request } from "./worker";

/** All that a worker needs, so that one can start without the network. */
interface Code {
  readonly script: string;
  readonly module: WebAssembly.Module;
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export async function fetchLibrary(): Promise<Code> {
  const bytesOf = async (name: string): Promise<ArrayBuffer> => (await fetch(name)).arrayBuffer();
  const [script, module] = await Promise.all([
    bytesOf("worker.js").then((bytes) => new Blob([bytes], { type: "text/javascript" })),
    bytesOf("dashgrid_bg.wasm").then((bytes) => WebAssembly.compile(bytes)),
  ]);
  return { script: URL.createObjectURL(script), module };
}

export class Library {
  readonly #code: Code;
  #worker: Worker | undefined;
  /** The worker answers in order. */
  #pending: Pending[] = [];

  constructor(code: Code) {
    this.#code = code;
  }

  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ name, args } satisfies Request);
      this.#pending.push({ resolve, reject });
    });
  }

  /** Frees the worker's memory, and fails the calls that wait. The next call starts another. */
  stop(cause = "the work was stopped"): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const pending of this.#pending.splice(0)) pending.reject(new Error(cause));
  }

  #start(): Worker {
    const worker = new Worker(this.#code.script);
    worker.postMessage(this.#code.module);
    worker.addEventListener("error", () => {
      this.stop("a part of the page did not start");
    });
    worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if ("value" in reply) this.#pending.shift()?.resolve(reply.value);
      else if (reply.hasCrashed) this.stop("the search stopped, most likely for lack of memory");
      else this.#pending.shift()?.reject(new Error(reply.error));
    });
    return worker;
  }
}
