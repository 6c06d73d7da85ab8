import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./support/browser.mjs";
import { gameFiles, openGame, startGame } from "./support/game.mjs";
import { REPOSITORY } from "./support/server.mjs";
import { wav } from "./support/wav.mjs";

const MARKUP = "<img src=x><b>bold</b> &amp;";
const FONT = readFileSync(join(REPOSITORY, "engine/fonts/Inter-Regular.otf"));
const SOUND = readFileSync(join(REPOSITORY, "assets/game/sounds/click.ogg"));

/** Waits for the page's message, and checks that the player can read it. */
async function assertShows(game, ...parts) {
  const text = await until("an alert", () => game.textOf("alert"));
  for (const part of parts) assert.ok(text.includes(part), `${JSON.stringify(text)} lacks ${part}`);
  assert.equal(await game.page.locator("img, b").count(), 0);
  const picture = await game.tab.screenshot("[role=alert]");
  assert.ok(picture.count(([red]) => red > 180) > 300, `see ${picture.save("alert")}`);
}

for (const [what, command, ...parts] of [
  ["an error", { fail: MARKUP }, MARKUP],
  ["a panic", { panic: MARKUP }, MARKUP, "remote.rs"],
  ["a missing file", { sprite: "assets/art/<b>hero.png" }, "assets/art/<b>hero.png", "did you mean"],
]) {
  test(`${what} in the first scene shows as text`, async (t) => {
    await assertShows(await openGame(t, { commands: [command], errors: /<b>/ }), ...parts);
  });

  test(`${what} in a later frame shows as text, and stops the game`, async (t) => {
    const game = await startGame(t, { errors: /<b>/ });
    await game.send(command);
    await assertShows(game, ...parts);
    const { time } = await game.lastState();
    await game.page.mouse.click(10, 10);
    await game.setHidden(true);
    await game.setHidden(false);
    await game.tab.frames();
    assert.equal((await game.lastState()).time, time);
    await assertShows(game, ...parts);
  });
}

test("a browser with no WebGL 2 is told so", async (t) => {
  const refuse = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const game = await openGame(t, { scripts: [refuse], errors: /WebGL/ });
  await assertShows(game, "no WebGL 2");
});

test("a site that lacks one of the engine's scripts says so", async (t) => {
  const files = await gameFiles();
  files.delete("husk2d-stage.js");
  await assertShows(await openGame(t, { files, errors: /404/ }), "husk2d scripts is missing");
});

for (const pattern of [/^husk2d\.json$/, /\.wasm$/, /^browser_tests-.*\.js$/, /^main-.*\.bin$/]) {
  test(`a site that lacks ${pattern} names the file`, async (t) => {
    const files = await gameFiles();
    const name = [...files.keys()].find((name) => pattern.test(name));
    files.delete(name);
    await assertShows(await openGame(t, { files, errors: /404|cannot fetch/ }), name, "cannot fetch");
  });
}

test("a damaged font or sound is an error that the game can handle", async (t) => {
  const game = await startGame(t);
  for (const [command, name, bytes] of [["font", "torn.otf", FONT], ["effect", "torn.ogg", SOUND]]) {
    const [outcome] = await game.run({ try: { [command]: await game.drop(name, bytes.subarray(0, 100)) } });
    assert.match(outcome, new RegExp(`^error: .*${name}.*damaged`));
    assert.equal((await game.run({ try: { [command]: await game.drop(name, bytes) } }))[0], "ok");
  }
});

test("a decoder's panic is an error too, and a later panic still ends the game", async (t) => {
  const game = await startGame(t, { errors: /on purpose/ });
  // In Microsoft's ADPCM each of these bytes multiplies the step by 9, which soon overflows in a debug build.
  const blocks = Uint8Array.from({ length: 20 * 256 }, (_, at) => (at % 256 < 7 ? 0 : 0x88));
  const path = await game.drop("loud.wav", wav({ codec: 2, blockBytes: 256, bits: 4 }, blocks));
  assert.match((await game.run({ try: { effect: path } }))[0], /^error: .*loud\.wav.*gave up/);
  assert.equal((await game.run({ try: { effect: "assets/game/sounds/click.ogg" } }))[0], "ok");

  await game.send({ panic: "on purpose" });
  await assertShows(game, "on purpose");
});
