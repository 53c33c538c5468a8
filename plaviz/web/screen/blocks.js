// @ts-check
// Draws the blocks of plaviz/screens, for the app, a lesson's web page and the notebook alike.
/** @import { Block, Host, Part, Context } from "../types" */
import { element, write } from "../drawing/dom.js";
import { whenPlotlyIsLoaded } from "../drawing/plotting.js";
import { playerPart } from "../player/part.js";
import { stepsPart } from "../steps/steps.js";
import { tuningPart } from "../tuning/tuning.js";
import { chartPart } from "./chart.js";
import { tableElement } from "./table.js";

/** @param {"p" | "h3"} tag @param {string} className @returns {Part} */
function textPart(tag, className) {
  const root = element(tag, { className });
  return { root, show: ({ text }) => write(root, text) };
}

/** @param {HTMLElement} root @param {(block: Block) => Node[]} contentOf @returns {Part} */
function rebuiltPart(root, contentOf) {
  let shown = "";
  return {
    root,
    show(block) {
      if (shown !== JSON.stringify(block)) root.replaceChildren(...contentOf(block));
      shown = JSON.stringify(block);
    },
  };
}

/** @param {Host} host @returns {Part} */
function notesPart({ onOffer }) {
  const root = element("div", { role: "status" });
  return rebuiltPart(root, ({ texts, tone, offer }) => {
    root.className = `notes ${tone}`;
    const lines = element("div", {}, ...texts.map((/** @type {string} */ text) => element("p", {}, text)));
    return offer && onOffer ? [lines, element("button", { type: "button", onclick: () => onOffer(offer) }, offer.label)] : [lines];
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
      root.style.setProperty("--blocks", String(Math.max(...columns.map((/** @type {Block[]} */ blocks) => blocks.length))));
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
  row: rowPart,
  chart: chartPart,
  player: playerPart,
  steps: stepsPart,
  validationcurve: tuningPart,
};

export class BlockList {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    /** @type {Map<string, Part>} */
    this.parts = new Map();
    root.classList.add("plaviz-blocks");
  }

  /** The second chart stays the second chart whatever comes between, so that a player keeps its position.
   * @param {Block[]} blocks @param {Context} context */
  show(blocks, context) {
    const keys = blocks.map(({ kind }, k) => `${kind} ${blocks.slice(0, k).filter((other) => other.kind === kind).length}`);
    for (const key of this.parts.keys()) if (!keys.includes(key)) this.#drop(key);
    const parts = blocks.map((block, k) => {
      const part = this.parts.get(keys[k]) ?? PARTS[block.kind](this.host);
      this.parts.set(keys[k], part);
      if (this.root.children[k] !== part.root) this.root.insertBefore(part.root, this.root.children[k] ?? null);
      part.show?.(block, context);
      return part;
    });
    // Text needn't wait for plotly.js.
    whenPlotlyIsLoaded().then(() => {
      for (const [k, part] of parts.entries()) if (part.root.isConnected) part.draw?.(blocks[k], context);
    });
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
