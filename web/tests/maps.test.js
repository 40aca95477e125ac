import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";

import { WEB, shell } from "./browser.js";
import { ROOM, file, folder, visit, visitInBoth } from "./suite.js";

const HOOK = ["...", "##.", "..."];
const PGM = "P2 3 3 255 254 254 254 0 205 254 254 254 254";
const YAML = `image: hook.pgm
resolution: 0.05
origin: [-1.5, 2, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`;

visitInBoth("each format opens, and its command gives the same route", async (user) => {
  const npy = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3), }".padEnd(117) + "\n";
  const maps = {
    "case.txt": `3 3 2\r\n1 1 3 1\r\n...\r\n@@.\r\n...\r\n`,
    "utf-16.txt": Buffer.from("\ufeffS..\n##.\nG..\n", "utf16le"),
    "hook.csv": "0,0,0\n1,1,0\n0,0,0\n",
    "hook.map": `type octile\nheight 3\nwidth 3\nmap\n...\nTT.\n...\n`,
    "hook.npy": Buffer.from(`\x93NUMPY\x01\x00\x76\x00${npy}\0\0\0\x01\x01\0\0\0\0`, "latin1"),
    "hook.pbm": "P1 3 3 0 0 0 1 1 0 0 0 0",
    "-it's <b>bold & $HOME.txt": HOOK.join("\n"),
  };
  for (const [name, content] of Object.entries(maps)) {
    await user.pick(file(name, content));
    await user.sees("#notice", `Opened ${name}`);
    assert.deepEqual(await user.rows(), HOOK, name);
    assert.equal((await user.agreesWithCommand(folder)).length, 6, name);
  }
});

visit("PNG and JPEG images open", async (user, page) => {
  for (const type of ["png", "jpeg"]) {
    const url = await page.evaluate((type) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 24, height: 16 });
      canvas.getContext("2d").fillStyle = "white";
      canvas.getContext("2d").fillRect(0, 0, 24, 8);
      canvas.getContext("2d").fillStyle = "black";
      canvas.getContext("2d").fillRect(0, 8, 24, 8);
      return canvas.toDataURL(`image/${type}`);
    }, type);
    await user.pick(file(`half.${type}`, Buffer.from(url.split(",")[1], "base64")));
    await user.sees("#notice", `Opened half.${type} (image, 16×24)`);
    assert.equal((await user.agreesWithCommand(folder)).length, 30);
    await user.pick(file(`cut.${type}`, Buffer.from(url.split(",")[1], "base64").subarray(0, -20)));
    await user.sees("#open-error", /^cut\..*(cut short|cannot decode)/);
  }
});

visit("a ROS map is its YAML and image together, and answers in metres", async (user) => {
  const [image, yaml] = [file("hook.pgm", PGM), file("hook.yaml", YAML)];
  await user.pick(yaml);
  await user.sees("#open-error", /hook\.pgm.*together with the YAML/);
  await user.pick(image);
  await user.sees("#notice", "Opened hook.yaml and hook.pgm (ROS map");
  await user.pick([image, yaml]);
  await user.sees("#notice", "Opened hook.pgm and hook.yaml (ROS map");
  await user.field("Priced turns").check();
  const route = await user.agreesWithCommand(folder);
  assert.deepEqual([route.coords, route.cost], ["metres", 0.5]);
  assert.match(await user.result(), /0\.3 m/);

  await user.drag([2, 2]);
  assert.match(shell(await user.copy("command")), /^cost 8, 3 moves/);
});

visit("a bad file leaves the grid alone, and a legend mends it", async (user) => {
  const before = await user.copy("case");
  await user.pick(file("dungeon.txt", "@..\n|-.\n>..\n"));
  await user.sees("#open-error", /^dungeon.txt.*“Walls”/);
  assert.doesNotMatch(await user.text("#open-error"), /--/);
  await user.click("Cancel");
  assert.equal(await user.copy("case"), before);

  await user.click("Open a map");
  await user.unfold("Say how to read it");
  await user.type("Walls", "|-");
  await user.type("Starts", "@");
  await user.type("Goals", ">");
  await user.click("Open");
  await user.sees("#notice", "Opened dungeon.txt");
  assert.deepEqual(await user.rows(), HOOK);
  await user.agreesWithCommand(folder);
});

visit(
  "what could mean two things is refused, and the control that it names settles it",
  async (user) => {
    await user.click("Open a map");
    await user.unfold("Say how to read it");
    for (const [name, content, label, value] of [
      ["titled.txt", `Soxo.\n${".....\n".repeat(2)}`, "Rows to skip", 1],
      ["pale.pgm", "P2 3 3 255 255 255 255 180 180 255 255 255 255", "Threshold", 200],
    ]) {
      await user.pick(file(name, content));
      await user.sees("#open-error", `under “${label}”`);
      await user.type(label, value);
      await user.click("Open");
      await user.sees("#notice", `Opened ${name}`);
      await user.agreesWithCommand(folder);
      await user.click("Open a map");
      await user.click("Clear the options");
    }
  },
);

visit("a legend is in plain sight, or does not apply", async (user, page) => {
  await user.click("Open a map");
  await user.unfold("Say how to read it");
  await user.field("Swap open cells and walls").check();
  await user.pick(file("first.csv", "1,1,0\n"));
  await user.sees("#notice", "Opened first.csv");
  await user.click("Open a map");
  assert.ok(await user.field("Swap open cells and walls").isVisible());
  assert.ok(await page.getByText("1 in force").isVisible());
  await user.click("Cancel");
  await user.drop("second.csv", "0,0,1\n");
  assert.deepEqual(await user.rows(), ["..#"]);
});

visit("a map keeps the settings, and a contest case says which it changes", async (user) => {
  await user.field("Priced turns").check();
  await user.drop("hook.txt", HOOK.join("\n"));
  assert.match(await user.copy("command"), /-k 4 --turn-cost 2\n/);
  await user.drop("case.txt", ROOM);
  await user.sees("#notice", "Its k is 2. The contest has no priced turns");
});

visit("a file's name in an error stays as it is", async (user) => {
  await user.pick(file("--wall --invert.txt", "ab\nba\n"));
  await user.sees("#open-error", /^--wall --invert\.txt/);
});

visit(
  "the command runs for an image that is pasted, or that lies elsewhere",
  async (user, page) => {
    await copyImage(page);
    await page.keyboard.press("Control+V");
    await user.sees("#notice", "(image, 2×5)");
    assert.equal((await user.agreesWithCommand(folder)).length, 5);

    await user.pick([
      file("far.yaml", YAML.replace("hook", "/home/robot/hook")),
      file("hook.pgm", PGM),
    ]);
    await user.sees("#notice", "Opened far.yaml");
    assert.match(shell(await user.copy("command"), { cwd: folder }), /^3 moves/);
  },
);

visit("of a spreadsheet's text and picture, the text is read", async (user, page) => {
  await copyImage(page, "0\t0\t0\r\n1\t1\t0\r\n0\t0\t0\r\n");
  await page.keyboard.press("Control+V");
  await user.sees("#notice", "Opened pasted text");
  assert.deepEqual(await user.rows(), HOOK);
});

function copyImage(page, text) {
  return page.evaluate(async (text) => {
    const context = new OffscreenCanvas(5, 2).getContext("2d");
    Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, 5, 2);
    const image = await context.canvas.convertToBlob();
    const item = {
      "image/png": image,
      ...(text && { "text/plain": new Blob([text], { type: "text/plain" }) }),
    };
    await navigator.clipboard.write([new ClipboardItem(item)]);
  }, text);
}

visitInBoth("in the dialog Ctrl+V works at once, and Enter opens", async (user, page) => {
  await user.click("Open a map");
  await page.evaluate(() => navigator.clipboard.writeText("S..\nxx.\nG..\n"));
  await page.keyboard.press("Control+V");
  assert.equal(await page.locator("#pasted").inputValue(), "S..\nxx.\nG..\n");
  await user.unfold("Say how to read it");
  await user.field("Walls").fill("x");
  await page.keyboard.press("Enter");
  await user.sees("#notice", "Opened pasted text");
  assert.deepEqual(await user.rows(), HOOK);
});

visit("the dialog shows just what it will read", async (user, page) => {
  const shown = async () => [
    await page.locator("#chosen").textContent(),
    await page.locator("#pasted").inputValue(),
  ];
  await user.paste(ROOM);
  await user.drop("hook.txt", HOOK.join("\n"));
  assert.deepEqual(await shown(), ["hook.txt", ""]);
  await page.evaluate(() => navigator.clipboard.writeText("S.G"));
  await page.keyboard.press("Control+V");
  await user.sees("#notice", "1×3");
  assert.deepEqual(await shown(), ["", "S.G"]);
});

visit("Cancel stops a read", async (user, page) => {
  // The read is held back, as if it were slow, until the test lets it go.
  await page.evaluate(() => {
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.name === "read") globalThis.release = () => postMessage.call(this, message);
      else postMessage.call(this, message);
    };
    Worker.prototype.terminate = function () {
      globalThis.isStopped = true;
      terminate.call(this);
    };
  });
  await user.pick(file("hook.txt", HOOK.join("\n")));
  await page.waitForFunction(() => globalThis.release);
  await user.click("Cancel");
  assert.ok(await page.evaluate(() => (globalThis.release(), globalThis.isStopped)));
  assert.equal((await user.rows()).length, 11);
  assert.ok(await page.getByRole("dialog").isHidden());
});

visit("a file that can no longer be read gets the page's own words", async (user) => {
  await user.pick(file("gone.txt", "ab\nba\n"));
  await user.sees("#open-error", "gone.txt");
  rmSync(join(folder, "gone.txt"));
  mkdirSync(join(folder, "gone.txt"));
  await user.click("Open");
  await user.sees("#open-error", "gone.txt: it is a folder, or has changed or moved");
});

visit("once the page has loaded, files open without the network", async (user, page) => {
  await page.context().setOffline(true);
  for (const name of ["one.txt", "two.txt"]) await user.drop(name, HOOK.join("\n"));
  assert.deepEqual(await user.rows(), HOOK);
});

visit("on a low screen, a file's error is brought into view", async (user, page) => {
  await page.setViewportSize({ width: 800, height: 400 });
  await user.pick(file("letters.txt", "ab\nba\n"));
  await user.sees("#open-error", "letters.txt");
  await user.unfold("Say how to read it");
  await user.type("Starts", "a");
  await user.click("Open");
  await user.sees("#open-error", "found `b`");
  const { y, height } = await page.locator("#open-error").boundingBox();
  assert.ok(y >= 0 && y + height <= 400, `at ${y}`);
});

visit("a map can be dropped or pasted anywhere", async (user, page) => {
  await user.drop("two starts.txt", "S...G\n.S..#");
  assert.match(await user.copy("command"), /--from 1,1 --from 2,2 --to 1,5/);
  await user.share("case");
  await user.sees("#notice", "one start and one goal");

  const sample = readFileSync(join(WEB, "../samples/877d.txt"), "utf8");
  await page.evaluate((text) => navigator.clipboard.writeText(text), sample);
  await page.keyboard.press("Control+V");
  await user.sees("#headline", "3 moves");
});

visit("a file past a limit is refused with that limit", async (user) => {
  truncateSync(file("long.txt", ""), 64 * 2 ** 20 + 1);
  await user.pick(join(folder, "long.txt"));
  await user.sees("#open-error", "limit is 64 MiB");
  await user.pick(file("wide.txt", `${".".repeat(2049)}\n`.repeat(2048)));
  await user.sees("#open-error", "2048×2049 is too large for this page, whose limit is 4194304");
  await user.pick(file("ends.txt", `${"S".repeat(1001)}G`));
  await user.sees("#open-error", "at most 1,000 starts");
  await user.pick(file("solid.txt", "##\n##\n"));
  await user.sees("#open-error", "every cell is a wall");
  await user.click("Cancel");
  assert.deepEqual(await user.size(), [11, 17]);
});
