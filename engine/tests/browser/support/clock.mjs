// @ts-check
// Lets a test run a game's frames itself, so that what it sees does not depend on the machine's speed.

/** The longest step that a game takes in one frame. */
const FRAME_MS = 100;

/** For `openTab`'s `init`. From then on, the page's frames run only in `play`. */
export function stopClock() {
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  const drawn = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  /** @param {{ count: number, step: number }} frames */
  const runFrames = async ({ count, step }) => {
    while (count-- > 0) {
      await new Promise(drawn);
      now += step;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
  Object.assign(window, { runFrames });
}

/**
 * Runs that many seconds of the game, at ten frames a second.
 * @param {import("./browser.mjs").Tab} tab
 * @param {number} seconds
 */
export async function play(tab, seconds) {
  const frames = { count: Math.round((seconds * 1000) / FRAME_MS), step: FRAME_MS };
  await tab.evaluate((frames) => Reflect.get(window, "runFrames")(frames), frames);
}
