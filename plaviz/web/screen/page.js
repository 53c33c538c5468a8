// @ts-check
// A screen as a page. Its deck has every picture, so the view alone decides what is shown.
/** @import { Context, Deck, Host, ScreenState } from "../types" */
import { element } from "../drawing/dom.js";
import { BlockList } from "./blocks.js";

/** The view's picture; or else the usual one, under a note on what that needs. And how its blocks are to be shown.
 * @param {Deck} deck @param {ScreenState} state @param {Context["place"]} place */
export function pictureIn(deck, { view, isSecret, points, isPreview }, place) {
  const picture = deck.pictures.find(({ name }) => name === view.picture) ?? deck.pictures[0];
  const lacking = deck.lacking.find(({ name }) => name === view.picture);
  const pictures = [...deck.pictures, ...deck.onRequest].map(({ name, title }) => ({ name, title }));
  // Only separable examples have a proof, so its name would tell the class the outcome.
  const offered = pictures.filter(({ name }) => name !== "proof" || !isSecret || name === picture.name);
  /** @type {Context} */
  const context = {
    place,
    isAsking: isSecret,
    view: { ...view, picture: picture.name },
    pictures: offered,
    points,
    isPreview,
  };
  const isHidden = isSecret && view.picture === "proof";
  const need = lacking && {
    ...lacking.need,
    kind: "need",
    ...(isHidden && { texts: ["Hidden until Reveal."], offers: [] }),
  };
  return { picture, context, needs: need ? [need] : [] };
}

/** Without a server nothing can bring a picture that the run lacks, so it has no tab.
 * @param {Deck} deck @param {ScreenState} state @param {boolean} hasServer */
function tabsIn(deck, { view, isSecret }, hasServer) {
  const tabs = deck.tabs.flatMap((name) => {
    const [had, lacked] = [deck.pictures, deck.lacking].map((all) => all.find((each) => each.name === name));
    const isHidden = isSecret && name === "proof";
    if (!hasServer && (lacked || isHidden) && name !== view.picture) return [];
    const need = lacked && !isHidden ? /** @type {Deck["lacking"][0]} */ (lacked).need.texts[0] : "";
    return [{ name, title: (had ?? lacked)?.title, need }];
  });
  const wanted = view.picture || deck.pictures[0].name;
  return tabs.length ? [{ kind: "tabs", tabs, chosen: deck.tabs.includes(wanted) ? wanted : deck.tabs[0] }] : [];
}

export class Page {
  /** @param {Host} host */
  constructor(host) {
    this.blocks = new BlockList(element("div"), host);
    this.root = this.blocks.root;
  }

  /** @param {Deck} deck @param {ScreenState} state */
  show(deck, state) {
    const { picture, context, needs } = pictureIn(deck, state, "page");
    const blocks = (state.isSecret ? picture.asked.blocks : picture.page).map((number) => deck.blocks[number]);
    const prompt = state.isSecret && !state.hasQuestion && picture.asked.sentence;
    if (prompt) blocks.unshift({ kind: "sentence", text: prompt });
    const tabs = tabsIn(deck, state, Boolean(this.blocks.host.onOffer));
    this.blocks.show(blocks.toSpliced(Number(blocks[0]?.kind === "sentence"), 0, ...tabs, ...needs), context);
  }

  remove() {
    this.blocks.remove();
  }
}
