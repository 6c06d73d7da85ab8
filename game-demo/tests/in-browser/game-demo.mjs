#!/usr/bin/env node
// @ts-check
// Stands in for `game-demo`, under `start.mjs`: it takes the same arguments, and runs the command in Chromium.
// The page gets the files in and under the folder of each file that an argument names. Only `--out` is written.

import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join, resolve } from "node:path";
import { json } from "node:stream/consumers";

const address = process.env.HUSK2D_IN_BROWSER;
if (!address) {
  console.error("game-demo.mjs must be run under start.mjs, which opens Chromium");
  process.exit(2);
}

/** @param {string} path */
const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();

const args = process.argv.slice(2);
const out = args.includes("--out") ? args[args.indexOf("--out") + 1] : undefined;
/** @type {Record<string, string>} */
const files = {};
for (const [index, argument] of args.entries()) {
  if (argument === out || !isFile(argument)) continue;
  args[index] = resolve(argument);
  const folder = dirname(args[index]);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  for (const path of paths.filter(isFile)) files[path] = readFileSync(path, "base64");
}

const [response] = await once(request(address, { method: "POST" }).end(JSON.stringify({ args, files })), "response");
const { status, stdout, stderr, saved } = /** @type {import("./page.mjs").Outcome} */ (await json(response));
if (out && out in saved) writeFileSync(out, saved[out], "base64");
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = status;
