// Checks that a contender drew the scene, so that a wrong picture fails instead of being timed.

import { PNG } from "pngjs";

/** In levels out of 255. It allows for the rounding of many blends, and of art that passed through a 2D canvas. */
const TOLERANCE = 8;
/** The engines break ties in the sort differently, and some start an animation a frame later. */
const MAX_WRONG_FRACTION = { swarm: 0.001, spin: 0.001, horde: 0.02 };
const MIN_LIT_FRACTION = 0.25;

/**
 * Throws unless the picture is well filled, and agrees with the reference. Returns how many pixels differ.
 * @param {import("./page/workload.js").WorkloadName} workload
 * @param {Buffer} png
 * @param {Buffer} referencePng
 */
export function checkPicture(workload, png, referencePng) {
  const [{ data }, reference] = [png, referencePng].map((it) => PNG.sync.read(it));
  const pixels = data.length / 4;
  let lit = 0;
  let wrong = 0;
  for (let start = 0; start < data.length; start += 4) {
    const channels = [start, start + 1, start + 2];
    if (channels.some((index) => data[index] > 0)) lit++;
    if (channels.some((index) => Math.abs(data[index] - reference.data[index]) > TOLERANCE)) wrong++;
  }
  if (lit < pixels * MIN_LIT_FRACTION) throw new Error("the picture is nearly blank");
  if (wrong > pixels * MAX_WRONG_FRACTION[workload]) throw new Error(`the picture is wrong in ${wrong} pixels`);
  return wrong;
}
