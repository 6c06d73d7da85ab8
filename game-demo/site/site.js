// @ts-check
// Shows the front page, or the demo that the address names.

import { drop, start } from "./husk2d.js";

/**
 * @typedef {object} Demo
 * @property {string} program `game-demo` reads the address too, to choose between the lab and the workbench.
 * @property {{ accept: string, multiple: boolean }} [picker]
 */

/** @type {Map<string, Demo>} */
const DEMOS = new Map([
  ["#lab", { program: "game-demo", picker: { accept: "image/*,.tga,.pvr,.ccz", multiple: false } }],
  // A phone greys out the files whose types it does not know, and it knows no shader's.
  ["#shader", { program: "game-demo", picker: { accept: "", multiple: true } }],
  ["#play", { program: "emberwood" }],
]);

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`index.html has no ${selector}`);
  return found;
}

const picker = find("#open input", HTMLInputElement);
const box = find("#box", HTMLElement);

function showDemo() {
  const demo = DEMOS.get(location.hash);
  if (!demo) return;
  // A page can start only one program.
  onhashchange = () => location.reload();
  document.documentElement.dataset.demo = location.hash.slice(1);
  find("#front", HTMLElement).hidden = true;
  find("#demo", HTMLElement).hidden = false;
  find(`nav a[href="${location.hash}"]`, HTMLElement).ariaCurrent = "page";
  find("#open", HTMLElement).hidden = !demo.picker;
  Object.assign(picker, demo.picker);
  start(box, { program: demo.program });
}

onhashchange = showDemo;
showDemo();

picker.addEventListener("change", async () => {
  await drop(picker.files ?? []);
  // Otherwise picking the same file again, after editing it, would not count as a change.
  picker.value = "";
  box.querySelector("canvas")?.focus();
});

// A file that is dropped on the bar would make the browser leave the page, and show the file.
const bar = find("nav", HTMLElement);
bar.addEventListener("dragover", (event) => event.preventDefault());
bar.addEventListener("drop", (event) => {
  event.preventDefault();
  drop(event.dataTransfer?.files ?? []);
});

// `src/system/browser.rs` sends this. A page that is not served over HTTPS has no clipboard.
addEventListener("demo-copy", async (event) => {
  const text = /** @type {CustomEvent<string>} */ (event).detail;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = find("#copy textarea", HTMLTextAreaElement);
    field.value = text;
    find("#copy", HTMLDialogElement).showModal();
    field.select();
  }
});

// Only the game has a full screen, and it is wider than it is high. A desktop refuses to turn.
document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) screen.orientation.lock?.("landscape").catch(() => {});
});
