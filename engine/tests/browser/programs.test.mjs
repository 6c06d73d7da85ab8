// Whole programs, which `.ci/programs` builds: every example, one from the first release, and a new game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openTab, until } from "./support/browser.mjs";
import { readSite } from "./support/server.mjs";

/** Waits until the page's cover has gone and the canvas shows more than a background and black bars. */
async function firstPicture(tab, { frame = tab.page, act } = {}) {
  await frame.waitForSelector("canvas");
  await frame.waitForSelector("[role=progressbar]", { state: "detached" });
  return until("a picture", async () => {
    await act?.();
    assert.deepEqual(await frame.locator("[role=alert], [role=status]").allTextContents(), []);
    const picture = await tab.screenshot();
    const colors = new Set();
    picture.count((color) => colors.add(String(color)));
    return colors.size > 2 && picture;
  });
}

const examples = await readSite("examples");
for (const { name } of JSON.parse(examples.get("husk2d.json")).programs) {
  test(`the example ${name} starts`, async (t) => {
    const page = String(examples.get("index.html")).replace(/start\((.*)\);/, `start($1, { program: "${name}" });`);
    assert.ok(page.includes(`program: "${name}"`));
    const device = { viewport: { width: 640, height: 360 } };
    const tab = await openTab(t, new Map([...examples, ["index.html", page]]), { device });
    // Its canvas is blank until it is painted on.
    const act = name === "painting" ? () => tab.page.mouse.click(320, 180, { delay: 300 }) : undefined;
    (await firstPicture(tab, { act })).save(`example-${name}`);
    assert.deepEqual(tab.warnings, []);
  });
}

test("the first release's tutorial starts", async (t) => {
  (await firstPicture(await openTab(t, "released"))).save("released-tutorial");
});

test("a new game plays by touch, in a frame under a sub-path", async (t) => {
  const site = new Map([...(await readSite("new"))].map(([path, file]) => [`games/1 2/${path}`, file]));
  site.set(
    "index.html",
    `<meta name="viewport" content="width=device-width">
    <iframe src="games/1%202/index.html" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`,
  );
  const tab = await openTab(t, site, { device: { ...PHONE, deviceScaleFactor: 1 } });
  const frame = await (await tab.page.waitForSelector("iframe")).contentFrame();
  const waiting = await firstPicture(tab, { frame });
  waiting.save("new-game");
  assert.equal(await frame.title(), "Owl & <i>Coins");

  // The hint is the only white text near the bottom, and shows only between rounds.
  const showsHint = (picture) => picture.count((color, _, y) => y > 650 && Math.min(...color) > 240) > 1000;
  assert.ok(showsHint(waiting));
  await until("a round to start", async () => {
    await tab.tap(200, 400);
    return !showsHint(await tab.screenshot());
  });
  await until("the round to end", async () => showsHint(await tab.screenshot()));
});
