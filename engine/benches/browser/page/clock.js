// Runs the page's animation frames itself, with a steady clock. Import it before any engine.

/** A little over 1/60 s, so that an animation's frame never ends exactly on a step. */
const STEP_MS = 16.667;

const nextRealFrame = requestAnimationFrame.bind(window);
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

/** Runs one frame's callbacks, within a real frame. */
function runFrame() {
  return new Promise((resolve, reject) => {
    nextRealFrame(() => {
      const callbacks = waiting;
      waiting = new Map();
      now += STEP_MS;
      try {
        for (const callback of callbacks.values()) callback(now);
        resolve(undefined);
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** @param {number} frames Those that pass while the game loads do not count. */
export async function play(frames) {
  while (frames > 0) {
    await runFrame();
    if (!hasStarted) continue;
    frames--;
    // This waits for the GPU process, so that it is idle when the next frame starts.
    const error = shownContext().getError();
    if (error) throw new Error(`GL error ${error}`);
  }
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
