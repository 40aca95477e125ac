import assert from "node:assert/strict";
import { deflateSync, inflateSync } from "node:zlib";

import { shell } from "./browser.js";
import { visit, visitInBoth, visitor } from "./suite.js";

// Links that each version wrote. They must open for good: add to them, and never change them.
const PLAY_V1 =
  "#v1.eJwtUDFuwzAMXIs-g7NsOInTNlm7FugDgg6ELadCJNKgpBhp4L-Xsr0d747kkU-QTF8uuATnvYHe4ZUJfYQzdDlVTBYMpCz0yVEtu_poYMDO0VUdeay8HZI6UMTdrVI9T6R1xyx9GRJsEhuVGQSDGi6NTqh2Zm-aHyWdV-4JtGjwi97XDwxe_TwmxxSLOrAE1OWg9KSWFfFoaUUxoWzylXGTHd1tYQc9xhrIdCON9r00Jcl2nkvKcmi7tim6fGgm4UnhYRtb2JI0OC1vGpKy9wY8Pqwsrj_mUEJqW3lPe3prTof34zJ8eWkcUVe2dbsK8_zavPwDWFdzJA";
const LEARN_V1 =
  "#v1.eJxNjT0OwjAMhSVGjuHZlaBsXVm5AWKw2qYKODFyEipA3B0HVMT2fvz5PUFLPPjgM3QtwuBpkkicoANxDhBy0biXZHUszAiOeh-nxZGqv42L60V0qKjK3PTChjul8Oud57_bOrJDmOQzd2xPWDmTW4SUSXNNN5YGb_ZiJJxLuKZmJjYCgek-6vLvIRK--rVevQEknUcu";
const PLAY_V2 =
  "#v2.eJw9jzFvgzAQhatm69SfUN3sIiB2Urx27dgNMVjEEKvGh86mkRrlv_eMBNu75-fv3t2BlvDlJpdASwEXZ0YMxkfQ0HtrCATM5HobvxcK7A78ZgUknj4x8qdawGB6F0bQYfFegCFyv3abVogJPRtlcVYC4oSYrjto8HgDnWhh3WPeK7NAuuQKhLd3drnEQGbaoSOuDduq6kTOsD4yORlK2S7ZHZzf4z8uZFrbKlEr1Ym2LDZVCdlx2tsYMWz5mOy8Ev8QJ9D3vAJ0VcjmVDbHfETulC-Ps-FfspB1c_o4q8fj5e3wfHh9-gcu6Gm9";
const LEARN_V2 =
  "#v2.eJw9j7FuwzAMRDv3MzjLQJoOBTS2a8duQQdWkVzCEhlQcgMnyL-HclBv4uPp7ngFnfmTCjXwLw6OhKMw5goeJCVwcFIKsX7NysaSbaKDZtOHVPuyd5AwEI_gec7ZAarSX_yfQo6oyMHAzkEtIu13c0lZztsQpGe-9ofoscernAejViEpls1ylLXdYf_tuqSutWtDbZ3ujCbKm3oi7mYHwznWKgz-CoVMP5kGpsGOHH6WQTj2INGy-lmFqODfunM81fel98EFbg-w3n0RKY-Y2_PTHfq3a0M";

/** Reads and writes links by docs/page.md, with none of the page's code. */
function parse(link) {
  const content = inflateSync(Buffer.from(link.split(/#v\d\./)[1], "base64url"));
  const end = content.indexOf("\n");
  return { header: JSON.parse(content.subarray(0, end)), bits: content.subarray(end + 1) };
}

function fragmentOf(header, bits, version = 1) {
  const content = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), bits]);
  return `#v${version}.${deflateSync(content).toString("base64url")}`;
}

visitInBoth(
  "a version 1 link to a route opens whole",
  async (user) => {
    assert.equal(
      await user.copy("command"),
      "dashgrid route hall.yaml --unknown open --from -0.75,3.25 --to -0.75,2.25 -k 2 --cut-corners one --turn-cost 0.75 --facing up-left --arrive down\n",
    );
    await user.sees("#step-text", "Up to 1.5 m");
    assert.deepEqual(await user.rows(), ["....", "##..", "...#"]);
    const [now, then] = [await user.copy("link"), PLAY_V1].map(parse);
    assert.deepEqual([now.header.zoom, now.bits], [then.header.zoom, then.bits]);
  },
  { fragment: PLAY_V1 },
);

visit(
  "a version 1 link to a pitfall opens whole",
  async (user) => {
    assert.equal(await user.field("Pitfall").inputValue(), "jumps-walls");
    assert.equal(await user.copy("case"), "1 3 2\n.#.\n1 1 1 3\n");
    const { header, bits } = parse(LEARN_V1);
    assert.deepEqual([...bits], [0b010]);
    await user.page.evaluate(
      (hash) => void (location.hash = hash),
      fragmentOf({ ...header, layer: 0 }, bits),
    );
    await user.sees("#step-text", "Layer 0 of 1");
  },
  { fragment: LEARN_V1 },
);

visit(
  "a version 2 link to terrain opens whole",
  async (user) => {
    assert.equal(
      await user.copy("command"),
      "dashgrid route - --weight a=5 --weight b=0.5 --exits c=down --from 1,1 --to 3,4 -k 4 --diagonal --clearance 0.75 <<'GRID'\n.a..\nc#..\nbb..\nGRID\n",
    );
    await user.sees("#step-text", "Up to 3 cells");
    assert.ok(await user.field("Flow arrows to the goal").isChecked());
    const { header, bits } = parse(PLAY_V2);
    assert.deepEqual(
      [header.kinds, [...bits]],
      [
        [
          [5, 255],
          [0.5, 255],
          [1, 4],
        ],
        [0x20, 0x03, 0x02, 0x03, 0x10, 0x00],
      ],
    );
    assert.deepEqual(parse(await user.copy("link")), { header, bits });
  },
  { fragment: PLAY_V2 },
);

visit(
  "a version 2 link to a ray opens whole",
  async (user) => {
    await user.sees("#wrong-ray", "No move from there reaches row 1, column 3.");
    assert.deepEqual(parse(await user.copy("link")), parse(LEARN_V2));
  },
  { fragment: LEARN_V2 },
);

visit(
  "a link opens with the punctuation of a message after it",
  async (user, page) => {
    assert.equal(await user.copy("case"), "1 3 2\n.#.\n1 1 1 3\n");
    await page.evaluate((hash) => void (location.hash = hash), `${PLAY_V1}”).`);
    await user.sees("#step-text", "Up to 1.5 m");
  },
  { fragment: `${LEARN_V1}.` },
);

visit("the grid follows the address back and forward", async (user, page) => {
  const example = await user.result();
  await page.evaluate((hash) => void (location.hash = hash), PLAY_V1);
  await user.sees("#step-text", "Up to 1.5 m");
  await page.goBack();
  await user.sees("#step-text", "Layer");
  assert.deepEqual([await user.result(), new URL(page.url()).hash], [example, ""]);
  await page.goForward();
  await user.sees("#step-text", "Up to 1.5 m");
});

visit("a reload, or the link in another browser, loses nothing", async (user, page) => {
  await user.drag([10, 1], [10, 4]);
  await user.choose("Diagonals", "May cut a corner");
  await user.click("Previous step");
  await user.click("Zoom in");
  const [link, result] = [await user.copy("link"), await user.result()];
  await page.waitForURL(link);
  await page.reload();
  const friend = await visitor({ fragment: new URL(link).hash });
  for (const person of [user, friend]) {
    await person.page.bringToFront();
    assert.equal(await person.result(), result);
    assert.deepEqual(parse(await person.copy("link")), parse(link));
    assert.match((await person.rows())[9], /^####\./);
  }
  await friend.leave();
});

visit("a 1000×1000 map fits in a link", async (user) => {
  const text = shell("dashgrid gen random --rows 1000 --cols 1000 -k 7");
  await user.pick({ name: "large.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await user.sees("#notice", "Opened");
  const friend = await visitor({ fragment: new URL(await user.copy("link")).hash });
  assert.match(
    await friend.result(),
    new RegExp(`^${shell("dashgrid solve", { input: text }).trim()} moves`),
  );
  assert.equal(await friend.copy("case"), text);
  await friend.leave();
});

visit("a bad link says what is wrong, and leaves the grid alone", async (user, page) => {
  const { header, bits } = parse(LEARN_V1);
  const terrain = parse(PLAY_V2);
  const flipped = LEARN_V1.slice(0, 60) + (LEARN_V1[60] === "A" ? "B" : "A") + LEARN_V1.slice(61);
  const links = [
    [LEARN_V1.slice(0, -5), "damaged"],
    [flipped, "damaged"],
    ["#hello", "damaged"],
    [fragmentOf({ ...header, starts: [1] }, bits), "damaged"],
    [fragmentOf({ ...header, goals: [3] }, bits), "damaged"],
    [fragmentOf({ ...header, runLimit: 0 }, bits), "damaged"],
    [fragmentOf({ ...header, rows: 9 }, bits), "damaged"],
    [fragmentOf({ ...header, mistake: "new" }, bits), "names a pitfall"],
    [LEARN_V1.replace("v1", "v2"), "damaged"],
    [LEARN_V1.replace("v1", "v3"), "newer version"],
    [fragmentOf({ ...terrain.header, kinds: [[0, 255]] }, terrain.bits, 2), "damaged"],
    [fragmentOf({ ...terrain.header, kinds: [[2, 255]] }, terrain.bits, 2), "damaged"],
    [
      fragmentOf(
        { ...terrain.header, file: { name: "a", options: { draw: "b.svg" } } },
        terrain.bits,
        2,
      ),
      "damaged",
    ],
    [fragmentOf({ ...header, rows: 1e9 }, bits), "4,194,304 cells"],
    [fragmentOf(header, Buffer.alloc(2 ** 27)), "4,194,304 cells"],
    [`#v1.${"A".repeat(1e6)}`, "1,000,000 characters"],
  ];
  const before = await user.result();
  for (const [fragment, message] of links) {
    await page.evaluate((hash) => void (location.hash = hash), fragment);
    await user.sees("#notice", message);
    await user.click("Close the notice");
  }
  assert.equal(await user.result(), before);
  await page.reload();
  await user.sees("#notice", "Could not open this link");
  assert.equal(await user.result(), before);
});
