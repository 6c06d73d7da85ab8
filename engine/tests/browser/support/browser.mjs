// @ts-check
// Drives Chromium. Each test file has one browser.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "./chromium.mjs";
import { Picture } from "./picture.mjs";
import { readSite, serve } from "./server.mjs";

/** @typedef {import("playwright-core").BrowserContextOptions} Device */

/** @type {Device} */
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** @type {Device} */
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Only a failing test waits this long. */
const PATIENCE_MS = 90_000;

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let launched;
after(async () => (await launched)?.close());

function browser() {
  return (launched ??= launchChromium());
}

/**
 * Calls `probe` until its result is truthy, and returns that result.
 * @template T
 * @param {string} what Completes "gave up waiting for".
 * @param {() => T | Promise<T>} probe
 */
export async function until(what, probe) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await probe();
    if (result) return result;
    await sleep(30);
  }
  assert.fail(`gave up waiting for ${what}`);
}

/**
 * @typedef {object} TabOptions
 * @property {string} [path] What follows the origin and its slash, such as `#lab`.
 * @property {Device} [device]
 * @property {string | (() => unknown)} [init] Runs in each frame, before the frame's own scripts.
 * @property {RegExp} [errors] The page's errors that the test expects.
 */

/**
 * Serves a site, and opens it in a new profile. The test fails on an uncaught exception, an error in the console, or a
 * request to another origin.
 * @param {import("node:test").TestContext} t
 * @param {string | import("./server.mjs").Files} site The name of a built site, or its files.
 * @param {TabOptions} options
 */
export async function openTab(t, site, { path = "", device = DESKTOP, init, errors } = {}) {
  const files = typeof site === "string" ? await readSite(site) : site;
  // Chromium asks for it by itself, and logs an error if it is missing.
  if (!files.has("favicon.ico")) files.set("favicon.ico", "");
  const context = await (await browser()).newContext(device);
  // The hooks run in order. If the server closed first, a request that is under way would fail.
  t.after(() => context.close());
  const origin = await serve(t, files);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const tab = new Tab(page, await context.newCDPSession(page));

  /** @type {string[]} */
  const faults = [];
  /** @param {string} text */
  const onError = (text) => errors?.test(text) || faults.push(text);
  page.on("pageerror", (error) => onError(error.stack || String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") onError(`${message.text()} (${message.location().url})`);
    if (message.type() === "warning") tab.warnings.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`an outside request: ${url}`);
  });
  t.after(() => {
    // A test reports only its first failure, and these often explain it.
    for (const fault of faults) t.diagnostic(fault);
    assert.deepEqual(faults, []);
  });

  if (init) await context.addInitScript(init);
  await page.goto(`${origin}/${path}`, { waitUntil: "commit" });
  return tab;
}

/** Positions are in CSS pixels, from the top left of the viewport. The mouse and the keyboard are on `page`. */
export class Tab {
  /** @type {string[]} The console's warnings so far. */
  warnings = [];
  /** @type {Map<number, {id: number, x: number, y: number}>} */
  #fingers = new Map();

  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").CDPSession} cdp
   */
  constructor(page, cdp) {
    this.page = page;
    this.cdp = cdp;
  }

  /**
   * Like `page.evaluate`, which Chromium takes for a gesture by the user. This is not taken for one.
   * @template T
   * @param {(argument: any) => T} script
   * @param {unknown} [argument]
   * @returns {Promise<Awaited<T>>}
   */
  async evaluate(script, argument) {
    const expression = `(${script})(${JSON.stringify(argument)})`;
    const reply = await this.cdp.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  /** Waits until the browser has drawn that many more frames. */
  async frames(count = 2) {
    await this.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /**
   * What the player sees, in device pixels.
   * @param {string} [selector] An element. The default is the whole viewport.
   */
  async screenshot(selector) {
    const subject = selector ? this.page.locator(selector) : this.page;
    // Chromium refuses until a new page's first frame has reached its compositor.
    const unlessTooEarly = (/** @type {Error} */ error) => {
      if (!error.message.includes("Unable to capture screenshot")) throw error;
    };
    const png = await until("Chromium to take a screenshot", () => subject.screenshot().catch(unlessTooEarly));
    return new Picture(/** @type {Buffer} */ (png));
  }

  /**
   * Puts a finger on the screen, or moves it if it is there.
   * @param {number} id
   * @param {number} x
   * @param {number} y
   */
  async touch(id, x, y) {
    const type = this.#fingers.has(id) ? "touchMove" : "touchStart";
    this.#fingers.set(id, { id, x, y });
    await this.cdp.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#fingers.values()] });
  }

  /** @param {number} id */
  async lift(id) {
    const finger = this.#fingers.get(id) ?? assert.fail(`finger ${id} is not on the screen`);
    this.#fingers.delete(id);
    await this.cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
  }

  /**
   * Taps with a finger of its own, so that others may stay down.
   * @param {number} x
   * @param {number} y
   */
  async tap(x, y) {
    const id = Math.max(-1, ...this.#fingers.keys()) + 1;
    await this.touch(id, x, y);
    await this.lift(id);
  }
}
