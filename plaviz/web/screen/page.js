// @ts-check
// A screen as a page. Its deck has every picture, so the view alone decides what is shown.
/** @import { Context, Deck, Host, ScreenState } from "../types" */
import { element } from "../drawing/dom.js";
import { BlockList } from "./blocks.js";

/** The view's picture, or else the usual one; and how its blocks are to be shown.
 * @param {Deck} deck @param {ScreenState} state @param {Context["place"]} place */
export function pictureIn(deck, { view, isSecret, points, isPreview }, place) {
  const picture = deck.pictures.find(({ name }) => name === view.picture) ?? deck.pictures[0];
  // Only separable examples have a proof, so its name would tell the class the outcome.
  const offered = [...deck.pictures, ...deck.onRequest].filter(
    ({ name }) => name !== "proof" || !isSecret || name === picture.name,
  );
  const pictures = offered.map(({ name, title }) => ({ name, title }));
  /** @type {Context} */
  const context = { place, isAsking: isSecret, view: { ...view, picture: picture.name }, pictures, points, isPreview };
  return { picture, context };
}

export class Page {
  /** @param {Host} host */
  constructor(host) {
    this.blocks = new BlockList(element("div"), host);
    this.root = this.blocks.root;
  }

  /** @param {Deck} deck @param {ScreenState} state */
  show(deck, state) {
    const { picture, context } = pictureIn(deck, state, "page");
    const blocks = (state.isSecret ? picture.asked.blocks : picture.page).map((number) => deck.blocks[number]);
    const prompt = state.isSecret && !state.hasQuestion && picture.asked.sentence;
    this.blocks.show(prompt ? [{ kind: "sentence", text: prompt }, ...blocks] : blocks, context);
  }

  remove() {
    this.blocks.remove();
  }
}
