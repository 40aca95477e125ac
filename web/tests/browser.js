// Serves dist/, and drives it in Chromium or Firefox as a user would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import esbuild from "esbuild";
import { chromium, firefox } from "playwright-core";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
const DASHGRID = process.env.DASHGRID ?? join(WEB, "../target/debug/dashgrid");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

const onPath = (...names) => shell(names.map((name) => `command -v ${name}`).join(" || ")).trim();

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // This channel drives a Firefox as Mozilla ships it, over WebDriver BiDi.
  firefox: (downloadsPath) =>
    firefox.launch({
      downloadsPath,
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "dom.events.testing.asyncClipboard": true,
        "browser.download.alwaysOpenPanel": false,
      },
    }),
};

export async function startBrowser(name = "chromium") {
  const downloads = name === "firefox" && mkdtempSync(join(tmpdir(), "dashgrid-downloads-"));
  const browser = await LAUNCHERS[name](downloads);
  const server = await esbuild.context({});
  const { port } = await server.serve({ servedir: join(WEB, "dist"), host: "127.0.0.1", port: 0 });
  const url = `http://127.0.0.1:${port}/`;
  return {
    async open({ fragment = "", ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions: name === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      const user = new User(await context.newPage(), url, downloads);
      await user.page.goto(url + fragment);
      await user.result();
      return user;
    },
    async close() {
      await browser.close();
      await server.dispose();
      if (downloads) rmSync(downloads, { recursive: true, force: true });
    },
  };
}

/** Runs a line of shell, in which `dashgrid` is the command, and gives what it prints. */
export function shell(script, { input, cwd } = {}) {
  const env = { ...process.env, PATH: `${dirname(DASHGRID)}:${process.env.PATH}` };
  const run = spawnSync("sh", ["-c", script], { input, cwd, env, maxBuffer: 2 ** 28 });
  assert.ok(run.status <= 1, `${script}: ${run.stderr}`);
  return run.stdout.toString();
}

/** Playwright does not report Firefox's downloads, so this waits for one in their folder. */
async function takeFileFrom(folder) {
  for (let waited = 0; waited < PATIENCE_MS; waited += 50) {
    const [path, partial] = readdirSync(folder).map((name) => join(folder, name));
    if (path && !partial && !path.endsWith(".part") && statSync(path).size > 0) {
      const content = readFileSync(path);
      rmSync(path);
      return content;
    }
    await setTimeout(50);
  }
  assert.fail("nothing was saved");
}

class User {
  /** Script errors, refusals by the content policy, and requests to other sites. */
  faults = [];

  constructor(page, url, downloads) {
    Object.assign(this, { page, downloads });
    page.on("pageerror", (error) => this.faults.push(error));
    page.on("console", (line) => {
      // Chromium asks for the tab's icon again whenever the address changes, even offline.
      const isIcon = line.location().url.endsWith(".svg") && line.text().includes("DISCONNECTED");
      if (line.type() === "error" && !isIcon) this.faults.push(line.text());
    });
    page.on("request", (sent) => sent.url().includes(url) || this.faults.push(sent.url()));
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  choose(name, option) {
    return this.page.getByRole("combobox", { name }).selectOption({ label: option });
  }

  async type(label, text) {
    await this.field(label).selectText();
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(String(text));
    await this.page.keyboard.press("Tab");
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** Opens a disclosure. */
  unfold(summary) {
    return this.page.locator("details:not([open]) summary", { hasText: summary }).click();
  }

  /** Waits until the element's text matches. A brief notice counts even if it has just left. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).waitFor({ state: "attached" });
  }

  /** The words above the grid, once they answer the newest change. */
  async result() {
    const result = this.page.locator("body:not(.working) #result[aria-busy=false]");
    return (await result.innerText()).replace(/\n+/, ": ");
  }

  async size() {
    const sides = ["Rows", "Columns"].map((label) => this.field(label).inputValue());
    return (await Promise.all(sides)).map(Number);
  }

  /** Where a cell, counted from 1, is on the screen while the whole grid is in view. */
  async centreOf([row, col]) {
    const [[rows, cols], box] = [
      await this.size(),
      await this.page.locator("#board").boundingBox(),
    ];
    const fits = Math.min((box.width - 20) / cols, (box.height - 20) / rows, 128);
    const scale = fits >= 8 ? Math.floor(fits) : fits;
    const x = box.x + box.width / 2 + (col - 0.5 - cols / 2) * scale;
    return [x, box.y + box.height / 2 + (row - 0.5 - rows / 2) * scale];
  }

  async drag(from, to = from) {
    await this.page.mouse.move(...(await this.centreOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centreOf(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The canvas's colour near the corner of a cell, clear of its number. */
  async colourOf([row, col]) {
    const point = await this.centreOf([row - 0.3, col - 0.3]);
    await this.result();
    return this.page.locator("#board").evaluate(async (canvas, [x, y]) => {
      await new Promise(requestAnimationFrame);
      const { left, top } = canvas.getBoundingClientRect();
      const [r, g, b] = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data;
      return `#${[r, g, b].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    }, point);
  }

  /** What the page says of a cell under the mouse. */
  async readout(cell) {
    await this.result();
    await this.page.mouse.move(0, 0);
    await this.page.mouse.move(...(await this.centreOf(cell)));
    return (await this.text("#readout")).split(": ")[1];
  }

  async drop(name, content) {
    await this.page.evaluate(
      ([name, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, content],
    );
    await this.sees("#notice", `Opened ${name}`);
  }

  async share(name) {
    await this.result();
    await this.click("Share");
    await this.page.getByRole("button", { name }).click();
  }

  async copy(name) {
    await this.share(name);
    await this.sees("#notice", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async save(name) {
    if (this.downloads) return this.share(name).then(() => takeFileFrom(this.downloads));
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.share(name)]);
    return readFileSync(await download.path());
  }

  async rows() {
    return (await this.copy("contest case")).split("\n").slice(1, -2);
  }

  async paste(text) {
    await this.click("Open a map");
    await this.page.getByLabel("Or paste").fill(text);
    await this.click("Open");
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  async pick(files) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.click("Open a map");
    // Playwright does not see Firefox's chooser of files.
    if (this.page.context().browser().browserType() === firefox)
      return this.page.locator("#files").setInputFiles(files);
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Choose files");
    await (await chooser).setFiles(files);
  }

  /** Runs the copied command, and holds the page's words and JSON to its answer. */
  async agreesWithCommand(cwd) {
    const command = (await this.copy("as a command")).replace("route", "route --json");
    const json = shell(command, { cwd });
    assert.equal(String(await this.save("JSON")), json);
    const route = JSON.parse(json);
    const cost = /^Cost ([\d.,]+)/.exec(await this.result())?.[1].replaceAll(",", "");
    if (cost) assert.ok(Math.abs(cost - route.cost) < 1e-3, `${cost} for ${route.cost}`);
    const figures = new RegExp(`\\b${route.moves} moves?\\b.* ${route.turns} turns?$`);
    assert.match(await this.result(), route.status === "found" ? figures : /^No route/);
    return route;
  }
}
