// @ts-check
// The player as a block of a screen.
/** @import { Host, Part } from "../types" */
import { fromMarkup } from "../drawing/dom.js";
import PLAYER_MARKUP from "./player.html";
import { Player } from "./player.js";

/** @param {Element} element @returns {Element[]} */
const ancestorsOf = ({ parentElement }) => (parentElement ? [parentElement, ...ancestorsOf(parentElement)] : []);

/** @param {Host} host @returns {Part} */
export function playerPart(host) {
  const root = fromMarkup(PLAYER_MARKUP);
  /** @type {Player | undefined} */
  let player;
  // On a page, the player takes what is left of the window below it.
  const fitToWindow = () => {
    const scrolled = ancestorsOf(root).reduce((sum, { scrollTop }) => sum + scrollTop, 0);
    if (document.fullscreenElement !== root)
      root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrolled}px`);
  };
  const watcher = new ResizeObserver(() => requestAnimationFrame(fitToWindow));
  return {
    root,
    draw({ replay }, context) {
      if (!player?.transport.animation && !context.isPreview) fitToWindow();
      if (player) return player.show(replay, context);
      player = new Player(root, replay, context, host);
      for (const each of [root, ...ancestorsOf(root)]) watcher.observe(each);
    },
    remove() {
      watcher.disconnect();
      player?.stopListening();
    },
  };
}
