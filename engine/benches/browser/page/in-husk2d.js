// Starts `../game.rs`.

import { markStart } from "./clock.js";
import { start as startSite } from "./husk2d.js";

/**
 * @param {HTMLElement} box
 * @param {import("./workload.js").WorkloadName} workload
 */
export async function start(box, workload) {
  Object.assign(globalThis, { workload });
  await startSite(box);
  markStart();
}
