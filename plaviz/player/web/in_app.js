// @ts-check
// The player as a Streamlit component. Streamlit calls this again whenever the data changes.
/** @import { Component } from "./types" */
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
export default function mountPlayer({ parentElement, data, setStateValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-player"));
  whenPlotlyIsLoaded().then(() => {
    if (!root.isConnected) return;
    const [payload, known] = [decoded(data), players.get(root)];
    fitToWindow(root);
    if (known) return known.load(payload);
    const player = new Player(root, payload, (edit) => setStateValue("value", edit));
    players.set(root, player);
    const watcher = new ResizeObserver(() => {
      if (root.isConnected) return requestAnimationFrame(() => fitToWindow(root));
      watcher.disconnect();
      player.stopListening();
    });
    watcher.observe(root.closest("[data-testid=stMainBlockContainer]") ?? root);
    watcher.observe(root);
  });
}
