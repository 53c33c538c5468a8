// @ts-check
// Step by step's position. It is counted here, so that no key press is lost while the server is busy.
/** @import { Component, Steps } from "./types" */
import { reportAct, reportPosition } from "./acts.js";
import { decoded } from "./plotting.js";

/** @type {WeakMap<HTMLElement, Steps>} */
const shownSteps = new WeakMap();

/** @param {Component} component */
export default function mountStepper({ parentElement, data }) {
  const [root, sent] = [/** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-stepper")), decoded(data)];
  const reportStep = (step = 1) => reportPosition("step", step > 1 ? step : null, sent.screen);
  showStepper(root, sent, ({ run, step, isRevealed, isAsking }) => {
    reportStep(step);
    reportAct("stepper", { run, step, isRevealed, isAsking }, false);
  });
  reportStep(shownSteps.get(root)?.step);
}

/** @param {HTMLElement} root @param {Steps} sent @param {(steps: Steps) => void} onMove */
export function showStepper(root, sent, onMove) {
  const [slider, buttons] = [/** @type {HTMLInputElement} */ (root.querySelector("input")), [...root.querySelectorAll("button")]];
  const known = shownSteps.get(root);
  const steps = known?.run === sent.run && known.isAsking === sent.isAsking ? known : sent;
  shownSteps.set(root, steps);

  // When the class is asked, a step first shows its question, and Next reveals the answer.
  const isWaiting = () => steps.isAsking && !steps.isRevealed;
  /** @type {Record<string, () => [number, boolean]>} */
  const targets = {
    back: () => [Math.max(steps.first, steps.step - 1), steps.step > steps.first || steps.isRevealed],
    next: () => (isWaiting() || steps.step === steps.last ? [steps.step, true] : [steps.step + 1, !steps.isAsking]),
    update: () => [steps.updates.find((step) => step > steps.step) ?? steps.step, !steps.isAsking],
  };
  const show = () => {
    Object.assign(slider, { min: steps.first, max: steps.last, value: steps.step });
    /** @type {HTMLElement} */ (root.querySelector("output")).textContent = `${steps.step} of ${steps.last}`;
    for (const button of buttons) button.ariaDisabled = String(targets[button.name]()[0] === steps.step && !(button.name === "next" && isWaiting()));
    buttons[1].textContent = isWaiting() ? "Reveal" : "Next";
  };
  const go = (/** @type {number} */ step, /** @type {boolean} */ isRevealed) => {
    Object.assign(steps, { step, isRevealed });
    show();
    onMove(steps);
  };
  for (const button of buttons) button.onclick = () => go(...targets[button.name]());
  slider.oninput = () => go(slider.valueAsNumber, !steps.isAsking);
  document.onkeydown = (event) => {
    const action = { ArrowLeft: "back", ArrowRight: event.shiftKey ? "update" : "next" }[event.key];
    const isTyping = /** @type {HTMLElement} */ (event.target).matches("input, textarea, canvas, [role=slider]");
    if (action && root.checkVisibility() && !isTyping && !event.altKey && !event.metaKey && !event.ctrlKey) go(...targets[action]());
  };
  show();
}
