// @ts-check
// The lesson's heading as a Streamlit component.
/** @import { Component, Heading } from "./types" */
import { reportAct } from "./acts.js";
import { showHeading } from "./heading.js";
import { decoded } from "./plotting.js";

/** @param {Component} component */
export default function mountTeaching({ parentElement, data }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-heading"));
  /** @type {{ heading: (Heading & { scene: number, scenes: number, isLeft: boolean }) | null }} */
  const { heading } = decoded(data);
  root.hidden = !heading;
  if (!heading) return;
  const wish = (/** @type {object} */ value) => reportAct("scene", value, true);
  const names = Array.from({ length: heading.scenes }, (_, k) => `${k + 1} of ${heading.scenes}`);
  showHeading(root, heading, names, heading.scene, {
    open: (scene) => wish({ scene }),
    turn: (by) => wish({ by }),
    choose: (choice, option) => wish({ choice, option }),
  });
  const button = (/** @type {string} */ name) => /** @type {HTMLButtonElement} */ (root.querySelector(`[name=${name}]`));
  Object.assign(button("return"), { disabled: !heading.isLeft, onclick: () => wish({ by: 0 }) });
  Object.assign(button("close"), { onclick: () => wish({ close: true }) });
  button("ask").hidden = true;
}
