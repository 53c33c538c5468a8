// @ts-check
// The keys that belong to a whole page, and the list of all keys.
/** @import { SlideEvent } from "../types" */
import { toggleFullScreen } from "./scene.js";

/** @typedef {[keys: string, meaning: string, action?: () => unknown]} Key */

/** A clicker's button for a blank screen sends B or a full stop. @param {(event: SlideEvent) => void} send
 * @returns {Key[]} */
export const presentingKeys = (send) => [
  ["Page Down, Page Up", "A lesson's next or previous scene"],
  ["A", "Ask the class: hide the outcome, or reveal it", () => send({ asking: "toggle" })],
  ["R, B, .", "Reveal the answer", () => send({ asking: "reveal" })],
  ["F", "Full screen", toggleFullScreen],
];

/** @type {Key[]} */
const PLAYER_KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One update, or one step"],
  ["Shift ← →", "The pocket's previous or next swap; on Step by step, the next update"],
  ["Home, End", "The start, or the end"],
  [
    "↑ ↓, Shift ↑ ↓",
    "Turn a picture in 3-D or Fisher's direction, move the cut-off, or move either end of a line that you drew",
  ],
  ["Escape", "Stop following an example"],
  ["?", "This list"],
];

/** Whoever came to a control with Tab means to work it with the keys. */
let isUsingPointer = false;

/** After a click on a menu or a button, keys are for the player again. @param {KeyboardEvent} event */
function passKeyOn(event) {
  const { key, code, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
  const focused = /** @type {HTMLElement} */ (event.target);
  if (key === "Tab") isUsingPointer = false;
  const isControl =
    focused.matches("button, summary, a, select, [type=checkbox], [type=radio], plaviz-control [type=range]") &&
    !focused.closest("dialog");
  if (!isUsingPointer || !isControl || ctrlKey || metaKey || altKey || !/^(.|Arrow.*|Home|End|Page.*)$/.test(key))
    return;
  event.preventDefault();
  event.stopImmediatePropagation();
  focused.blur();
  document.body.dispatchEvent(
    new KeyboardEvent("keydown", { key, code, shiftKey, repeat, bubbles: true, cancelable: true }),
  );
}

/** By how many scenes this key turns. @param {KeyboardEvent} event */
export function sceneKey({ key, ctrlKey, repeat, target }) {
  const isForScenes = !ctrlKey && !repeat && !(/** @type {HTMLElement} */ (target).matches("textarea, dialog *"));
  return (isForScenes && { PageDown: 1, PageUp: -1 }[key]) || 0;
}

/** @param {Key[]} keys @param {string} parent */
function listKeys(keys, parent) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "plaviz-keys", ariaLabel: "Keys" });
  const rows = keys.map(([key, meaning]) => `<tr><th>${key}</th><td>${meaning}</td></tr>`).join("");
  dialog.innerHTML = `<h2>Keys</h2><table>${rows}</table><form method="dialog"><button>Close</button></form>`;
  dialog.onclose = () => dialog.remove();
  document.querySelector(parent)?.append(dialog);
  dialog.showModal();
}

/** @param {Key[]} keys @param {string} parent selects the element whose theme their list gets */
export function listenForKeys(keys, parent = "body") {
  addEventListener("pointerdown", () => (isUsingPointer = true), { capture: true });
  addEventListener("keydown", passKeyOn, { capture: true });
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
    const isTyping = /** @type {HTMLElement} */ (target).matches(
      "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, canvas",
    );
    if (isTyping || ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog.plaviz-keys")) return;
    if (key === "?") return listKeys([...keys, ...PLAYER_KEYS], parent);
    keys.find(([names]) => names.split(", ").includes(key.toUpperCase()))?.[2]?.();
  });
}
