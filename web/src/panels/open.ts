/** Brings in a map: by the dialog, by a drop, or by a paste. */

import type { App } from "../app";
import { button, byId, element, input, isTyping, setText } from "../dom";
import type { Library } from "../library/library";
import type { NamedBytes, ReadMap } from "../library/types";
import { MOST_ENDS, MOST_FILE_MIB } from "../state/limits";
import { CONTEST, type Options, type Problem } from "../state/problem";
import type { Store } from "../state/store";
import { capitalised, causeOf, count, listed } from "../words";
import { openInLesson } from "./lesson";
import { closeNotice, notify } from "./notice";
import { forgetReadOptions, readOptions, setUpReadOptions } from "./read-options";

const isYaml = ({ name }: File): boolean => /\.ya?ml$/i.test(name);

export function setUpOpen({ store, reader }: App): void {
  const dialog = byId("open-dialog", HTMLDialogElement);
  const [picker, text] = [input("files"), byId("pasted", HTMLTextAreaElement)];
  /**
   * The dialog shows these or the text, never both. They stay, to be tried again with other
   * options. What comes from the clipboard is in no folder, so a command cannot name it.
   */
  let chosen = { files: [] as readonly File[], areOnDisk: false };
  /** The read whose outcome is still wanted. */
  let wanted: object | undefined;

  const choose = (files: readonly File[], areOnDisk: boolean): void => {
    chosen = { files, areOnDisk };
    if (files.length > 0) text.value = "";
    setText("chosen", listed(files.map(({ name }) => name)));
    setText("open-error", "");
  };

  const stop = (): void => {
    wanted = undefined;
    reader.stop();
    closeNotice();
  };

  const open = async (): Promise<void> => {
    stop();
    const [attempt, { areOnDisk }] = [(wanted = {}), chosen];
    const files = chosen.files.length > 0 ? chosen.files : [new File([text.value], "pasted text")];
    const name = listed(files.map((file) => file.name));
    notify(`Reading ${name}…`, "note");
    try {
      const [options, contents] = [readOptions(), await contentsOf(files)];
      if (attempt !== wanted) return;
      const read = await readMap(reader, options, contents);
      const file = areOnDisk && read.isForCommand ? { name: contents[0].name, options } : null;
      dialog.close();
      show(store, name, { ...read, map: { ...read.map, file } });
    } catch (error) {
      if (attempt !== wanted) return;
      closeNotice();
      if (!dialog.open) dialog.showModal();
      setText("open-error", causeOf(error));
      element("open-error").scrollIntoView({ block: "nearest" });
    }
  };

  /** Options that are out of sight belong to the last map. */
  const begin = (): void => {
    if (!dialog.open) forgetReadOptions();
  };

  const openFiles = (given: readonly File[], areOnDisk: boolean): void => {
    const [first, second] = given;
    if (!first) return;
    begin();
    // A YAML that has just asked for this image stays.
    const isAskedFor =
      !second &&
      !isYaml(first) &&
      dialog.open &&
      element("open-error").innerText.includes(first.name);
    choose(isAskedFor ? [...chosen.files.filter(isYaml), first] : given, areOnDisk);
    void open();
  };

  setUpReadOptions();
  button("open").addEventListener("click", () => {
    setText("open-error", "");
    dialog.showModal();
  });
  button("choose").addEventListener("click", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    openFiles([...(picker.files ?? [])], true);
    picker.value = "";
  });
  text.addEventListener("input", () => {
    choose([], false);
  });
  element("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    void open();
  });
  dialog.addEventListener("cancel", ({ target }) => {
    // The chooser of files has an event of the same name.
    if (target === dialog) stop();
  });
  button("open-cancel").addEventListener("click", () => {
    stop();
    dialog.close();
  });

  addEventListener("paste", (event) => {
    const [content, files] = [
      event.clipboardData?.getData("text/plain"),
      [...(event.clipboardData?.files ?? [])],
    ];
    // A spreadsheet offers its cells as text and as a picture. A copied file offers its own name.
    const isText = content && !files.some(({ name }) => content.includes(name));
    if (isTyping(event) && (isText || !dialog.open)) return;
    event.preventDefault();
    if (!isText) {
      openFiles(files, false);
      return;
    }
    begin();
    choose([], false);
    text.value = content;
    if (dialog.open) button("read").focus();
    else void open();
  });

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element("drop-hint").hidden = type !== "dragover";
      if (type === "drop") openFiles([...event.dataTransfer.files], true);
    });
  }
}

type Contents = [map: NamedBytes, image?: NamedBytes];

/** `files` is one map, or a ROS map's YAML and image in either order. */
async function contentsOf(files: readonly File[]): Promise<Contents> {
  const [map, image, extra] = files.toSorted((a, b) => Number(isYaml(b)) - Number(isYaml(a)));
  if (!map || extra || (image && !isYaml(map))) {
    throw new Error("choose one map, or a ROS map's YAML together with its image");
  }
  return image ? [await bytesOf(map), await bytesOf(image)] : [await bytesOf(map)];
}

async function bytesOf(file: File): Promise<NamedBytes> {
  const { name, size } = file;
  if (size > MOST_FILE_MIB * 2 ** 20) {
    throw new Error(`${name}: too large for this page, whose limit is ${count(MOST_FILE_MIB)} MiB`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(
      `${name}: it is a folder, or has changed or moved since it was chosen; choose the file again`,
    );
  });
  return { name, bytes: new Uint8Array(bytes) };
}

async function readMap(reader: Library, options: Options, contents: Contents): Promise<ReadMap> {
  const read = await reader.call("read", options, ...contents);
  reader.stop();
  if (Math.max(read.map.starts.length, read.map.goals.length) > MOST_ENDS) {
    throw new Error(
      `${contents[0].name}: this page takes at most ${count(MOST_ENDS)} starts, and as many goals`,
    );
  }
  return read;
}

/** The settings stay, but for a contest case, which is to get the contest's answer. */
function show(
  store: Store,
  name: string,
  { map, format, notes, marksEnds, runLimit }: ReadMap,
): void {
  const { problem: before, lesson } = store.state;
  const problem: Problem = {
    ...before,
    ...map,
    ...(runLimit !== null && { ...CONTEST, runLimit }),
  };
  const dropped = [
    problem.diagonals !== before.diagonals && "diagonals",
    problem.pricesTurns !== before.pricesTurns && "priced turns",
    problem.clearance !== before.clearance && "clearance",
  ].filter((setting) => setting !== false);
  const leftOut = lesson ? openInLesson(store, problem) : undefined;
  if (!lesson) store.open(problem);
  const warnings = [
    ...(dropped.length > 0 ? [`The contest has no ${listed(dropped, "or")}, so they are off`] : []),
    ...(leftOut ? [leftOut] : []),
    ...notes.map(capitalised),
  ];
  const sentences = [
    `Opened ${name} (${format}, ${count(map.rows)}×${count(map.cols)})`,
    ...(problem.runLimit === before.runLimit ? [] : [`Its k is ${count(runLimit ?? 0)}`]),
    ...(marksEnds ? [] : ["Drag S and G to where you want them"]),
    ...warnings,
  ];
  notify(`${sentences.join(". ")}.`, warnings.length > 0 ? "note" : "brief");
}
