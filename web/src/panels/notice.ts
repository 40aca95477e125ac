/** The one place where the page reports on what was asked of it, and a guard for what overlays it. */

import { button, element, setText } from "../dom";
import { causeOf } from "../words";

const BRIEF_MS = 4000;
const DOUBLE_CLICK = { ms: 500, pixels: 6 };
let attemptsUnderWay = 0;
let timer: number | undefined;

/** A `brief` notice leaves by itself. The others wait for a press on the page. */
export function notify(text: string, kind: "brief" | "note" | "error" = "brief"): void {
  clearTimeout(timer);
  element("notice").dataset["kind"] = kind;
  element("notice").hidden = false;
  setText("notice-text", text);
  if (kind === "brief") timer = setTimeout(() => (element("notice").hidden = true), BRIEF_MS);
}

export function closeNotice(): void {
  element("notice").hidden = true;
  setText("notice-text", "");
}

/** Runs `action`. If it fails, says "Could not `what`" and why. */
export function attempt(what: string, action: () => Promise<void> | void): void {
  const run = async (): Promise<void> => {
    document.body.classList.toggle("working", ++attemptsUnderWay > 0);
    try {
      await action();
    } catch (error) {
      notify(`Could not ${what}: ${causeOf(error)}`, "error");
    }
    document.body.classList.toggle("working", --attemptsUnderWay > 0);
  };
  void run();
}

export function setUpNotice(): void {
  button("notice-close").addEventListener("click", closeNotice);
  addEventListener("pointerdown", ({ target }) => {
    // Gone before its button's click, it would let that click through.
    if (target instanceof Node && !element("notice").contains(target)) closeNotice();
  });
  addEventListener("keydown", ({ key, target }) => {
    const isElsewhere = target instanceof Node && !element("notice").contains(target);
    if (key === "Escape" || (key === "Enter" && isElsewhere)) closeNotice();
  });
  swallowSecondClicks();
}

/** The first click of two closes a menu or a dialog. The second is not meant for what lay under it. */
function swallowSecondClicks(): void {
  let first: MouseEvent | undefined;
  const guard = (event: MouseEvent): void => {
    if (event.target instanceof Element && event.target.closest("[popover], dialog, #notice")) {
      if (event.type === "click") first = event;
    } else if (
      first &&
      event.timeStamp - first.timeStamp < DOUBLE_CLICK.ms &&
      Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_CLICK.pixels
    ) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["pointerdown", "click"] as const) addEventListener(type, guard, true);
}
