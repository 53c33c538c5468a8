// @ts-check
// A scene's title, words, question and answer, and the bar of buttons that goes with them.
/** @import { Choice, SceneState, SlideEvent } from "../types" */
import { element, fillOptions, find, fromMarkup, write } from "../drawing/dom.js";
import { onChoice } from "./menus.js";
import SCENE_MARKUP from "./scene.html";

export const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

export class SceneFrame {
  /** @param {(event: SlideEvent) => void} send */
  constructor(send) {
    this.root = fromMarkup(SCENE_MARKUP);
    this.send = send;
    /** @type {Record<string, SlideEvent>} */
    const events = {
      previous: { by: -1 },
      next: { by: 1 },
      return: { by: 0 },
      close: { close: true },
      ask: { asking: "ask" },
      reveal: { asking: "reveal" },
      stop: { asking: "stop" },
    };
    // The asking buttons take each other's place, so a double click would undo itself.
    for (const [name, each] of Object.entries(events))
      this.control(name).onclick = ({ detail }) => (each.asking && detail > 1) || send(each);
    onChoice(this.control("scene"), (scene) => send({ scene: Number(scene) }));
  }

  /** @param {string} name */
  control(name) {
    return find(this.root, `.scene-bar [name=${name}]`);
  }

  /** While the class is asked only the question stands, since the title and the words may tell the picture's outcome.
   * @param {SceneState} state */
  show({ scene, titles, index, isAsking, isRevealed }) {
    const [{ root }, isSecret] = [this, isAsking && !isRevealed];
    root.classList.toggle("of-scene", Boolean(scene));
    root.classList.toggle("secret", isSecret);
    const isJustRevealed = isRevealed && !root.classList.contains("revealed") && root.isConnected;
    root.classList.toggle("revealed", isRevealed);
    root.classList.toggle("words-alone", Boolean(scene?.hasWordsAlone));
    const hidesWords = isSecret && !scene?.hasWordsAlone;
    write(find(root, "h2"), hidesWords ? "" : (scene?.title ?? ""));
    root.classList.toggle("changed", Boolean(scene?.changes));
    write(find(root, ".changes"), isSecret ? "" : (scene?.changes ?? ""));
    // Python has made this HTML, and escaped all that the lesson's author wrote.
    find(root, ".say").innerHTML = hidesWords ? "" : (scene?.say ?? "");
    find(root, ".question").innerHTML = scene?.question ?? "";
    find(root, ".answer").innerHTML = isSecret ? "" : (scene?.answer ?? "");
    this.#showChoices(scene?.choices ?? []);
    // On a phone the button may be far below it.
    if (isJustRevealed) find(root, scene?.answer ? ".answer" : ".lead").scrollIntoView({ block: "nearest" });

    const names = titles.map(
      (title, k) => `${k + 1} of ${titles.length}${isAsking || k === index ? "" : `\u2003${title}`}`,
    );
    fillOptions(
      this.control("scene"),
      names.map((name, k) => [String(k), name]),
    );
    this.control("scene").value = String(index);
    this.control("previous").disabled = index === 0;
    this.control("next").disabled = index === titles.length - 1;
    this.control("ask").hidden = isSecret;
    this.control("stop").hidden = !(isAsking && isRevealed);
    this.control("reveal").hidden = !(isSecret || (scene?.answer && !isRevealed));
  }

  /** @param {Choice[]} choices */
  #showChoices(choices) {
    const buttons = () => /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(".choice button")]);
    const focused = buttons().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const groups = choices.map(({ label, options, chosen }, choice) => {
      const button = (/** @type {string} */ title, /** @type {number} */ option) =>
        element(
          "button",
          { type: "button", ariaPressed: String(option === chosen), onclick: () => this.send({ choice, option }) },
          title,
        );
      return element("div", { className: "choice", role: "group", ariaLabel: label }, label, ...options.map(button));
    });
    find(this.root, ".choices").replaceChildren(...groups);
    buttons()[focused]?.focus();
  }
}
