import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./support/browser.mjs";
import { gameFiles, pageWith, startGame } from "./support/game.mjs";

/** The canvas is 256×128, with its lower left corner at (32, 192), on a page that can scroll both ways. */
async function startOnLongPage(t, options) {
  const files = await gameFiles();
  files.set("index.html", pageWith("position: absolute; left: 32px; top: 64px; width: 256px; height: 128px"));
  const game = await startGame(t, { files, ...options });
  await game.tab.evaluate(() => (document.body.style.cssText = "height: 3000px"));
  return game;
}

const scrollAndZoom = (game) => game.tab.evaluate(() => [visualViewport.pageTop, visualViewport.scale]);

test("two fingers come and go on their own", async (t) => {
  const game = await startOnLongPage(t, { device: PHONE });
  await game.tab.touch(0, 42, 172);
  await game.tab.touch(1, 232, 92);
  assert.deepEqual((await game.state()).touches, [[10, 20], [200, 100]]);
  await game.tab.touch(1, 182.5, 112);
  await game.tab.lift(0);
  assert.deepEqual((await game.state()).touches, [[150.5, 80]]);
  await game.tab.cdp.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  assert.deepEqual((await game.state()).touches, []);

  const names = (await game.takeLines()).map((line) => line.split("(")[0]);
  assert.deepEqual(names, ["TouchDown", "TouchDown", "TouchMoved", "TouchUp", "TouchCancelled"]);
});

test("a swipe or a pinch moves the page only from outside the canvas", async (t) => {
  const game = await startOnLongPage(t, { device: PHONE });
  const swipe = async (x) => {
    for (let y = 180; y > 10; y -= 20) await game.tab.touch(0, x, y);
    await game.tab.lift(0);
    await game.frames();
  };
  await swipe(100);
  for (let spread = 10; spread < 120; spread += 15) {
    await game.tab.touch(0, 160 - spread, 128);
    await game.tab.touch(1, 160 + spread, 128);
  }
  await game.tab.lift(0);
  await game.tab.lift(1);
  assert.ok(!(await game.run()).some((line) => line.startsWith("TouchCancelled")));
  assert.deepEqual(await scrollAndZoom(game), [0, 1]);

  await swipe(340);
  await until("the page to scroll", async () => (await scrollAndZoom(game))[0] > 0);
});

test("the mouse moves, presses two buttons, and drags out of the canvas", async (t) => {
  const game = await startOnLongPage(t);
  const { mouse } = game.page;
  const seen = async () => (await game.run()).filter((line, at, lines) => line !== lines[at - 1]);
  await mouse.move(42, 172);
  await mouse.down();
  assert.deepEqual(await seen(), ["PointerMoved(Vec2(10.0, 20.0))", "MouseDown(Left)"]);

  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  assert.deepEqual((await seen()).filter((line) => line.startsWith("Mouse")), ["MouseDown(Right)", "MouseUp(Right)"]);

  // Playwright's own move would forget the left button.
  const outside = { x: 332, y: 172, button: "left" };
  await game.tab.cdp.send("Input.dispatchMouseEvent", { ...outside, type: "mouseMoved", buttons: 1 });
  await game.tab.cdp.send("Input.dispatchMouseEvent", { ...outside, type: "mouseReleased", buttons: 0 });
  await mouse.move(340, 172);
  assert.deepEqual(await seen(), ["PointerMoved(Vec2(300.0, 20.0))", "MouseUp(Left)", "PointerLeft"]);
});

test("the wheel and the keys reach the game, and leave the page where it is", async (t) => {
  const game = await startOnLongPage(t);
  const { mouse, keyboard } = game.page;
  await mouse.move(42, 172);
  await game.run();
  await mouse.wheel(50, 200);
  assert.equal(await game.waitForLine(/^Wheel/), "Wheel(Vec2(-0.5, -2.0))");

  for (const key of ["ArrowDown", "Space", "PageDown", "Shift+KeyA"]) await keyboard.press(key);
  assert.deepEqual(await game.run(), [
    ...["KeyDown(Down)", "KeyUp(Down)"],
    ...["KeyDown(Space)", 'Text(" ")', "KeyUp(Space)"],
    ...["KeyDown(PageDown)", "KeyUp(PageDown)"],
    ...["KeyDown(ShiftLeft)", "KeyDown(A)", 'Text("A")', "KeyUp(A)", "KeyUp(ShiftLeft)"],
  ]);
  await keyboard.down("Enter");
  await keyboard.down("Enter");
  assert.deepEqual(await game.run(), ["KeyDown(Enter)", "KeyRepeat(Enter)"]);
  assert.deepEqual(await scrollAndZoom(game), [0, 1]);

  await mouse.click(400, 20);
  assert.ok((await game.run()).includes("Focused(false)"));
  await keyboard.press("PageDown");
  await game.page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await game.run(), []);
});

test("a gamepad connects, presses, tilts and leaves", async (t) => {
  const mock = () => {
    globalThis.pads = [null, null];
    navigator.getGamepads = () => pads;
  };
  const game = await startGame(t, { scripts: [mock] });
  const after = async (change) => {
    await game.tab.evaluate(change);
    return game.run();
  };
  const connect = () => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 0 }));
    pads[1] = { connected: true, mapping: "standard", buttons, axes: [0.05, 0, 0, 0] };
  };
  assert.deepEqual(await after(connect), ["GamepadConnected(GamepadId(1))", "GamepadDown(GamepadId(1), South)"]);
  assert.deepEqual(await after(() => pads[1].buttons.forEach((button, index) => (button.pressed = index === 14))), [
    "GamepadUp(GamepadId(1), South)",
    "GamepadDown(GamepadId(1), Left)",
  ]);
  assert.deepEqual(await after(() => (pads[1].axes[3] = -1)), ["StickMoved(GamepadId(1), Right, Vec2(0.0, 1.0))"]);
  assert.deepEqual(await after(() => (pads[1] = null)), ["GamepadDisconnected(GamepadId(1))"]);
});
