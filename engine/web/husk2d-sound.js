// @ts-check
// A queue of samples that plays through Web Audio. `SoundQueue`, in `src/runtime/audio/queue.rs`, says what it must do.
// It uses no worklet, because a page that is not served over HTTPS has none.

import { host } from "./husk2d-host.js";

/** Samples must be queued at least this long before the browser renders them. */
const LEAD_SECONDS = 0.03;
/** Sounds wait this long for a clock that has stopped or has yet to start, and then advance without it. */
const STALL_MILLISECONDS = 500;
/** Browsers differ in which of these may start sound. */
const GESTURES = ["keydown", "mousedown", "pointerup", "touchend", "click"];

class AudioQueue {
  context = new AudioContext({ latencyHint: "interactive" });
  /** @type {{ source: AudioBufferSourceNode, end: number }[]} What is queued, each with the frame that it ends at. */
  #pieces = [];
  #lastTime = 0;
  /** When the clock last moved, or was given a reason to. */
  #aliveAt = performance.now();
  #listeners = new AbortController();

  constructor() {
    const options = { capture: true, signal: this.#listeners.signal };
    const onGesture = () => (navigator.userActivation?.isActive ?? true) && this.#resume();
    // These stay for good, because iOS stops the sound again after a call, as "interrupted".
    for (const gesture of GESTURES) addEventListener(gesture, onGesture, options);
    const onVisibility = () => (document.hidden ? this.context.suspend().catch(() => {}) : this.#resume());
    document.addEventListener("visibilitychange", onVisibility, options);
    document.addEventListener("husk2d-over", () => this.#close(), options);
    if (document.hidden) onVisibility();
  }

  firstFreeFrame() {
    const time = this.context.currentTime;
    if (time !== this.#lastTime || document.hidden) this.#aliveAt = performance.now();
    this.#lastTime = time;
    if (!this.#isStalled()) return this.#frameAfter(this.#lead());
    this.#cut(0);
    // A gamepad's press may count as a gesture, but sends no event.
    if (navigator.userActivation?.isActive) this.context.resume().catch(() => {});
    return undefined;
  }

  /**
   * @param {number} start
   * @param {Float32Array} interleaved A view of the WebAssembly memory.
   */
  replace(start, interleaved) {
    const { context } = this;
    const rate = context.sampleRate;
    const frames = interleaved.length / 2;
    const source = frames > 0 && new AudioBufferSourceNode(context, { buffer: toBuffer(interleaved, rate) });
    // A source that starts late is out of step with the next. If mixing took too long, the old samples play on a little.
    const splice = Math.max(start, this.#frameAfter(this.#lead() / 2));
    if (source && splice < start + frames) {
      source.connect(context.destination);
      source.start(splice / rate, (splice - start) / rate);
      this.#cut(splice);
      this.#pieces.push({ source, end: start + frames });
    } else {
      this.#cut(splice);
    }
  }

  /** The browser renders `baseLatency` at a time, and may do so at any moment. */
  #lead() {
    return Math.max(LEAD_SECONDS, 2 * (this.context.baseLatency || 0));
  }

  /** @param {number} seconds */
  #frameAfter(seconds) {
    return Math.round((this.context.currentTime + seconds) * this.context.sampleRate);
  }

  /** @param {number} frame */
  #cut(frame) {
    const now = this.#frameAfter(0);
    this.#pieces = this.#pieces.filter((piece) => piece.end > now);
    for (const piece of this.#pieces.filter((piece) => piece.end > frame)) {
      piece.source.stop(frame / this.context.sampleRate);
      piece.end = frame;
    }
  }

  #isStalled() {
    return performance.now() - this.#aliveAt >= STALL_MILLISECONDS;
  }

  #resume() {
    // After a switch of apps, iOS may call a frozen context running. It must then be suspended before it can resume.
    const isFrozen = this.#isStalled() && this.context.currentTime === this.#lastTime;
    if (isFrozen && this.context.state === "running") this.context.suspend().catch(() => {});
    this.#aliveAt = performance.now();
    // If the browser refuses, the next gesture tries again.
    this.context.resume().catch(() => {});
  }

  #close() {
    this.#listeners.abort();
    this.context.close().catch(() => {});
  }
}

/**
 * @param {Float32Array} interleaved
 * @param {number} sampleRate
 */
function toBuffer(interleaved, sampleRate) {
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: interleaved.length / 2, sampleRate });
  for (const side of [0, 1]) {
    const samples = buffer.getChannelData(side);
    for (let frame = 0; frame < samples.length; frame++) samples[frame] = interleaved[2 * frame + side];
  }
  return buffer;
}

function open() {
  try {
    return new AudioQueue();
  } catch (cause) {
    host.warn(`warning: the game goes on without sound: ${cause}`);
    return null;
  }
}

/** @type {AudioQueue | null | undefined} Undefined until the game uses sound, and null if the browser has none. */
let queue;

/** @type {(() => void)[]} */
const waitingWork = [];
const tasks = new MessageChannel();
tasks.port1.onmessage = () => host.isOver() || waitingWork.shift()?.();

export const speakers = {
  /**
   * Firefox reads the clock only when a task starts, and sends changes only when it ends, so the task must be short.
   *
   * @param {() => void} work
   */
  afterFrame(work) {
    waitingWork.push(work);
    tasks.port2.postMessage(null);
  },
  firstFreeFrame() {
    if (queue === undefined) queue = open();
    return queue?.firstFreeFrame();
  },
  rate: () => queue?.context.sampleRate,
  /** @type {AudioQueue["replace"]} */
  replace: (start, interleaved) => queue?.replace(start, interleaved),
};
