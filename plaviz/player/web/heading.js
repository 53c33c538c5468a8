// @ts-check
// A scene's title, words and choices, and the buttons that go to another scene.
/** @import { Heading } from "./types" */

/** @param {HTMLElement} root @param {Heading} heading @param {string[]} sceneNames @param {number} scene
 * @param {{ open: (scene: number) => void, turn: (by: number) => void, choose: (choice: number, option: number) => void }} actions */
export function showHeading(root, { title, say, choices }, sceneNames, scene, { open, turn, choose }) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLButtonElement} */ (root.querySelector(selector));
  root.hidden = false;
  find("h2").textContent = title;
  find(".say").innerHTML = say; // Python has made this HTML, and escaped all that the lesson's author wrote
  find("select").replaceChildren(...sceneNames.map((name, k) => new Option(name, String(k), false, k === scene)));
  find("select").onchange = () => open(Number(find("select").value));
  Object.assign(find("[name=previous]"), { disabled: !scene, onclick: () => turn(-1) });
  Object.assign(find("[name=next]"), { disabled: scene === sceneNames.length - 1, onclick: () => turn(1) });
  const groups = choices.map(({ label, options, chosen }, c) => {
    const buttons = options.map((textContent, k) =>
      Object.assign(document.createElement("button"), { type: "button", textContent, ariaPressed: String(k === chosen), onclick: () => choose(c, k) }),
    );
    const group = Object.assign(document.createElement("div"), { className: "choice", role: "group", ariaLabel: label });
    group.append(label, ...buttons);
    return group;
  });
  const focused = [...root.querySelectorAll(".choice button")].indexOf(/** @type {Element} */ (document.activeElement));
  find(".choices").replaceChildren(...groups);
  /** @type {HTMLElement | undefined} */ (root.querySelectorAll(".choice button")[focused])?.focus();
}
