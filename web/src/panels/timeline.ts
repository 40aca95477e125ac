/** Steps and plays through the layers, or through the rays of a lesson. */

import type { App } from "../app";
import { button, element, input, setText } from "../dom";
import { seeksLeastCost } from "../state/problem";
import { count, inUnits } from "../words";

/** Few steps play at a pace to follow, and many in about this time. */
const SLOWEST_STEP_MS = 600;
const LONGEST_PLAY_MS = 8000;

export function setUpTimeline({ store, answers }: App): void {
  const [slider, play] = [input("step"), button("play")];
  const shown = (): number => Math.min(store.state.step ?? Infinity, answers.lastStep);
  let frame: number | undefined;

  const show = (step: number): void => {
    const next = step >= answers.lastStep ? null : Math.max(step, 0);
    if (next !== store.state.step) store.view({ step: next });
  };

  const stop = (): void => {
    if (frame !== undefined) cancelAnimationFrame(frame);
    frame = undefined;
    play.ariaPressed = "false";
  };

  const start = (): void => {
    const [first, began] = [shown() < answers.lastStep ? shown() : 0, performance.now()];
    const advance = (): void => {
      const stepMs = Math.min(SLOWEST_STEP_MS, LONGEST_PLAY_MS / answers.lastStep);
      show(first + Math.floor((performance.now() - began) / stepMs));
      if (store.state.step === null) stop();
      else frame = requestAnimationFrame(advance);
    };
    play.ariaPressed = "true";
    advance();
  };

  const jumpTo = (step: number): void => {
    stop();
    show(step);
  };
  button("step-back").addEventListener("click", () => {
    jumpTo(shown() - 1);
  });
  button("step-forward").addEventListener("click", () => {
    jumpTo(shown() + 1);
  });
  slider.addEventListener("input", () => {
    jumpTo(slider.valueAsNumber);
  });
  play.addEventListener("click", () => {
    (frame === undefined ? start : stop)();
  });

  const render = (): void => {
    if (store.state.step === null) stop();
    slider.max = String(answers.lastStep);
    slider.valueAsNumber = shown();
    button("step-back").ariaDisabled = String(shown() === 0);
    button("step-forward").ariaDisabled = String(shown() === answers.lastStep);
    slider.ariaValueText = inWords(shown());
    setText("step-text", slider.ariaValueText);
    // Room for the longest text, so that the slider keeps its length under a drag.
    element("step-text").style.minWidth = `${String(10 + 2 * count(answers.lastStep).length)}ch`;
  };

  const inWords = (step: number): string => {
    const [{ problem, lesson }, last] = [store.state, answers.lastStep];
    if (lesson?.stepsBy === "ray") {
      const more = answers.newest?.comparison?.hasMoreRays ? "+" : "";
      return step === last ? "The end" : `Ray ${count(step)} of ${count(last - 1)}${more}`;
    }
    return seeksLeastCost(problem)
      ? `Up to ${inUnits(step, problem)}`
      : `Layer ${count(step)} of ${count(last)}`;
  };

  let rendered: number | null | undefined;
  store.follow(({ step }) => {
    if (step !== rendered) render();
    rendered = step;
  });
  answers.follow(render);
}
