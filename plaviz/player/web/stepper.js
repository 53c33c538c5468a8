// @ts-check
// Step by step's position. It is counted here, so that no key press is lost while the server is busy.
/** @import { Component, Steps } from "./types" */
import { decoded } from "./plotting.js";

/** @type {WeakMap<HTMLElement, Steps>} */
const shownSteps = new WeakMap();

/** @param {Component} component */
export default function mountStepper({ parentElement, data, setStateValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-stepper"));
  const slider = /** @type {HTMLInputElement} */ (root.querySelector("input"));
  /** @type {Steps} */
  const sent = decoded(data);
  const known = shownSteps.get(root);
  const steps = known?.run === sent.run ? known : sent;
  shownSteps.set(root, steps);

  /** @type {Record<string, () => number>} */
  const targets = {
    back: () => Math.max(1, steps.step - 1),
    next: () => Math.min(steps.last, steps.step + 1),
    update: () => steps.updates.find((step) => step > steps.step) ?? steps.step,
  };
  const show = () => {
    Object.assign(slider, { max: steps.last, value: steps.step });
    /** @type {HTMLElement} */ (root.querySelector("output")).textContent = `${steps.step} of ${steps.last}`;
    for (const button of root.querySelectorAll("button")) button.ariaDisabled = String(targets[button.name]() === steps.step);
  };
  const go = (/** @type {number} */ step) => {
    steps.step = step;
    show();
    setStateValue("value", { run: steps.run, step });
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = { ArrowLeft: "back", ArrowRight: event.shiftKey ? "update" : "next" }[event.key];
    const isTyping = /** @type {HTMLElement} */ (event.target).matches("input, textarea, canvas");
    if (action && root.isConnected && !isTyping && !event.altKey && !event.metaKey && !event.ctrlKey) go(targets[action]());
  };
  for (const button of root.querySelectorAll("button")) button.onclick = () => go(targets[button.name]());
  slider.oninput = () => go(slider.valueAsNumber);
  document.onkeydown = onKey;
  show();
}
