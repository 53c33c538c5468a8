// @ts-check
// A picture for print. It is a slide that is laid out off the screen, on white and at a size of its own.
/** @import { Block, Deck, PaperLook, ScreenState } from "../types" */
import { find, write } from "../drawing/dom.js";
import { pictureIn } from "../screen/page.js";
import { Slide } from "../screen/slide.js";
import { asSvg } from "./as_svg.js";
import { printedChart } from "./printed_chart.js";

/** In widths of the letter M, and the centimetres that make this type about 8 points. */
export const PAPER_SIZES = {
  slide: { title: "A slide, 16 : 9", width: 60, height: 33.75, centimetres: 16 },
  page: { title: "A page's width, 16 cm", width: 54, height: 34, centimetres: 16 },
  column: { title: "One column, 8.5 cm", width: 30, height: 28, centimetres: 8.5 },
};

/** What can stand alone, with the name that it has if it has no heading. @type {Record<string, string>} */
const PAPER_PARTS = {
  ".panel, .worked, .pocket": "The boundary",
  ".trend": "The trend",
  ".explainer .stage": "",
  "[data-view=words]": "The words",
  ".diagram": "The score",
  ".vectors": "The vectors",
  ".losses": "The losses",
  ".curve": "The validation errors",
  ".row > *": "Part",
};

const DRAWN = ".plaviz-stage, .plaviz-chart, .diagram svg, table";

export class Paper {
  /** @param {Deck} deck @param {ScreenState} state @param {PaperLook} look */
  constructor(deck, state, look) {
    this.size = PAPER_SIZES[look.size];
    this.look = look;
    this.deck = deckOnPaper(deck, state, look);
    this.slide = new Slide({ changeView() {} }, () => {}, "paper");
    const { root } = this.slide;
    root.inert = true;
    root.classList.add("paper", `as-${look.size}`);
    root.classList.toggle("without-title", look.title === null);
    root.classList.toggle("without-legend", !look.hasLegend);
    Object.assign(root.style, { width: `${this.size.width}em`, height: `${this.size.height}em` });
    document.body.append(root);
    this.show(state);
    const parts = this.#parts();
    /** Their names, if there are several. */
    this.parts = parts.length > 1 ? parts.map(({ name }) => name) : [];
    if (look.part !== undefined && this.parts[look.part]) {
      parts[look.part].element.classList.add("part");
      root.classList.add("one-part");
    }
    this.layOut();
    this.#growAroundTables();
  }

  /** @param {ScreenState} state */
  show(state) {
    const { isSecret } = state;
    this.slide.show(this.deck, state, { scene: null, titles: [], index: 0, isAsking: isSecret, isRevealed: false });
    write(find(this.slide.root, ".finding"), this.look.title ?? "");
    this.slide.root.classList.toggle("at-the-end", typeof state.view.update !== "number");
  }

  /** With its size in print. */
  svg() {
    const [svg, { width, height }] = [asSvg(this.slide.root), this.slide.root.getBoundingClientRect()];
    const perPixel =
      this.size.centimetres / this.size.width / Number.parseFloat(getComputedStyle(this.slide.root).fontSize);
    svg.setAttribute("width", `${(width * perPixel).toFixed(3)}cm`);
    svg.setAttribute("height", `${(height * perPixel).toFixed(3)}cm`);
    return /** @type {SVGSVGElement} */ (svg);
  }

  remove() {
    this.slide.remove();
    this.slide.root.remove();
  }

  #parts() {
    const isDrawn = (/** @type {Element} */ part) =>
      [part, ...part.querySelectorAll("*")].some((each) => each.matches(DRAWN) && each.checkVisibility());
    const found = [...this.slide.root.querySelectorAll(Object.keys(PAPER_PARTS).join())].filter(isDrawn);
    return found.map((element, k) => {
      const [, usual] = Object.entries(PAPER_PARTS).find(([selector]) => element.matches(selector)) ?? [];
      const heading = element.querySelector(".title, b.plaviz-model, caption, .caption, .plaviz-blocks > h3");
      const name = heading?.textContent?.slice(0, 40) || (usual === "Part" ? `Part ${k + 1}` : usual);
      return { element, name: name || (element.getAttribute("data-title") ?? "") };
    });
  }

  /** On the screen an observer does this a moment later, but printing can't wait. */
  layOut() {
    this.slide.root.dispatchEvent(new Event("plaviz-resize", { bubbles: true }));
  }

  /** Paper can't scroll. */
  #growAroundTables() {
    const { root } = this.slide;
    const boxes = [...root.querySelectorAll(".figure, .table, .about, .terms, .failure")];
    for (let tries = 0; tries < 4; tries++) {
      const across = Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
      const down = Math.max(...boxes.map((box) => box.scrollHeight - box.clientHeight));
      if (across <= 1 && down <= 1) return;
      Object.assign(root.style, {
        width: `${root.offsetWidth + 2 * across}px`,
        height: `${root.offsetHeight + down}px`,
      });
      this.layOut();
    }
  }
}

/** Only the view's picture, without the warnings above it. @param {Deck} deck @param {ScreenState} state
 * @param {PaperLook} look @returns {Deck} */
function deckOnPaper(deck, state, { hasLegend, isExamplesAlone }) {
  const { picture } = pictureIn(deck, state, "paper");
  /** @param {Block} block @returns {Block} */
  const printed = (block) => {
    if (block.kind === "row")
      return { ...block, columns: block.columns.map((/** @type {Block[]} */ column) => column.map(printed)) };
    return block.kind === "chart" ? { ...block, figure: printedChart(block.figure, hasLegend) } : block;
  };
  const blocks = isExamplesAlone
    ? [{ kind: "examples", replay: replayOf(deck) }]
    : blocksOf(deck, state)
        .filter(({ kind }) => kind !== "notes")
        .map(printed);
  const side = { sentence: "", blocks: [...blocks.keys()] };
  return { ...deck, blocks, lacking: [], pictures: [{ ...picture, told: side, asked: side }] };
}

/** While the class is asked, a caption only says that something is hidden. @param {Deck} deck
 * @param {ScreenState} state */
export function blocksOf(deck, state) {
  const { told, asked } = pictureIn(deck, state, "paper").picture;
  const blocks = (state.isSecret ? asked : told).blocks.map((number) => deck.blocks[number]);
  return blocks.filter(({ kind }) => !state.isSecret || kind !== "caption");
}

/** @param {Block} block */
export const isPlayer = ({ kind }) => kind === "player";

/** @param {Deck} deck @returns {import("../types").Payload | undefined} */
export const replayOf = (deck) => deck.blocks.find(isPlayer)?.replay;

/** @param {Deck} deck @param {ScreenState} state @param {PaperLook} look */
export function drawOnPaper(deck, state, look) {
  const paper = new Paper(deck, state, look);
  const svg = paper.svg();
  paper.remove();
  return { svg, parts: paper.parts };
}
