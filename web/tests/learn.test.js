import assert from "node:assert/strict";

import { shell } from "./browser.js";
import { visit, visitInBoth } from "./suite.js";

async function learn(user) {
  await user.click("Learn");
  await user.sees("#headline", "The mistake shows");
}

visit("every pitfall shows on its counterexample", async (user, page) => {
  await learn(user);
  const options = page.locator("#mistake option");
  const names = await options.evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(names.slice(0, 3), ["stops-at-visited", "start-is-goal", "rescans"]);
  for (const name of names) {
    await user.field("Pitfall").selectOption(name);
    const right = shell("dashgrid solve", { input: await user.copy("case") }).trim();
    const result = await user.result();
    const figures = await page.locator("figcaption b").allInnerTexts();
    const [wrong, mended] = figures.map((text) =>
      Number(/-?[\d,]+/.exec(text)[0].replaceAll(",", "")),
    );
    if (["rescans", "marks-on-pop", "idles-off-the-grid", "rays-ignore-k"].includes(name)) {
      assert.match(result, /× the work/);
      assert.ok(wrong > 2 * mended, name);
    } else {
      assert.match(result, /^The mistake shows: .*(row \d|Every ray is right)/i, name);
      assert.equal(mended, Number(right), name);
      assert.notEqual(wrong, mended, name);
    }
  }
});

visit("an edit shows whether the mistake still shows", async (user) => {
  await learn(user);
  await user.drag([2, 3], [2, 2]);
  assert.match(await user.result(), /^Right only by luck/);
  await user.drag([1, 2]);
  assert.match(await user.result(), /^The mistake hides/);
  await user.click("Counterexample");
  await user.sees("#headline", "The mistake shows");
});

visit("each tab keeps its grid, through a reload too", async (user, page) => {
  await user.drag([1, 1], [1, 3]);
  const drawn = await user.copy("case");
  await learn(user);
  await page.waitForURL(await user.copy("link"));
  await page.reload();
  await user.sees("#headline", "The mistake shows");
  await user.click("Use Play’s grid");
  await page.waitForFunction(() => document.getElementById("rows").value === "11");
  assert.equal(await user.copy("case"), drawn);
  await user.click("Play");
  await user.sees("#headline", "moves");
  assert.equal(await user.copy("case"), drawn);
});

visitInBoth("a student steps to the ray that stops too soon, and is told why", async (user) => {
  await learn(user);
  const cause =
    "The ray right from row 2, column 1 stops at row 2, column 2, which is in the layer being built.";
  assert.equal(
    await user.result(),
    `The mistake shows: ${cause} So row 2, column 3 (×) gets 3 moves, though it takes 2.`,
  );
  await user.click("First ray that differs");
  await user.sees("#step-text", "Ray 9 of 20");
  await user.sees("#wrong-ray", `${cause} It queues nothing. It misses row 2, column 3.`);
  await user.sees("#right-ray", "runs 2 cells and ends there. It queues 1 cell.");
  assert.equal(await user.readout([2, 3]), "goal, not reached");
  await user.click("Previous step");
  await user.result();
  assert.equal(await user.text("#wrong-ray"), await user.text("#right-ray"));
});

visit(
  "the ray behind the wrong cell is offered, where a harmless one differs first",
  async (user) => {
    await learn(user);
    await user.paste("4 5 2\n.....\n.....\n....#\n.....\n1 1 4 5\n");
    await user.result();
    await user.click("First ray that differs");
    await user.result();
    assert.doesNotMatch(await user.text("#wrong-ray"), /misses/);
    await user.click("The ray behind the ×");
    await user.sees("#wrong-ray", "It misses");
  },
);

visit("it counts the orders that a grid catches, and any can be picked", async (user, page) => {
  await learn(user);
  await user.sees("#caught", "catches 12 of the 24 orders");
  await user.choose("Order of directions", "Down, right, left, up: passes");
  assert.match(await user.result(), /^The mistake hides: With the directions in this order/);
  await user.drag([1, 2]);
  await user.sees("#caught", "catches none of the 24");
  assert.equal(await page.locator("#order option", { hasText: "passes" }).count(), 24);
});

visit("a slow mistake shows each cell's work, and how the total grows", async (user, page) => {
  await learn(user);
  await user.field("Pitfall").selectOption("marks-on-pop");
  // The best routes to a cell of an open grid are a binomial coefficient.
  assert.equal(await user.readout([4, 4]), "queued 20 times");
  await user.field("Pitfall").selectOption("rescans");
  await user.paste("1 9 9\n.........\n1 1 1 9\n");
  assert.equal(await user.readout([1, 5]), "scanned 8 times");
  await user.sees("#survey[aria-busy=false] #growth-rows", "16×144");
  const rows = (await page.locator("#growth-rows tr").allInnerTexts()).map((row) =>
    row.split("\t"),
  );
  // With k past the sides, each of r×c cells scans the rest of its row and its column.
  assert.deepEqual(rows[0].slice(0, 3), ["1×9", "9", "72"]);
  assert.deepEqual(rows[5].slice(0, 3), ["16×144", "144", (16 * 144 * 158).toLocaleString("en")]);
  await user.type("Longest move, k", 1);
  await user.field("Pitfall").selectOption("marks-on-pop");
  assert.match(await user.result(), /^Too small to show it/);
});

visit("k is off by one either way, and swapped ends are named", async (user) => {
  await learn(user);
  await user.field("Pitfall").selectOption("k-off-by-one");
  await user.sees("#wrong-figure", "prints -1");
  await user.choose("Its form", "Up to k + 1 cells");
  await user.sees("#wrong-figure", "prints 1");
  await user.field("Pitfall").selectOption("swapped-coordinates");
  assert.match(
    await user.result(),
    /takes row 3, column 1 for the start and row 1, column 1 for the goal/,
  );
});

visit("the sentence names what the faulty ray does", async (user) => {
  await learn(user);
  for (const [name, deed] of [
    ["jumps-walls", "runs 2 cells, passes over a wall and"],
    ["exactly-k", "leaves a new cell out of the queue"],
    ["k-off-by-one", "runs no cell, though k is 1"],
    ["depth-first", "in layer 1, marks a cell before a shorter way does"],
  ]) {
    await user.field("Pitfall").selectOption(name);
    await user.sees("#detail", deed);
  }
});

visit("another pitfall keeps the user's grid, and offers its counterexample", async (user) => {
  await learn(user);
  await user.drag([1, 2]);
  const drawn = await user.copy("case");
  await user.field("Pitfall").selectOption("jumps-walls");
  assert.equal(await user.copy("case"), drawn);
  await user.click("Counterexample");
  assert.equal(await user.copy("case"), "1 3 2\n.#.\n1 1 1 3\n");
});

visit("undo stays on its tab", async (user, page) => {
  await user.drag([1, 1]);
  await learn(user);
  assert.ok(await page.locator("#undo").isDisabled());
  await user.drag([1, 2]);
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+Z");
  assert.match(await user.result(), /^The mistake shows/);
  await user.click("Play");
  assert.match((await user.rows())[0], /^#/);
  await user.click("Undo");
  assert.match((await user.rows())[0], /^\./);
});
