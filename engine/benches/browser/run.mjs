// Prints the script time of a frame in Chromium, for husk2d, PixiJS and Phaser, as a Markdown table.
//
//   cargo husk2d build --web -p husk2d --example workloads --out target/browser/workloads
//   cd engine/benches/browser && npm ci && node run.mjs [WORKLOAD or ENGINE]...
//
// It needs Linux with Mesa, and the Chromium on PATH or in the CHROMIUM variable.
//
// Script time is Chromium's `ScriptDuration`, in the CPU time of the page's thread: the game, the engine and its WebGL
// calls, but no wait for the GPU process. While frames are timed, Mesa takes Chromium's calls and draws nothing. Before
// that, each page is played with the rasteriser on, and the pictures must agree.

import { execFileSync } from "node:child_process";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { OUTPUT, readSite, serve } from "../../tests/browser/support/server.mjs";
import manifest from "./package.json" with { type: "json" };
import { COUNTS, HEIGHT, WIDTH } from "./page/workload.js";
import { checkPicture } from "./pictures.mjs";

/** @typedef {import("./page/workload.js").WorkloadName} WorkloadName */
/** @typedef {import("playwright-core").Browser} Browser */
/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {string} engine Its page script is `in-ENGINE.js`.
 * @property {WorkloadName[]} [only] For an engine's specialised container, the workloads that it can draw.
 */

const { "pixi.js": pixiVersion, phaser: phaserVersion } = manifest.devDependencies;
/** @type {Contender[]} */
const CONTENDERS = [
  { name: "husk2d", engine: "husk2d" },
  { name: `PixiJS ${pixiVersion}`, engine: "pixi" },
  { name: "PixiJS, ParticleContainer", engine: "pixi", only: ["swarm", "spin"] },
  { name: `Phaser ${phaserVersion}`, engine: "phaser" },
  { name: "Phaser, Blitter", engine: "phaser", only: ["swarm"] },
];
/** Time for the optimising compilers. */
const WARM_UP_FRAMES = 90;
const TIMED_FRAMES = 121;
/** The first enemies are then in the middle of their second pose. */
const PICTURE_FRAME = 11;
const FLAGS = [
  "--use-angle=gl-egl",
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** @param {boolean} hasHusk2d */
async function readFiles(hasHusk2d) {
  /** @type {import("../../tests/browser/support/server.mjs").Files} */
  const files = hasHusk2d ? await readSite("workloads") : new Map();
  /** @param {string} path */
  const here = (path) => new URL(path, import.meta.url);
  for (const name of await readdir(here("page"))) files.set(name, await readFile(here(`page/${name}`)));
  files.set("pixi.js", await readFile(here("node_modules/pixi.js/dist/pixi.min.mjs")));
  files.set("phaser.js", await readFile(here("node_modules/phaser/dist/phaser.esm.min.js")));
  return files;
}

/** @param {Record<string, string>} variables */
function launch(variables) {
  const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const env = { ...process.env, ...variables };
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? find(), args: FLAGS, env });
}

/**
 * Plays a workload's first frames in a new tab. The caller closes it.
 * @param {Browser} browser
 * @param {Contender} contender
 * @param {WorkloadName} workload
 * @param {number} frames
 */
async function play(browser, { engine, only }, workload, frames) {
  const tab = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  await tab.goto(origin);
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => tab.on("pageerror", reject));
  const played = tab.evaluate(
    async ({ engine, workload, isSpecialised, frames }) => {
      const clock = await import(`${location.origin}/clock.js`);
      const { start } = await import(`${location.origin}/in-${engine}.js`);
      const started = start(document.getElementById("game"), workload, isSpecialised);
      await Promise.all([clock.play(frames), started]);
      Object.assign(window, { clock });
    },
    { engine, workload, isSpecialised: only !== undefined, frames },
  );
  await Promise.race([played, failure]);
  return tab;
}

/**
 * @param {Contender} contender
 * @param {WorkloadName} workload
 */
const runs = ({ only }, workload) => only?.includes(workload) ?? true;

/** Compares each picture with the first contender's, and leaves them all in `OUTPUT`. */
async function checkPictures() {
  const browser = await launch({});
  await mkdir(OUTPUT, { recursive: true });
  for (const workload of workloads) {
    let reference;
    for (const contender of contenders.filter((it) => runs(it, workload))) {
      const path = join(OUTPUT, `${workload} in ${contender.name}.png`);
      const tab = await play(browser, contender, workload, PICTURE_FRAME);
      const picture = await tab.screenshot();
      await tab.close();
      await writeFile(path, picture);
      process.stderr.write(`${path}: `);
      console.error(`${checkPicture(workload, picture, (reference ??= picture))} pixels differ`);
    }
  }
  await browser.close();
}

/**
 * Plays the timed frames, and returns the script time of each in milliseconds.
 * @param {import("playwright-core").Page} tab
 */
async function scriptTimes(tab) {
  const session = await tab.context().newCDPSession(tab);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const totalMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "ScriptDuration")?.value);
  };
  const times = [];
  while (times.length < TIMED_FRAMES) {
    const before = await totalMs();
    await tab.evaluate("clock.play(1)");
    times.push((await totalMs()) - before);
  }
  return times;
}

/**
 * @param {Browser} browser
 * @param {Contender} contender
 * @param {WorkloadName} workload
 */
async function timeCell(browser, contender, workload) {
  const tab = await play(browser, contender, workload, WARM_UP_FRAMES);
  const times = await scriptTimes(tab);
  const calls = await tab.evaluate("clock.countDrawCalls()");
  const renderer = String(await tab.evaluate("clock.rendererName()"));
  await tab.close();
  if (!renderer.includes("NOOP")) throw new Error(`${renderer} ignores GALLIUM_NOOP`);
  if (calls === 0) throw new Error(`${contender.name} made no draw call in ${workload}`);
  const median = times.sort((a, b) => a - b)[TIMED_FRAMES >> 1];
  return `${median.toFixed(2)} ms, ${calls} ${calls === 1 ? "call" : "calls"}`;
}

async function printTable() {
  const browser = await launch({ GALLIUM_NOOP: "1" });
  console.log(`| Chromium ${browser.version()} | ${workloads.join(" | ")} |`);
  console.log(`| --- |${" ---: |".repeat(workloads.length)}`);
  for (const contender of contenders) {
    const cells = [];
    for (const workload of workloads) {
      cells.push(runs(contender, workload) ? await timeCell(browser, contender, workload) : "–");
    }
    console.log(`| ${contender.name} | ${cells.join(" | ")} |`);
  }
  await browser.close();
}

const words = process.argv.slice(2);
const allWorkloads = /** @type {WorkloadName[]} */ (Object.keys(COUNTS));
const known = [...allWorkloads, ...new Set(CONTENDERS.map((it) => it.engine))];
const unknown = words.find((word) => !known.includes(word));
if (unknown) throw new Error(`${unknown} is not one of ${known.join(", ")}`);

/**
 * The items that the arguments name, or all if they name none.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} nameOf
 */
function chosen(items, nameOf) {
  const named = items.filter((item) => words.includes(nameOf(item)));
  return named.length > 0 ? named : items;
}

const workloads = chosen(allWorkloads, String);
const contenders = chosen(CONTENDERS, (it) => it.engine);
/** @type {Function[]} */
const cleanUps = [];
const files = await readFiles(contenders.some((it) => it.engine === "husk2d"));
const origin = await serve({ after: (cleanUp) => void (cleanUp && cleanUps.push(cleanUp)) }, files);
await checkPictures();
await printTable();
for (const cleanUp of cleanUps) cleanUp();
