// @ts-check
// The player as a Streamlit component. Streamlit calls this again whenever the data changes.
/** @import { Component } from "./types" */
import { positionInAddress, reportAct, reportPosition } from "./acts.js";
import { Player } from "./player.js";
import { decoded, whenPlotlyIsLoaded } from "./plotting.js";

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();

/** The player takes what is left of the window below it. @param {HTMLElement} root */
function fitToWindow(root) {
  const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  if (!document.fullscreenElement) root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrolled}px`);
}

/** @param {Component} component */
export default function mountPlayer({ parentElement, data }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-player"));
  whenPlotlyIsLoaded().then(() => {
    if (!root.isConnected) return;
    const [payload, known] = [decoded(data), players.get(root)];
    root.dataset.screen = payload.screen;
    fitToWindow(root);
    if (known) return known.load(payload);
    const player = new Player(root, payload, {
      onEdit: (edit) => reportAct("player", edit, true),
      opensAt: () => positionInAddress("update"),
      onRest: (position) => reportPosition("update", position, Number(root.dataset.screen)),
    });
    players.set(root, player);
    // The Export menu's buttons for the picture.
    const save = (/** @type {MouseEvent} */ { target }) => {
      const { plavizPicture } = /** @type {HTMLElement} */ (target).dataset;
      if (plavizPicture) player.save(plavizPicture);
    };
    document.addEventListener("click", save);
    const watcher = new ResizeObserver(() => {
      if (root.isConnected) return requestAnimationFrame(() => fitToWindow(root));
      watcher.disconnect();
      document.removeEventListener("click", save);
      player.stopListening();
    });
    watcher.observe(root.closest("[data-testid=stMainBlockContainer]") ?? root);
    watcher.observe(root);
  });
}
