import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./support/browser.mjs";
import { CLEAR_COLOR, gameFiles, pageWith, startGame } from "./support/game.mjs";

async function startInBox(t, style) {
  const files = await gameFiles();
  files.set("index.html", pageWith(style));
  return startGame(t, { files });
}

/** Checks what the game believes, and that its picture has one texel for each pixel of the canvas. */
async function assertSize(game, size, pixelRatio) {
  const pixels = size.map((side) => side * pixelRatio);
  await until(`a screen of ${pixels}`, async () => String((await game.state()).pixels) === String(pixels));
  const state = await game.state();
  assert.deepEqual([state.size, state.pixelRatio], [size, pixelRatio]);
  const [buffer, box] = await game.tab.evaluate(() => {
    const { width, height, clientWidth, clientHeight } = document.querySelector("canvas");
    return [[width, height], [clientWidth, clientHeight]];
  });
  assert.deepEqual([buffer, box], [pixels, size]);
}

const emulate = (game, metrics) => game.tab.cdp.send("Emulation.setDeviceMetricsOverride", metrics);

test("the canvas follows its box", async (t) => {
  const game = await startInBox(t, "width: 300px; height: 200px");
  await assertSize(game, [300, 200], 1);

  await game.tab.evaluate(() => (box.style.width = "410px"));
  await assertSize(game, [410, 200], 1);
  assert.deepEqual(await game.takeLines(), ["Resized"]);
  const picture = await game.tab.screenshot();
  assert.equal(picture.count((color) => String(color) === String(CLEAR_COLOR)), 410 * 200);

  // A box with no height takes the shape in the game's `Config`.
  await game.tab.evaluate(() => (box.style.cssText = "width: 320px"));
  await assertSize(game, [320, 180], 1);

  await game.tab.evaluate(() => (box.style.display = "none"));
  assert.deepEqual((await game.state()).size, [320, 180]);
});

test("the canvas follows the pixel ratio", async (t) => {
  const game = await startGame(t);
  for (const deviceScaleFactor of [2, 1.5, 1]) {
    await emulate(game, { width: 480, height: 270, deviceScaleFactor, mobile: false });
    await assertSize(game, [480, 270], deviceScaleFactor);
  }
});

test("the canvas follows a phone as it turns, and the game knows the safe area", async (t) => {
  const game = await startGame(t, { device: PHONE });
  const setInsets = (insets) => game.tab.cdp.send("Emulation.setSafeAreaInsetsOverride", { insets });
  await assertSize(game, [390, 844], 2);
  assert.deepEqual((await game.state()).safeArea, [[0, 0], [390, 844]]);

  await setInsets({ top: 47, bottom: 34 });
  await game.waitForLine(/^Resized$/);
  assert.deepEqual((await game.state()).safeArea, [[0, 34], [390, 797]]);

  await setInsets({ left: 47, right: 10, bottom: 21 });
  await game.page.setViewportSize({ width: 844, height: 390 });
  await assertSize(game, [844, 390], 2);
  assert.deepEqual((await game.state()).safeArea, [[47, 21], [834, 390]]);
});

test("full screen waits for a gesture, and either the game or the player leaves it", async (t) => {
  const game = await startInBox(t, "width: 300px; height: 200px");
  const isFullscreen = () => game.tab.evaluate(() => document.fullscreenElement !== null);
  await game.run({ fullscreen: true });
  assert.equal(await isFullscreen(), false);

  await game.page.mouse.click(10, 10);
  await until("full screen", isFullscreen);
  await assertSize(game, [480, 270], 1);
  await game.run({ fullscreen: false });
  await assertSize(game, [300, 200], 1);

  await game.run({ fullscreen: true });
  await game.page.keyboard.press("f");
  await until("full screen", isFullscreen);
  assert.equal((await game.state()).isFullscreen, true);
  await game.tab.evaluate(() => document.exitFullscreen());
  await assertSize(game, [300, 200], 1);
  assert.equal((await game.state()).isFullscreen, false);
});
