// Runs the page's animation frames itself, with a steady clock, and times their callbacks. Import it before any engine.

/** A little over 1/60 s, so that an animation's frame never ends exactly on a step. */
const STEP_MS = 16.667;

const nextRealFrame = requestAnimationFrame.bind(window);
const realNow = performance.now.bind(performance);
/** @type {Map<number, FrameRequestCallback>} */
let waiting = new Map();
let lastId = 0;
let now = 0;
let hasStarted = false;
/** @type {WebGLRenderingContext[]} */
const contexts = [];

performance.now = () => now;
window.requestAnimationFrame = (callback) => {
  waiting.set(++lastId, callback);
  return lastId;
};
window.cancelAnimationFrame = (id) => void waiting.delete(id);

HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
  apply(getContext, canvas, args) {
    const context = Reflect.apply(getContext, canvas, args);
    if (context && args[0].includes("webgl")) contexts.push(context);
    return context;
  },
});

/** The context of the canvas on the page. Engines open others, to probe the browser. */
function shownContext() {
  const gl = contexts.find(({ canvas }) => canvas instanceof HTMLCanvasElement && canvas.isConnected);
  if (!gl) throw new Error(`the page shows no WebGL canvas. ${document.body.innerText}`);
  return gl;
}

/** A game calls this just before its first update, or during it. Frames count from that one. */
export function markStart() {
  hasStarted = true;
}

/**
 * Runs one frame's callbacks within a real frame, and returns their time in milliseconds.
 * @returns {Promise<number>}
 */
async function runFrame() {
  await new Promise(nextRealFrame);
  const callbacks = waiting;
  waiting = new Map();
  now += STEP_MS;
  const start = realNow();
  for (const callback of callbacks.values()) callback(now);
  return realNow() - start;
}

/**
 * Plays the game's first frames, and returns the script time of each.
 * @param {number} count
 */
export async function play(count) {
  const times = [];
  while (times.length < count) {
    const time = await runFrame();
    if (!hasStarted) continue;
    times.push(time);
    // This waits for the GPU process, so that no frame's script waits for an earlier frame's drawing.
    const error = shownContext().getError();
    if (error) throw new Error(`GL error ${error}`);
  }
  return times;
}

export function rendererName() {
  const gl = shownContext();
  return String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/** Plays one more frame, and returns how many draw calls it made. */
export async function countDrawCalls() {
  const gl = shownContext();
  let calls = 0;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = Reflect.get(gl, name);
    Reflect.set(gl, name, (/** @type {number[]} */ ...args) => (calls++, draw.apply(gl, args)));
  }
  await runFrame();
  return calls;
}
