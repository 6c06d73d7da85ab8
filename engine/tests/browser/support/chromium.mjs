// @ts-check
// Starts the Chromium on PATH, or the one that the CHROMIUM variable names.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const FLAGS = [
  // WebGL 2 on the system's driver, which is the one that the native pictures come from.
  "--use-angle=gl-egl",
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  "--autoplay-policy=document-user-activation-required",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export function launchChromium() {
  const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? find(), args: FLAGS });
}
