// @ts-check
// Draws the blocks of plaviz/screens, for the app, a lesson's web page and the notebook alike.
/** @import { Block, Context, Host, Offer, Part } from "../types" */
import { element, write } from "../drawing/dom.js";
import { plotly, whenPlotlyIsLoaded } from "../drawing/plotting.js";
import { examplesPart } from "../player/examples_alone.js";
import { playerPart } from "../player/part.js";
import { stepsPart } from "../steps/steps.js";
import { tuningPart } from "../tuning/tuning.js";
import { chartPart } from "./chart.js";
import { tableElement } from "./table.js";
import { tabsPart } from "./tabs.js";

/** @param {"p" | "h3"} tag @param {string} className @returns {Part} */
function textPart(tag, className) {
  const root = element(tag, { className });
  return { root, show: ({ text }) => write(root, text) };
}

/** @param {HTMLElement} root @param {(block: Block) => Node[]} contentOf @returns {Part} */
function rebuiltPart(root, contentOf) {
  /** @type {Block} */
  let shown;
  return {
    root,
    show(block) {
      if (block !== shown) root.replaceChildren(...contentOf(block));
      shown = block;
    },
  };
}

/** @param {Host} host @returns {Part} */
function notesPart({ onOffer }) {
  const root = element("div", { role: "status" });
  return rebuiltPart(root, ({ texts, tone, offers }) => {
    root.className = `notes ${tone}`;
    const lines = element("div", {}, ...texts.map((/** @type {string} */ text) => element("p", {}, text)));
    const button = (/** @type {Offer} */ offer) =>
      element("button", { type: "button", onclick: () => onOffer?.(offer) }, offer.label ?? "");
    return [lines, ...(onOffer ? offers.map(button) : [])];
  });
}

/** @param {Host} host @returns {Part} */
function rowPart(host) {
  const root = element("div", { className: "row" });
  /** @type {BlockList[]} */
  const lists = [];
  return {
    root,
    show({ columns, widths }, context) {
      for (const gone of lists.splice(columns.length)) gone.remove();
      while (lists.length < columns.length) lists.push(new BlockList(root.appendChild(element("div")), host));
      root.classList.toggle("proportioned", widths.length > 0);
      root.style.setProperty(
        "--blocks",
        String(Math.max(...columns.map((/** @type {Block[]} */ blocks) => blocks.length))),
      );
      for (const [k, list] of lists.entries()) {
        list.root.style.flexGrow = widths[k];
        list.show(columns[k], context);
      }
    },
    remove() {
      for (const list of lists) list.remove();
    },
  };
}

/** @type {Record<string, (host: Host) => Part>} */
const PARTS = {
  sentence: () => textPart("p", "sentence"),
  caption: () => textPart("p", "caption"),
  heading: () => textPart("h3", ""),
  // Python has made this HTML, and escaped all that isn't its own markup.
  prose: () => rebuiltPart(element("div", { className: "prose" }), ({ html }) => [element("div", { innerHTML: html })]),
  table: () => rebuiltPart(element("div", { className: "table", tabIndex: 0 }), (block) => [tableElement(block)]),
  notes: notesPart,
  need: notesPart,
  tabs: tabsPart,
  row: rowPart,
  chart: chartPart,
  player: playerPart,
  examples: examplesPart,
  steps: stepsPart,
  validationcurve: tuningPart,
};

/** A playing run shows the same blocks in every frame. @type {WeakMap<Block, string>} */
const jsonByBlock = new WeakMap();

/** @param {Block} block */
function jsonOf(block) {
  if (!jsonByBlock.has(block)) jsonByBlock.set(block, JSON.stringify(block));
  return /** @type {string} */ (jsonByBlock.get(block));
}

export class BlockList {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    /** @type {Map<string, Part>} */
    this.parts = new Map();
    /** By part: the block that it has, and that block as JSON. @type {WeakMap<Part, { block: Block, json: string }>} */
    this.held = new WeakMap();
    /** Draws the latest blocks, once plotly.js is there. */
    this.draw = () => {};
    root.classList.add("plaviz-blocks");
  }

  /** The second chart stays the second chart whatever comes between, so that a player goes on playing.
   * @param {Block[]} blocks @param {Context} context */
  show(blocks, context) {
    const keys = blocks.map(
      ({ kind }, k) => `${kind} ${blocks.slice(0, k).filter((other) => other.kind === kind).length}`,
    );
    for (const key of this.parts.keys()) if (!keys.includes(key)) this.#drop(key);
    const shown = blocks.map((sent, k) => {
      const part = this.parts.get(keys[k]) ?? PARTS[sent.kind](this.host);
      const block = this.#sameIfEqual(part, sent);
      this.parts.set(keys[k], part);
      if (this.root.children[k] !== part.root) this.root.insertBefore(part.root, this.root.children[k] ?? null);
      part.show?.(block, context);
      return { part, block };
    });
    this.draw = () => {
      for (const { part, block } of shown) if (part.root.isConnected) part.draw?.(block, context);
    };
    // Text needn't wait for plotly.js.
    if (plotly() && this.root.isConnected) this.draw();
    else whenPlotlyIsLoaded().then(() => this.draw());
  }

  /** A part gets the very same object for as long as all that it is sent is equal. So `!==` tells it of any change.
   * @param {Part} part @param {Block} block */
  #sameIfEqual(part, block) {
    const [held, json] = [this.held.get(part), jsonOf(block)];
    const same = held?.json === json ? held.block : block;
    this.held.set(part, { block: same, json });
    return same;
  }

  /** @param {string} key */
  #drop(key) {
    this.parts.get(key)?.remove?.();
    this.parts.get(key)?.root.remove();
    this.parts.delete(key);
  }

  remove() {
    for (const key of this.parts.keys()) this.#drop(key);
    this.root.remove();
  }
}
