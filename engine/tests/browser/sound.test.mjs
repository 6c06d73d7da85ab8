import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./support/browser.mjs";
import { startGame } from "./support/game.mjs";
import { installMicrophone } from "./support/microphone.mjs";
import { WAV_RATE, wav } from "./support/wav.mjs";

const PITCH = 200;
const LEVEL = 0.5;

/** A sine. It has a whole number of waves, so it loops with no seam. */
function tone(seconds) {
  const wave = (_, frame) => Math.round(Math.sin((2 * Math.PI * PITCH * frame) / WAV_RATE) * LEVEL * 32_768);
  return wav({ codec: 1, blockBytes: 2, bits: 16 }, Int16Array.from({ length: seconds * WAV_RATE }, wave));
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const deviceState = (game) => game.tab.evaluate(() => microphone.context?.state);
const deviceRate = (game) => game.tab.evaluate(() => microphone.context.sampleRate);
const now = (game) => game.tab.evaluate(() => microphone.now());

async function recording(game, start, end, side = "left") {
  await until("the recording", () => game.tab.evaluate((end) => microphone.right.length >= end, end));
  return game.tab.evaluate(([side, start, end]) => microphone[side].slice(start, end), [side, start, end]);
}

async function hearLevel(game, level) {
  await until(`a level of ${level}`, async () => {
    const last = await game.tab.evaluate(() => microphone.left.slice(-1000));
    return Math.abs(peak(last) - level) < 0.005;
  });
}

async function startMusic(t, { seconds = 1, ...options } = {}) {
  const game = await startGame(t, { scripts: [installMicrophone], ...options });
  await game.run({ music: await game.drop("tone.wav", tone(seconds)) });
  await until("the microphone", () => game.tab.evaluate(() => microphone.isReady));
  return game;
}

async function hearMusic(t, options) {
  const game = await startMusic(t, options);
  await game.page.mouse.click(10, 10);
  await hearLevel(game, LEVEL);
  return game;
}

for (const [gesture, device, make] of [
  ["a click", undefined, (game) => game.page.mouse.click(10, 10)],
  ["a key", undefined, (game) => game.page.keyboard.press("a")],
  ["a tap", { ...PHONE, viewport: { width: 200, height: 300 } }, (game) => game.tab.tap(10, 10)],
]) {
  test(`music waits for ${gesture}, and effects end unheard meanwhile`, async (t) => {
    const game = await startMusic(t, { device });
    await game.send({ effect: await game.drop("blip.wav", tone(0.1)) });
    await game.waitForLine(/the effect has ended/);
    assert.equal(await deviceState(game), "suspended");
    assert.equal(await now(game), 0);
    assert.equal((await game.state()).musicTime, 0);

    await make(game);
    await hearLevel(game, LEVEL);
  });
}

test("a game opens no device until it uses sound", async (t) => {
  const game = await startGame(t, { scripts: [installMicrophone] });
  await game.page.mouse.click(10, 10);
  await game.frames();
  assert.equal(await deviceState(game), undefined);

  await game.run({ music: "assets/game/sounds/title.ogg" });
  await until("the music", async () => peak(await game.tab.evaluate(() => microphone.left.slice(-10_000))) > 0.02);
});

// The longer sound is streamed.
for (const seconds of [1, 40]) {
  test(`music of ${seconds} s has no gap across a frame of 100 ms`, async (t) => {
    const game = await hearMusic(t, { seconds });
    const rate = await deviceRate(game);
    for (let round = 0; round < 3; round++) {
      // A busy machine can make the frame far longer. Then the round is played again.
      const samples = await until("a frame of about 100 ms", async () => {
        const start = await now(game);
        await game.run({ stall: 100 });
        const end = (await now(game)) + Math.round(0.1 * rate);
        const samples = await recording(game, start, end);
        const reads = await game.tab.evaluate(() => [...microphone.clockReads, microphone.now()]);
        const near = reads.slice(Math.max(0, reads.findIndex((read) => read > start - 0.25 * rate) - 1));
        const longest = Math.max(...near.slice(2).map((read, at) => read - near[at])) / rate;
        return longest >= 0.1 && longest < 0.18 && samples;
      });
      // Each sample of a sine follows from the two before it. A lost or repeated sample breaks that by up to 0.014.
      const factor = 2 * Math.cos((2 * Math.PI * PITCH) / rate);
      const errors = samples.slice(2).map((sample, at) => sample - (factor * samples[at + 1] - samples[at]));
      assert.ok(peak(errors) < 0.001, `the wave jumps by ${peak(errors)}`);
      for (let at = 0; at + 500 < samples.length; at += 500) {
        assert.ok(peak(samples.slice(at, at + 500)) > 0.99 * LEVEL, `the sound fades at ${at / rate} s`);
      }
    }
  });
}

test("an effect or a new volume does not wait behind the queued music", async (t) => {
  const game = await hearMusic(t);
  const rate = await deviceRate(game);
  const blip = await game.drop("blip.wav", tone(0.05));
  // The queue is at least 200 ms long. A busy machine can only add to the delay, so one quick start is proof.
  const delay = await until("an effect that starts within 60 ms", async () => {
    const start = await game.tab.evaluate(async (effect) => {
      await new Promise(requestAnimationFrame);
      remote.commands.push({ effect });
      await new Promise(requestAnimationFrame);
      return microphone.now();
    }, blip);
    await game.waitForLine(/the effect has ended/);
    const end = (await now(game)) + Math.round(0.1 * rate);
    // The effect is only on the left, and the music on both sides.
    const [left, right] = [await recording(game, start, end), await recording(game, start, end, "right")];
    const seconds = left.findIndex((sample, at) => Math.abs(sample - right[at]) > 0.01) / rate;
    return seconds > 0 && seconds < 0.06 && seconds;
  });
  t.diagnostic(`the effect started ${Math.round(delay * 1000)} ms after its frame`);

  await game.run({ volume: 0.5 });
  await hearLevel(game, LEVEL / 2);
});

test("a hidden tab is silent, and the music keeps its place", async (t) => {
  const game = await hearMusic(t, { seconds: 40 });
  await game.setHidden(true);
  await until("the device to stop", async () => (await deviceState(game)) === "suspended");
  const [stoppedAt, { musicTime }] = [await now(game), await game.lastState()];
  await game.tab.frames(45);
  assert.equal(await now(game), stoppedAt);

  await game.setHidden(false);
  await until("the device to start", async () => (await now(game)) > stoppedAt + 2000);
  await hearLevel(game, LEVEL);
  const played = (await game.state()).musicTime - musicTime;
  assert.ok(played > 0 && played < ((await now(game)) - stoppedAt) / (await deviceRate(game)) + 0.5, `${played} s`);
});

for (const command of ["quit", { fail: "on purpose" }, { panic: "on purpose" }]) {
  test(`the sound stops at ${JSON.stringify(command)}`, async (t) => {
    const game = await hearMusic(t, { errors: /on purpose/ });
    await game.send(command);
    await until("the device to close", async () => (await deviceState(game)) === "closed");
  });
}

test("with no Web Audio the game runs on with a warning, and sounds end", async (t) => {
  const game = await startGame(t, { scripts: [() => delete globalThis.AudioContext] });
  await game.send({ effect: "assets/game/sounds/click.ogg" });
  await game.waitForLine(/the effect has ended/);
  assert.equal(game.tab.warnings.length, 1);
  assert.match(game.tab.warnings[0], /the game goes on without sound/);
});
