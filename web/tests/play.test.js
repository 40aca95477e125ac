import assert from "node:assert/strict";

import { shell } from "./browser.js";
import { PHONE, ROOM, visit, visitInBoth } from "./suite.js";

const [FLOOR, WALL, FIRST_LAYER] = ["#e9ecf1", "#262f42", "#fff3a8"];

visitInBoth("it opens solved, in the colours of the command's picture", async (user) => {
  const route = await user.agreesWithCommand();
  assert.equal(shell("dashgrid solve", { input: await user.copy("case") }), `${route.moves}\n`);
  assert.equal(await user.colourOf([1, 5]), WALL);
  const svg = String(await user.save("SVG"));
  assert.ok([WALL, FIRST_LAYER].every((colour) => svg.includes(colour)));
  assert.equal((await user.save("PNG")).toString("latin1", 1, 4), "PNG");
});

visitInBoth(
  "drags draw, erase and move the ends, and each is one step of undo",
  async (user, page) => {
    await user.paste(ROOM);
    await user.drag([1, 3], [5, 3]);
    assert.match(await user.result(), /^No route/);
    await user.agreesWithCommand();
    await user.drag([4, 3], [5, 3]);
    await user.drag([5, 6], [1, 5]);
    await user.drag([1, 1], [2, 2]);
    assert.equal(
      await user.copy("case"),
      "5 6 2\n..#...\n..#...\n..#...\n......\n......\n2 2 1 5\n",
    );
    assert.equal((await user.agreesWithCommand()).moves, 5);

    await user.field("Erase").check();
    await user.drag([1, 2], [1, 4]);
    assert.equal((await user.rows())[0], "......");
    for (let step = 0; step < 5; step++) await user.click("Undo");
    assert.equal(await user.copy("case"), ROOM);
    await page.keyboard.press("Control+Shift+Z");
    assert.deepEqual(await user.rows(), Array(5).fill("..#..."));
  },
);

visit("every way of moving agrees with the command", async (user) => {
  const costs = new Set();
  const compare = async () => costs.add((await user.agreesWithCommand()).cost);
  await user.paste("S...#...\n.##.#...\n...#....\n.#......\n.#..##.G\n");
  await user.type("Longest move, k", 1);
  for (const diagonals of ["None", "Only clear of walls", "May cut a corner"]) {
    await user.choose("Diagonals", diagonals);
    await compare();
  }
  await user.choose("Diagonals", "May pass between walls");
  await user.field("Priced turns").check();
  await user.type("Price of a turn, in cells", 0.75);
  await compare();
  await user.choose("Start facing", "Up-left");
  await user.choose("Arrive facing", "Left");
  await compare();
  await user.choose("Diagonals", "None");
  await compare();
  assert.equal(costs.size, 6);
  assert.match(await user.copy("command"), /-k 1 --turn-cost 0.75 --arrive left <</);
});

visit(
  "it resizes, generates every family, and refuses a grid past its limit",
  async (user, page) => {
    await user.type("Rows", 5);
    await user.type("Columns", 7);
    assert.equal(
      await user.copy("case"),
      "5 7 4\n....#..\n....#..\n....#..\n....#..\n#.###..\n2 2 2 7\n",
    );
    const families = await page.locator("#family option").allInnerTexts();
    assert.equal(families.length, 7);
    for (const family of families) {
      await user.choose("Kind of grid", family);
      await user.click("Generate");
      await user.agreesWithCommand();
    }
    assert.equal(await user.copy("case"), shell("dashgrid gen spiral --rows 5 --cols 7 -k 4"));
    await user.type("Rows", 1e6);
    await user.sees("#notice", "limit is 4,194,304 cells");
    assert.deepEqual(await user.size(), [5, 7]);
  },
);

visit("the layers step and play, and do not wrap round", async (user, page) => {
  await user.paste(ROOM);
  await user.sees("#step-text", "Layer 5 of 5");
  await page.getByRole("button", { name: "Next step" }).click({ force: true });
  assert.equal(await user.text("#step-text"), "Layer 5 of 5");
  await user.field("Step shown").fill("0");
  await user.sees("#step-text", "Layer 0 of 5");
  assert.equal(await user.colourOf([1, 3]), FLOOR);
  await user.click("Next step");
  assert.equal(await user.colourOf([1, 3]), "#cdebaa");
  assert.equal(await user.colourOf([1, 4]), FLOOR);
  await user.click("Play the steps");
  await user.sees("#step-text", "Layer 5 of 5");
  await page.mouse.move(...(await user.centreOf([2, 4])));
  await user.sees("#readout", "Row 2, column 4: 3 moves");
});

visitInBoth("the keyboard alone edits the grid", async (user, page) => {
  await user.paste(ROOM);
  await page.locator("#board").focus();
  const keys = "Shift+ArrowUp Shift+ArrowLeft ArrowRight Space ArrowDown s ArrowDown g";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await user.sees("#spoken", "Row 3, column 2: goal");
  assert.equal(await user.copy("case"), "5 6 2\n.#....\n......\n......\n......\n......\n2 2 3 2\n");
});

visit("the wheel zooms about the pointer, and a drag pans", async (user, page) => {
  await user.paste(shell("dashgrid gen open --rows 40 --cols 40"));
  const [x, y] = await user.centreOf([10, 30]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -600);
  await page.locator("#zoom-fit:enabled").waitFor();
  await page.mouse.move(x + 15, y + 15);
  await user.sees("#readout", "Row 10, column 30:");
  await user.field("Pan").check();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 200, y + 100);
  await page.mouse.up();
  await page.mouse.move(x - 199, y + 100);
  await user.sees("#readout", "Row 10, column 30:");
});

visit(
  "on a phone a finger draws, two zoom, and nothing overflows",
  async (user, page) => {
    const device = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const points = await Promise.all(cells.map((cell) => user.centreOf(cell)));
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await user.paste(ROOM);
    await touch("touchStart", [2, 2]);
    await touch("touchMove", [2, 5]);
    await touch("touchEnd");
    await touch("touchStart", [4, 3]);
    await touch("touchStart", [4, 3], [4, 4]);
    await touch("touchMove", [4, 1], [4, 6]);
    await touch("touchEnd");
    await page.locator("#zoom-fit:enabled").waitFor();
    assert.deepEqual(await user.rows(), ["......", ".####.", "......", "......", "......"]);
    await user.unfold("Terrain");
    assert.equal(await width(), 320);
    await user.click("Learn");
    await user.sees("#headline", "The mistake shows");
    assert.equal(await width(), 320);
  },
  { ...PHONE, viewport: { width: 320, height: 640 } },
);

visit(
  "at 360 px a tap beside an end draws, the hint is whole, and the slider is wide",
  async (user, page) => {
    await page.touchscreen.tap(...(await user.centreOf([2, 3])));
    await page.touchscreen.tap(...(await user.centreOf([2, 15])));
    assert.equal((await user.rows())[1], "..#.#..###..#.#..");

    await user.paste(shell("dashgrid gen snake --rows 200 --cols 200 -k 1"));
    await user.sees("#step-text", /of \d\d,\d\d\d/);
    const box = (id) => page.locator(id).boundingBox();
    const [hint, room, slider] = await Promise.all(["#advice", ".hints", "#step"].map(box));
    assert.ok(hint.x >= 0 && hint.x + hint.width <= 360 && hint.height <= room.height);
    assert.ok(slider.width > 300, `${slider.width} px`);
  },
  PHONE,
);

visit("without the clipboard, the text is shown", async (user, page) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await user.paste(ROOM);
  await user.share("case");
  await page.getByRole("dialog", { name: "Copy this text" }).waitFor();
  assert.equal(await page.locator("#copy-text").inputValue(), ROOM);
});

visitInBoth("a number is taken as it was meant, or refused", async (user) => {
  const K = "Longest move, k";
  await user.field(K).click();
  for (const key of ["End", "Backspace", "0", "Enter"]) await user.page.keyboard.press(key);
  await user.sees("#notice", "Could not set k: expected a whole number from 1, found “0”");
  assert.equal(await user.field(K).inputValue(), "4");

  const PRICE = "Price of a turn, in cells";
  await user.field("Priced turns").check();
  await user.field(PRICE).clear();
  await user.field(PRICE).pressSequentially("1,5\n");
  for (const [text, cause] of [
    ["1,500", "two ways"],
    ["-1", "from 0"],
    ["0.0000004", "six decimals"],
  ]) {
    await user.type(PRICE, text);
    await user.sees("#notice", cause);
  }
  assert.match(await user.copy("command"), /-k 4 --turn-cost 1.5 </);
  await user.type(PRICE, "0.0004");
  assert.match(await user.copy("command"), /--turn-cost 0.0004 </);
});

visit("the price and the headings outlast a change of rule or of diagonals", async (user) => {
  await user.choose("Diagonals", "Only clear of walls");
  await user.field("Priced turns").check();
  await user.type("Price of a turn, in cells", 7);
  await user.choose("Start facing", "Up-left");
  await user.choose("Arrive facing", "Down");
  await user.field("Fewest moves").check();
  await user.choose("Diagonals", "None");
  assert.match(await user.copy("command"), /-k 4 <</);
  await user.choose("Diagonals", "Only clear of walls");
  await user.field("Priced turns").check();
  assert.match(await user.copy("command"), /--turn-cost 7 --facing up-left --arrive down </);
});

visit("the cost has its unit, and shows what turning adds", async (user) => {
  await user.paste(ROOM);
  await user.field("Priced turns").check();
  await user.choose("Start facing", "Left");
  assert.equal(
    await user.result(),
    "Cost 13 cells: Distance 9 cells + 4 for turning · 5 moves · 1 turn",
  );
});

visit("an edit shows the route again, whatever layer was shown", async (user) => {
  await user.paste(ROOM);
  await user.result();
  await user.field("Step shown").fill("1");
  await user.drag([3, 3]);
  await user.sees("#step-text", "Layer 5 of 5");
  assert.notEqual(await user.colourOf([5, 5]), FLOOR);
});

visit("a smaller size says what it loses, and undo brings that back", async (user) => {
  const before = await user.copy("case");
  await user.type("Columns", 5);
  await user.sees("#notice", /loses 34 drawn cells and the place of G. Undo/);
  await user.click("Undo");
  assert.equal(await user.copy("case"), before);
});

visit("Generate leaves a refused size in sight", async (user, page) => {
  await user.field("Rows").fill("9999999");
  await user.click("Generate");
  await page.locator("#undo:enabled").waitFor();
  assert.match(await user.text("#notice"), /too large for this page/);
  assert.ok(await page.locator("#notice").isVisible());
});

visit("a double click on a menu item does not reach the grid", async (user, page) => {
  await page.setViewportSize({ width: 800, height: 800 });
  await user.click("Share");
  await page.getByRole("button", { name: "Save the picture as SVG" }).dblclick();
  assert.ok(await page.locator("#undo").isDisabled());
});

visit("a spare start or goal can be removed, but not the last", async (user, page) => {
  await user.paste("S..G\n.S..\nG..G\n");
  await user.field("Erase").check();
  for (const cell of [
    [3, 1],
    [2, 2],
    [1, 1],
  ])
    await user.drag(cell);
  await page.locator("#board").focus();
  for (const key of ["Shift+ArrowUp", "Shift+ArrowRight", "Delete"]) await page.keyboard.press(key);
  assert.match(await user.copy("command"), /- --from 1,1 --to 3,4 -k/);
});

visit("the keyboard's cursor stays in sight", async (user, page) => {
  await user.paste(shell("dashgrid gen open --rows 40 --cols 40"));
  await page.locator("#board").focus();
  for (const key of ["Shift+ArrowUp", "Shift+ArrowLeft", "+", "+", "+"])
    await page.keyboard.press(key);
  await page.locator("#board").hover();
  assert.match(await user.text("#readout"), /^Row \d, column \d:/);

  await page.setViewportSize({ width: 500, height: 500 });
  await page.evaluate(() => scrollTo(0, 5000));
  await page.keyboard.press("ArrowDown");
  assert.ok((await page.locator("#board").boundingBox()).y > -1);
});
