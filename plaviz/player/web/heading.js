// @ts-check
// A scene's title, words and choices, and the buttons and keys that go to another scene.
/** @import { Heading } from "./types" */

/** @param {HTMLElement} root @param {Heading} heading @param {string[]} sceneNames @param {number} scene
 * @param {{ go: (to: (scene: number) => number) => void, choose: (chosen: number[]) => void }} actions */
export function showHeading(root, { title, say, choices }, sceneNames, scene, { go, choose }) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLButtonElement} */ (root.querySelector(selector));
  root.hidden = false;
  find("h2").textContent = title;
  find(".say").innerHTML = say; // Python has made this HTML, and escaped all that the lesson's author wrote
  find("select").replaceChildren(...sceneNames.map((name, k) => new Option(name, String(k), false, k === scene)));
  find("select").onchange = () => {
    go(() => Number(find("select").value));
    find("select").blur();
  };
  Object.assign(find("[name=previous]"), { disabled: !scene, onclick: () => go((now) => now - 1) });
  Object.assign(find("[name=next]"), { disabled: scene === sceneNames.length - 1, onclick: () => go((now) => now + 1) });
  const chosen = choices.map((choice) => choice.chosen);
  const groups = choices.map(({ label, options }, c) => {
    const buttons = options.map((textContent, k) => {
      const onclick = () => {
        chosen[c] = k;
        choose([...chosen]);
      };
      return Object.assign(document.createElement("button"), { type: "button", textContent, ariaPressed: String(k === chosen[c]), onclick });
    });
    const group = Object.assign(document.createElement("div"), { className: "choice", role: "group", ariaLabel: label });
    group.append(label, ...buttons);
    return group;
  });
  const focused = [...root.querySelectorAll(".choice button")].indexOf(/** @type {Element} */ (document.activeElement));
  find(".choices").replaceChildren(...groups);
  /** @type {HTMLElement | undefined} */ (root.querySelectorAll(".choice button")[focused])?.focus();
  window.onkeydown = (event) => {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    if (!by || root.hidden || event.ctrlKey || /** @type {HTMLElement} */ (event.target).matches("textarea")) return;
    event.preventDefault();
    go((now) => now + by);
  };
}
