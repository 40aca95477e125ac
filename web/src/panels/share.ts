/** Takes the work away: to the clipboard, or as a file. */

import type { App } from "../app";
import { contextOf } from "../board/palette";
import { commandFor } from "../command";
import { button, byId, element } from "../dom";
import { linkTo } from "./address";
import { type Problem, seeksLeastCost } from "../state/problem";
import { hasTerrain } from "../state/terrain";
import { listed } from "../words";
import { attempt, notify } from "./notice";

export function setUpShare({ store, library }: App): void {
  const offer = (id: string, what: string, action: (problem: Problem) => Promise<void>): void => {
    button(id).addEventListener("click", () => {
      element("share-menu").hidePopover();
      attempt(what, () => action(store.state.problem));
    });
  };
  const picture = async (problem: Problem): Promise<Blob> =>
    new Blob([await library.call("picture", problem)], { type: "image/svg+xml" });

  offer("copy-link", "copy the link", () => copy(linkTo(store.state), "Copied the link."));
  offer("copy-case", "copy the case", (problem) => {
    const lacks = [
      problem.diagonals !== "off" && "diagonals",
      hasTerrain(problem) && "terrain",
      seeksLeastCost(problem) && "costs but moves",
    ].filter((lack) => lack !== false);
    const done = `Copied the case${lacks.length > 0 ? `, which has no ${listed(lacks, "or")}` : ""}.`;
    return copy(library.call("contestCase", problem), done);
  });
  offer("copy-command", "copy the command", (problem) => {
    const where = problem.file ? ` Run it in the folder of ${problem.file.name}.` : "";
    return copy(commandFor(problem, library), `Copied the command.${where}`);
  });
  offer("save-svg", "save the picture", async (problem) => {
    save("route.svg", await picture(problem));
  });
  offer("save-png", "save the picture", async (problem) => {
    save("route.png", await rasterised(await picture(problem)));
  });
  offer("save-json", "save the route", async (problem) => {
    const json = await library.call("routeJson", problem);
    save("route.json", new Blob([json], { type: "application/json" }));
  });
}

/** Where the browser keeps the clipboard from the page, the text is shown to be copied by hand. */
async function copy(text: Promise<string>, done: string): Promise<void> {
  try {
    // Safari allows a write only during the click, so it gets the text as a promise.
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    await Promise.all([blob, write(blob)]);
    notify(done);
  } catch {
    const field = byId("copy-text", HTMLTextAreaElement);
    field.value = await text;
    byId("copy-dialog", HTMLDialogElement).showModal();
    field.select();
  }
}

async function write(text: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** The browser draws the SVG, at twice its size. */
async function rasterised(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const size = { width: 2 * image.width, height: 2 * image.height };
  const canvas = Object.assign(document.createElement("canvas"), size);
  contextOf(canvas).drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  const png = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (!png) throw new Error("the browser could not write a PNG");
  return png;
}
