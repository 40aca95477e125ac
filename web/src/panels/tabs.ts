/** Play and Learn. Each keeps its own grid while the other shows. */

import type { App } from "../app";
import { button } from "../dom";
import { fromFragment, toFragment } from "../state/link";
import type { State } from "../state/problem";
import { type Tab, tabOf } from "../state/store";
import { firstLesson, openInLesson } from "./lesson";
import { attempt, notify } from "./notice";

export function setUpTabs(app: App): void {
  const { store, catalogue } = app;
  const recall = async (tab: Tab): Promise<State> =>
    store.lastOn(tab) ??
    (await restore(tab)) ??
    (tab === "play" ? catalogue.example : firstLesson(catalogue));

  let shown = store.state;
  store.follow((state) => {
    if (tabOf(state) !== tabOf(shown)) void save(shown);
    shown = state;
    document.body.dataset["tab"] = tabOf(state);
    for (const tab of ["play", "learn"]) {
      button(`tab-${tab}`).ariaPressed = String(tab === tabOf(state));
    }
  });

  for (const tab of ["play", "learn"] as const) {
    button(`tab-${tab}`).addEventListener("click", () => {
      if (tab === tabOf(store.state)) return;
      attempt("switch", async () => {
        store.view(await recall(tab));
      });
    });
  }

  button("use-play-grid").addEventListener("click", () => {
    attempt("take the grid", async () => {
      const change = openInLesson(store, (await recall("play")).problem);
      if (change) notify(`${change}.`, "note");
    });
  });
}

/** The address holds the tab that shows, and the session the other, where the browser allows. */
async function save(state: State): Promise<void> {
  try {
    sessionStorage.removeItem(`dashgrid-${tabOf(state)}`);
    sessionStorage.setItem(`dashgrid-${tabOf(state)}`, await toFragment(state));
  } catch {
    // The state is still in memory.
  }
}

async function restore(tab: Tab): Promise<State | undefined> {
  try {
    return await fromFragment(sessionStorage.getItem(`dashgrid-${tab}`) ?? "");
  } catch {
    return undefined;
  }
}
