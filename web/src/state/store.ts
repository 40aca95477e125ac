/** The state, its history, and those who follow it. */

import { type Problem, type State, isSameSize } from "./problem";

const MOST_UNDO_STEPS = 200;
/** A large grid gets fewer steps. */
const MOST_UNDO_BYTES = 2 ** 27;

export type Tab = "play" | "learn";

export const tabOf = ({ lesson }: State): Tab => (lesson ? "learn" : "play");

interface History {
  past: State[];
  present?: State;
  future: State[];
}

export class Store {
  #state: State;
  /** Each tab has its own, so undo never leaves the one that shows. */
  readonly #tabs: Record<Tab, History> = {
    play: { past: [], future: [] },
    learn: { past: [], future: [] },
  };
  /** The gesture that made the last edit. Its later edits join the same step of undo. */
  #gesture: object | undefined;
  readonly #listeners: ((state: State) => void)[] = [];

  constructor(state: State) {
    this.#state = this.#tabs[tabOf(state)].present = state;
  }

  get state(): State {
    return this.#state;
  }

  get canUndo(): boolean {
    return this.#history.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.future.length > 0;
  }

  get #history(): History {
    return this.#tabs[tabOf(this.#state)];
  }

  /** What `tab` showed last. */
  lastOn(tab: Tab): State | undefined {
    return this.#tabs[tab].present;
  }

  /** Calls `listener` now, and after every change. */
  follow(listener: (state: State) => void): void {
    this.#listeners.push(listener);
    listener(this.#state);
  }

  /** Changes what is in view, which is no step of undo. */
  view(change: Partial<State>): void {
    this.#publish({ ...this.#state, ...change });
  }

  /** Shows the whole search again, so that no old step hides what the edit does. */
  edit(problem: Problem, gesture?: object): void {
    if (problem === this.#state.problem) return;
    const zoom = isSameSize(problem, this.#state.problem) ? this.#state.zoom : null;
    this.replace({ ...this.#state, problem, step: null, zoom }, gesture);
  }

  /** Shows another grid, whole. */
  open(problem: Problem, lesson = this.#state.lesson): void {
    this.replace({ problem, lesson, step: null, zoom: null });
  }

  /** A step of undo on the tab that `state` belongs to. */
  replace(state: State, gesture?: object): void {
    const history = this.#tabs[tabOf(state)];
    if (history.present && (!gesture || gesture !== this.#gesture)) {
      history.past = newest([...history.past, history.present]);
    }
    history.future = [];
    this.#gesture = gesture;
    this.#publish(state);
  }

  /** Takes back what `gesture` did, as if it had not happened. */
  cancel(gesture: object): void {
    if (gesture === this.#gesture) this.#travel(this.#history.past, []);
  }

  undo(): void {
    this.#travel(this.#history.past, this.#history.future);
  }

  redo(): void {
    this.#travel(this.#history.future, this.#history.past);
  }

  #travel(from: State[], to: State[]): void {
    const [current, next] = [this.#state, from.pop()];
    if (!next) return;
    to.push(current);
    this.#gesture = undefined;
    const { zoom } = isSameSize(next.problem, current.problem) ? current : next;
    this.#publish({ ...next, step: null, zoom });
  }

  #publish(state: State): void {
    this.#state = this.#tabs[tabOf(state)].present = state;
    // A listener may itself change the view.
    for (const listener of this.#listeners) listener(this.#state);
  }
}

/** As many as undo may keep. */
function newest(states: readonly State[]): State[] {
  let bytes = 0;
  const lastDropped = states.findLastIndex(
    ({ problem }) => (bytes += problem.cells.byteLength) > MOST_UNDO_BYTES,
  );
  return states.slice(lastDropped + 1).slice(-MOST_UNDO_STEPS);
}
