// What the other tests take for granted about the browser, tried on a page with no engine in it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openTab, until } from "./support/browser.mjs";

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">
<canvas width="100" height="50" style="touch-action: none"></canvas><script>
  const gl = document.querySelector("canvas").getContext("webgl2");
  gl.clearColor(1, 0.2, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  const seen = [];
  onpointerdown = onpointerup = (event) => seen.push(event.type + " " + event.clientX);
</script>`;

test("the browser draws with WebGL 2, and takes two fingers", async (t) => {
  const tab = await openTab(t, new Map([["index.html", PAGE]]), { device: PHONE });
  await until("the page", () => tab.evaluate(() => document.readyState === "complete"));
  assert.equal(await tab.evaluate(() => navigator.userActivation.hasBeenActive), false);

  const picture = await tab.screenshot("canvas");
  assert.deepEqual([picture.width, picture.height, picture.at(199, 99)], [200, 100, [255, 51, 0]]);

  await tab.touch(0, 10, 10);
  await tab.tap(80, 10);
  await tab.touch(0, 30, 10);
  await tab.lift(0);
  await tab.frames();
  assert.deepEqual(await tab.evaluate(() => seen), ["pointerdown 10", "pointerdown 80", "pointerup 80", "pointerup 30"]);
});
