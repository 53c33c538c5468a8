// @ts-check
// The keys that belong to a whole page, and the list of all keys.

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One update, or one step"],
  ["Shift ← →", "The pocket's previous or next swap; on Step by step, the next update"],
  ["Home, End", "The start, or the end"],
  ["Page Down, Page Up", "A lesson's next or previous scene"],
  ["A", "Ask the class: hide the outcome, or reveal it"],
  ["↑ ↓, Shift ↑ ↓", "Move either end of a line that you drew"],
  ["?", "This list"],
];

/** After a mouse click, space should go to the player and not press the same control again. @param {MouseEvent} event */
function releaseFocus({ detail }) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const isPressed = focused.matches("button, summary, a, [type=checkbox], [type=radio]");
  if (detail && isPressed && !focused.closest("[role=dialog], dialog")) setTimeout(() => focused.blur());
}

/** @param {string[][]} keys */
function listKeys(keys) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "plaviz-keys", ariaLabel: "Keys" });
  const rows = keys.map(([key, action]) => `<tr><th>${key}</th><td>${action}</td></tr>`).join("");
  dialog.innerHTML = `<h2>Keys</h2><table>${rows}</table><form method="dialog"><button>Close</button></form>`;
  dialog.onclose = () => dialog.remove();
  (document.querySelector(".stApp") ?? document.body).append(dialog);
  dialog.showModal();
}

/** @param {Record<string, string>} buttons by key, the selector of the button that it presses @param {string[][]} moreKeys */
export function listenForKeys(buttons, moreKeys = []) {
  document.addEventListener("click", releaseFocus);
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
    const isTyping = /** @type {HTMLElement} */ (target).matches("input:not([type=range], [type=radio], [type=checkbox]), textarea, select, canvas");
    if (isTyping || ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog.plaviz-keys")) return;
    if (key === "?") return listKeys([...moreKeys, ...KEYS]);
    const selector = buttons[key.toLowerCase()];
    if (selector) /** @type {HTMLElement | null} */ (document.querySelector(selector))?.click();
  });
}
