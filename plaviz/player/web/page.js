// @ts-check
// What every page of the app needs from the browser: its first address in full, and its keys.

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One update, or one step"],
  ["Shift ← →", "The pocket's previous or next swap; on Step by step, the next update"],
  ["Home, End", "The start, or the end"],
  ["P", "Present, or stop presenting"],
  ["A", "Ask the class: hide the outcome, or reveal it"],
  ["↑ ↓, Shift ↑ ↓", "Move either end of a line that you drew"],
  ["Ctrl Z", "Undo an edit of your own points"],
  ["?", "This list"],
];

/** After a mouse click, space should go to the player and not press the same control again. @param {MouseEvent} event */
function releaseFocus({ detail }) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const isPressed = focused.matches("button, summary, a, [type=checkbox], [type=radio]");
  if (detail && isPressed && !focused.closest("[role=dialog], dialog")) setTimeout(() => focused.blur());
}

/** @param {KeyboardEvent} event */
function listKeys({ key, target }) {
  if (key !== "?" || /** @type {HTMLElement} */ (target).matches("input:not([type=range]), textarea") || document.querySelector("dialog.plaviz-keys")) return;
  const dialog = Object.assign(document.createElement("dialog"), { className: "plaviz-keys", ariaLabel: "Keys" });
  const rows = KEYS.map(([keys, action]) => `<tr><th>${keys}</th><td>${action}</td></tr>`).join("");
  dialog.innerHTML = `<h2>Keys</h2><table>${rows}</table><form method="dialog"><button>Close</button></form>`;
  dialog.onclose = () => dialog.remove();
  (document.querySelector(".stApp") ?? document.body).append(dialog);
  dialog.showModal();
}

/** @param {{ data: string }} component the query, as the server writes it */
export default function setUpPage({ data: query }) {
  if (document.body.dataset.plaviz) return;
  document.body.dataset.plaviz = "ready";
  const position = location.search.match(/[?&]((?:update|step)=\d+)/)?.[1];
  history.replaceState(history.state, "", `?${query}${position ? `&${position}` : ""}`);
  document.addEventListener("click", releaseFocus);
  document.addEventListener("keydown", listKeys);
}
