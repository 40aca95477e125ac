// Prints the figures in docs/page.md: the page's size, and its pace while a drag goes on.

import { setTimeout } from "node:timers/promises";

import { shell, startBrowser } from "./browser.js";
import { gzippedSize } from "./size.js";

const DRAG_MS = 1000;
const MOVES_A_SECOND = 100;
const RUNS = 3;
const CASES = [
  { family: "rooms", k: "inf", drags: "start" },
  { family: "random", k: 4, drags: "start" },
  { family: "random", k: 4, drags: "goal" },
  { family: "random", k: 4, drags: "walls" },
  { family: "maze", k: 4, drags: "start" },
  { family: "random", k: 4, drags: "start", isPriced: true },
  { family: "random", k: 4, drags: "mud" },
];

/** Circles with the button held, and counts the frames drawn and the answers in a second. */
async function pace(page, [x, y]) {
  const counts = () => page.evaluate(() => ({ ...globalThis.counts, now: performance.now() }));
  const [before, moves] = [await counts(), []];
  // A mouse reports at its own rate, and does not wait for the page.
  const mouse = setInterval(() => {
    const angle = performance.now() / 150;
    moves.push(page.mouse.move(x + 200 * Math.cos(angle), y + 200 * Math.sin(angle)));
  }, 1000 / MOVES_A_SECOND);
  await setTimeout(DRAG_MS);
  const after = await counts();
  clearInterval(mouse);
  await Promise.all(moves);
  const seconds = (after.now - before.now) / 1000;
  return ["frames", "answers"].map((key) => Math.round((after[key] - before[key]) / seconds));
}

function countFramesAndAnswers() {
  const counts = (globalThis.counts = { frames: 0, answers: 0 });
  const spy = (prototype, method, count, isCounted = () => true) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      if (isCounted(...args)) counts[count]++;
      return original.apply(this, args);
    };
  };
  spy(CanvasRenderingContext2D.prototype, "clearRect", "frames");
  // The page asks again only when it has its answer.
  spy(Worker.prototype, "postMessage", "answers", ({ name }) => name === "solve");
}

console.log(`${Math.round(gzippedSize() / 1000)} kB gzipped`);
const browser = await startBrowser();
for (const { family, k, drags, isPriced } of CASES) {
  const user = await browser.open();
  const buffer = Buffer.from(shell(`dashgrid gen ${family} --rows 1000 --cols 1000 -k 1`));
  await user.pick({ name: "map.txt", mimeType: "text/plain", buffer });
  await user.sees("#notice", "Opened");
  await user.type("Longest move, k", k === "inf" ? "" : k);
  if (isPriced) await user.field("Priced turns").check();
  if (drags === "mud") await user.unfold("Terrain").then(() => user.field("Mud 5").check());
  await user.result();

  const { page } = user;
  await page.evaluate(countFramesAndAnswers);
  const middle = await user.centreOf([500, 500]);
  const cell = { start: [1, 1], goal: [1000, 1000] }[drags] ?? [500, 500];
  await page.mouse.move(...(await user.centreOf(cell)));
  await page.mouse.down();
  const runs = [];
  while (runs.length < RUNS) runs.push(await pace(page, middle));
  const [frames, answers] = runs.sort((a, b) => a[0] - b[0])[RUNS >> 1];
  const name = `${family}, k = ${k}${isPriced ? ", priced turns" : ""}, dragging ${drags}`;
  console.log(`${name}: ${frames} frames and ${answers} answers a second`);
  await user.leave();
}
await browser.close();
