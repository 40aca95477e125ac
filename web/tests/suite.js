// Gives each test a new visitor, in one browser of each kind for the whole file.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { startBrowser } from "./browser.js";

export const ROOM = "5 6 2\n......\n......\n......\n......\n......\n1 1 5 6\n";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const folder = mkdtempSync(join(tmpdir(), "dashgrid-page-"));

const browsers = {};

after(async () => {
  rmSync(folder, { recursive: true });
  for (const browser of Object.values(browsers)) await (await browser).close();
});

export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function visitor({ browser = "chromium", ...options } = {}) {
  return (await (browsers[browser] ??= startBrowser(browser))).open(options);
}

export function visit(name, act, options) {
  test(name, async (context) => {
    const user = await visitor(options);
    context.after(() => user.page.context().close());
    await act(user, user.page);
    await user.leave();
  });
}

/** A main flow, which runs in Firefox too. */
export function visitInBoth(name, act, options) {
  visit(name, act, options);
  visit(`${name}, in Firefox`, act, { ...options, browser: "firefox" });
}
