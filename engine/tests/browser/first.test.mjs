// The optimised build of the README's program, which leaves out all that it can.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, until } from "./support/browser.mjs";

const DEVICE = { viewport: { width: 640, height: 360 } };

/** The mean column of the fox's white outline, or NaN before it is drawn. */
async function foxColumn(tab) {
  const picture = await tab.screenshot();
  let sum = 0;
  const count = picture.count((color, x) => color.every((level) => level === 255) && (sum += x) >= 0);
  return count > 1000 ? sum / count : NaN;
}

test("the fox is drawn in the middle, and an arrow key walks it", async (t) => {
  const tab = await openTab(t, "first", { device: DEVICE });
  const start = await until("the fox", () => foxColumn(tab));
  assert.ok(Math.abs(start - 320) < 30, `it is at ${start}`);
  await tab.page.keyboard.down("ArrowLeft");
  await tab.frames(3);
  await tab.page.keyboard.up("ArrowLeft");
  await tab.frames();
  assert.ok((await foxColumn(tab)) < start - 1);
});

test("with no JPEG decoder in the program, a dropped JPEG reaches it as a PNG", async (t) => {
  const tab = await openTab(t, "first", { device: DEVICE });
  await until("the fox", () => foxColumn(tab));
  const signature = await tab.evaluate(async () => {
    const [{ drop }, { files }] = await Promise.all([import("./husk2d.js"), import("./husk2d-files.js")]);
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext("2d");
    await drop([new File([await canvas.convertToBlob({ type: "image/jpeg" })], "a.jpg", { type: "image/jpeg" })]);
    return String.fromCharCode(...files.byPath.get("/dropped/1/a.jpg").contents.slice(1, 4));
  });
  assert.equal(signature, "PNG");
});
