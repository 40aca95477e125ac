/** The two boards, and the tools that act on them. The second shows only in a lesson. */

import type { App } from "../app";
import { Board } from "../board/board";
import type { Tool } from "../board/gestures";
import { listenToKeyboard } from "../board/keyboard";
import { listenToPointer } from "../board/pointer";
import type { Scene } from "../board/scene";
import { button, byId, element, input, isInDialog, isTyping, setText } from "../dom";
import { HEADINGS, isSameSize, seeksLeastCost } from "../state/problem";
import { EVERY_EXIT, SOLID, weightRange } from "../state/terrain";
import { weightInWords } from "../words";

const ZOOM_STEP = 1.6;

export function setUpBoards(app: App): void {
  const { store, answers } = app;
  const brush = (): DOMStringMap => {
    const chosen = element("brushes").querySelector<HTMLElement>(":checked");
    return (store.state.lesson ? undefined : chosen?.dataset) ?? {};
  };
  const tool = (): Tool => {
    const mode =
      (["pan", "erase"] as const).find((name) => input(`tool-${name}`).checked) ?? "draw";
    const { weight, exit } = brush();
    const exits = exit ? 1 << HEADINGS.findIndex((heading) => heading === exit) : EVERY_EXIT;
    return { mode, paint: (weight ?? exit) ? { weight: Number(weight ?? 1), exits } : SOLID };
  };
  const advise = (): void => {
    const { starts, goals } = store.state.problem;
    const does = { draw: `draw ${brush()["words"] ?? "walls"}`, erase: "erase", pan: "pan" };
    const first =
      starts.length + goals.length > 2 ? "Erase removes a spare S or G" : "Drag S or G to move it";
    setText("advice", `${first}. Drag elsewhere to ${does[tool().mode]}.`);
  };
  element("tools").addEventListener("change", advise);
  element("brushes").addEventListener("input", () => {
    input("tool-draw").checked = true;
    advise();
  });

  const setUp = (id: string, run: "wrong" | "right"): Board => {
    const board = new Board(byId(id, HTMLCanvasElement), store, () => sceneOf(app, run));
    answers.follow(board.redraw);
    listenToPointer(board, store, tool);
    listenToKeyboard(board, store, answers, tool);
    return board;
  };
  const board = setUp("board", "wrong");
  setUp("right-board", "right");
  let shownRay: unknown;
  answers.follow(({ progress }) => {
    const ray = progress?.wrong.ray;
    if (ray && ray !== shownRay) board.reveal(ray.from);
    shownRay = ray;
  });

  const zoomBy = (factor: number) => (): void => {
    store.view({ zoom: board.camera.moved(factor) });
  };
  const actions = {
    undo: store.undo.bind(store),
    redo: store.redo.bind(store),
    "zoom-in": zoomBy(ZOOM_STEP),
    "zoom-out": zoomBy(1 / ZOOM_STEP),
    "zoom-fit": zoomBy(0),
  };
  for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
  addEventListener("keydown", (event) => {
    const name = isTyping(event) || isInDialog(event) ? undefined : shortcut(event);
    if (!name) return;
    event.preventDefault();
    actions[name]();
  });
  store.follow(({ problem, zoom }) => {
    advise();
    const range = weightRange(problem);
    element("weight-key").hidden = !range;
    setText("lightest", weightInWords(range?.[0] ?? 1));
    setText("heaviest", weightInWords(range?.[1] ?? 1));
    button("undo").disabled = !store.canUndo;
    button("redo").disabled = !store.canRedo;
    button("zoom-out").disabled = button("zoom-fit").disabled = !zoom;
  });
}

type Shortcut = "undo" | "redo" | "zoom-in" | "zoom-out" | "zoom-fit";

function shortcut({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): Shortcut | undefined {
  const keys: Partial<Record<string, Shortcut>> =
    ctrlKey || metaKey
      ? { z: shiftKey ? "redo" : "undo", y: "redo" }
      : { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "0": "zoom-fit" };
  return keys[key.toLowerCase()];
}

/** The terrain and the ends are the newest. The numbers and the route may be an answer behind. */
function sceneOf({ store, answers, catalogue }: App, run: "wrong" | "right"): Scene {
  const [{ problem, lesson, step }, { newest }] = [store.state, answers];
  const fits = newest?.lesson === lesson && isSameSize(newest.problem, problem);
  const { solution, comparison, progress } = fits ? newest : {};
  const shownLayer = lesson?.stepsBy === "ray" ? Infinity : (step ?? Infinity);
  if (!comparison || !progress) {
    const route = solution?.route && solution.route.cost <= shownLayer ? solution.route : undefined;
    return {
      problem,
      numbers: solution?.field.numbers,
      quantity: seeksLeastCost(problem) ? "cost" : "moves",
      highest: Math.ceil(solution?.field.highest ?? 0),
      shownLayer,
      route,
      smooth: route && solution?.smooth.value,
      flow: solution?.flow.value,
    };
  }
  const mistake = catalogue.mistakes.find(({ name }) => name === lesson?.mistake);
  const effort = lesson?.stepsBy === "ray" ? mistake?.effort : null;
  const [shown, { ray }] = [effort ? ("efforts" as const) : ("layers" as const), progress[run]];
  return {
    problem,
    numbers: progress[run][shown].numbers,
    quantity: effort ?? "moves",
    highest: Math.max(comparison.wrong[shown].highest, comparison.right[shown].highest),
    shownLayer,
    ray,
    ...(run === "wrong" && { misread: comparison.misread }),
    ...(run === "wrong" && progress === comparison && { firstWrong: comparison.firstWrong }),
  };
}
