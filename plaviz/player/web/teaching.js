// @ts-check
// The lesson's heading as a Streamlit component. It also keeps the lessons in the tab, so that a reload loses none.
/** @import { Component, Heading } from "./types" */
import { showHeading } from "./heading.js";
import { decoded } from "./plotting.js";

const STORAGE_KEY = "plaviz-lessons";

/** A press may come before the server has answered the last one, and must then build on that.
 * @type {{ id: string, scene?: number } | undefined} */
let lastRequest;

/** @param {Component} component */
export default function mountTeaching({ parentElement, data, setStateValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-heading"));
  /** @type {{ heading: (Heading & { scene: number, scenes: number, isLeft: boolean }) | null, kept: object | null, answered: string | null }} */
  const { heading, kept, answered } = decoded(data);
  const send = (/** @type {object} */ request) => {
    lastRequest = { id: String(Math.random()), ...request };
    setStateValue("value", lastRequest);
  };
  const stored = sessionStorage.getItem(STORAGE_KEY);
  if (kept) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  else if (stored) send({ restore: JSON.parse(stored) });

  // The Export menu's button.
  document.onclick = ({ target }) => {
    if (/** @type {HTMLElement} */ (target).matches("[data-plaviz-add-scene]")) send({ add: location.search });
  };
  root.hidden = !heading;
  if (!heading) return;
  const go = (/** @type {(scene: number) => number} */ to) => {
    const now = (lastRequest?.id !== answered ? lastRequest?.scene : undefined) ?? heading.scene;
    if (to(now) >= 0 && to(now) < heading.scenes) send({ scene: to(now) });
  };
  const names = Array.from({ length: heading.scenes }, (_, k) => `${k + 1} of ${heading.scenes}`);
  showHeading(root, heading, names, heading.scene, { go, choose: (chosen) => send({ chosen }) });
  const button = (/** @type {string} */ name) => /** @type {HTMLButtonElement} */ (root.querySelector(`[name=${name}]`));
  Object.assign(button("return"), { disabled: !heading.isLeft, onclick: () => go((now) => now) });
  Object.assign(button("close"), { onclick: () => send({ close: true }) });
  button("ask").hidden = true;
}
