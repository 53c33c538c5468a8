// @ts-check
// A lesson on paper: each scene's words, with its picture as it opens.
/** @import { Deck, StoredScene } from "../types" */
import { element } from "../drawing/dom.js";
import { blocksOf, drawOnPaper } from "../paper/paper.js";
import { pictureIn } from "../screen/page.js";
import { readView } from "../screen/view.js";

/** @param {string} title @param {StoredScene[]} scenes @param {Deck[]} decks @param {boolean} hasAnswers */
export function handout(title, scenes, decks, hasAnswers) {
  const articles = scenes.map((scene, k) => printedScene(k + 1, scene, decks[k], hasAnswers));
  return element("div", { className: "plaviz-print" }, element("h1", {}, title), ...articles);
}

/** Without the answers, a scene that opens as a question is one here too.
 * @param {number} number @param {StoredScene} scene @param {Deck} deck @param {boolean} hasAnswers */
function printedScene(number, scene, deck, hasAnswers) {
  const state = { view: readView(scene.view), isSecret: scene.asks && !hasAnswers };
  // Python has made this HTML, and escaped all that the lesson's author wrote.
  const words = (/** @type {string} */ className, /** @type {string} */ innerHTML) =>
    element("div", { className, innerHTML });
  const chosen = scene.choices.map(({ label, options, chosen }) => `${label}: ${options[chosen]}`).join("; ");
  const title = state.isSecret ? "" : scene.title;
  const article = element(
    "article",
    {},
    element("h2", {}, /^\d/.test(title) ? title : `${number}. ${title}`),
    words("say", state.isSecret ? "" : scene.say),
    words("question", scene.question),
    hasAnswers ? words("answer", scene.answer) : words(scene.question ? "room" : "", ""),
  );
  if (blocksOf(deck, state).length) {
    const { told, asked } = pictureIn(deck, state, "paper").picture;
    const finding = scene.say || scene.question ? "" : (state.isSecret ? asked : told).sentence;
    const { svg } = drawOnPaper(deck, state, { size: "slide", title: finding, hasLegend: true });
    article.children[1].after(element("figure", {}, svg, element("figcaption", {}, chosen)));
  }
  return article;
}
