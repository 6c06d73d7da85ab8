// @ts-nocheck
// Records what a page plays. It is not type-checked, because it replaces parts of the browser.

/**
 * Runs in the page, and defines `microphone` there. Times and lengths are in the device's frames.
 * - `left` and `right` are the samples that were rendered, from frame 0.
 * - `clockReads` has the time of each look that the page took at the clock.
 */
export function installMicrophone() {
  const RECORDER = `registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([[left = new Float32Array(128), right = left]]) {
      this.port.postMessage({ start: currentFrame, left, right });
      return true;
    }
  })`;
  const microphone = (globalThis.microphone = { left: [], right: [], clockReads: [], isReady: false });

  globalThis.AudioContext = class extends AudioContext {
    #input = new GainNode(this);

    constructor(options) {
      super(options);
      microphone.context = this;
      microphone.now = () => Math.round(super.currentTime * this.sampleRate);
      this.audioWorklet.addModule(URL.createObjectURL(new Blob([RECORDER], { type: "text/javascript" }))).then(() => {
        const recorder = new AudioWorkletNode(this, "recorder");
        recorder.port.onmessage = ({ data }) => {
          for (const side of ["left", "right"]) {
            while (microphone[side].length < data.start) microphone[side].push(0);
            microphone[side].push(...data[side]);
          }
        };
        this.#input.connect(recorder).connect(super.destination);
        microphone.isReady = true;
      });
    }

    get destination() {
      return this.#input;
    }

    get currentTime() {
      microphone.clockReads.push(microphone.now());
      return super.currentTime;
    }
  };
}
