// @ts-check
// What every page of the app needs from the browser: its first address in full, and keys that stay with the page.

/** After a mouse click, space should go to the player and not press the same control again. @param {MouseEvent} event */
function releaseFocus({ detail }) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const isPressed = focused.matches("button, summary, a, [type=checkbox], [type=radio]");
  if (detail && isPressed && !focused.closest("[role=dialog]")) setTimeout(() => focused.blur());
}

/** @param {{ data: string }} component the query, as the server writes it */
export default function keepAddress({ data: query }) {
  if (document.body.dataset.plaviz) return;
  document.body.dataset.plaviz = "ready";
  history.replaceState(history.state, "", `?${query}`);
  document.addEventListener("click", releaseFocus);
}
