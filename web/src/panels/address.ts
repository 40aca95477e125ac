/** Keeps the address and the state alike, so that a reload loses nothing and Back works. */

import type { App } from "../app";
import { latestOnly } from "../latest";
import type { Catalogue } from "../library/types";
import { fromFragment, toFragment } from "../state/link";
import type { State } from "../state/problem";
import { causeOf } from "../words";
import { closeNotice, notify } from "./notice";

/** Browsers refuse more than about ten changes of address a second. */
const PAUSE_MS = 150;

export async function linkTo(state: State): Promise<string> {
  return new URL(`#${await toFragment(state)}`, location.href).href;
}

/** What the address stands for. If that is a bad link, this says why and gives nothing. */
export async function stateInAddress({ mistakes, example }: Catalogue): Promise<State | undefined> {
  closeNotice();
  if (!location.hash) return example;
  try {
    const state = await fromFragment(location.hash.slice(1));
    const { lesson } = state;
    const known = mistakes.find(({ name }) => name === lesson?.mistake);
    if (!lesson || (known && lesson.form < Math.max(known.forms.length, 1))) return state;
    throw new Error("it names a pitfall that this version of the page does not have");
  } catch (error) {
    notify(`Could not open this link: ${causeOf(error)}.`, "error");
    return undefined;
  }
}

/** The address stays as it came until the first change, so a damaged link can still be mended. */
export function setUpAddress({ store, catalogue }: App): void {
  let [written, address] = [store.state, location.href];
  let [isPressed, fits] = [false, true];

  const write = latestOnly(async () => {
    // A drag needs the time for its frames, and is written when it ends.
    if (written === store.state || isPressed) return;
    const [state, before] = [(written = store.state), address];
    const link = await linkTo(state).catch((error: unknown) => {
      if (fits) notify(`A reload will lose the map: ${causeOf(error)}.`, "note");
      return null;
    });
    fits = link !== null;
    // The user has gone to another address meanwhile, and that one wins.
    if (location.href !== before) return;
    history.replaceState(null, "", link ?? location.pathname + location.search);
    address = location.href;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  });
  store.follow(write);
  for (const type of ["gotpointercapture", "lostpointercapture"]) {
    addEventListener(type, () => {
      isPressed = type === "gotpointercapture";
      write();
    });
  }

  const read = latestOnly(async () => {
    const opened = location.href;
    const state = await stateInAddress(catalogue);
    [written, address] = [state ?? store.state, opened];
    if (state) store.replace(state);
  });
  addEventListener("hashchange", read);
}
