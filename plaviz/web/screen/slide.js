// @ts-check
// A slide: a scene's words, or else the run's finding, around one picture. Its controls come only when they are wanted.
/** @import { Deck, Host, SceneState, Context, SlideEvent } from "../types" */
import { element, find, write } from "../drawing/dom.js";
import { BlockList } from "./blocks.js";
import { SceneFrame, toggleFullScreen } from "./scene.js";

const AWAKE_MS = 2500;
const CONTROLS_SHARE = 0.2; // of the screen's height: a pointer this near its foot calls the controls
const STILL_PIXELS = 60;
const PICTURE_SHARE = 0.66;
const SMALLEST_TYPE = 0.6;

export class Slide {
  /** @param {Host} host @param {(event: SlideEvent) => void} send */
  constructor(host, send) {
    this.frame = new SceneFrame(send);
    this.root = this.frame.root;
    this.root.classList.add("slide");
    this.blocks = new BlockList(find(this.root, ".figure"), host);
    this.frame.control("focus").onchange = () => send({ focus: this.frame.control("focus").value });
    this.frame.control("full-screen").onclick = toggleFullScreen;
    this.resting = 0;
    /** Where a click has just asked or revealed. The controls keep out of the way until the pointer leaves. @type {MouseEvent | null} */
    this.click = null;
    for (const name of ["ask", "reveal", "stop"]) {
      this.frame.control(name).addEventListener("click", (click) => {
        this.click = click;
        this.root.classList.remove("awake");
      });
    }
    this.root.addEventListener("pointermove", ({ x, y }) => {
      if (this.click && Math.hypot(x - this.click.x, y - this.click.y) < STILL_PIXELS) return;
      this.click = null;
      this.wake(y > (1 - CONTROLS_SHARE) * innerHeight);
    });
    this.root.addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && this.wake(true));
    this.watcher = new ResizeObserver(() => this.#fit());
    this.watcher.observe(this.root);
    this.wake(true);
  }

  /** Elsewhere on the slide the pointer is pointing at something, so it brings only a hint. @param {boolean} isForControls */
  wake(isForControls) {
    const isInUse = () => !this.click && Boolean(this.root.querySelector(":is(.scene-bar, .controls, .tools):is(:hover, :active), .scene-bar [open]"));
    const rest = () => {
      if (isInUse()) this.resting = setTimeout(rest, AWAKE_MS);
      else this.root.classList.remove("awake", "stirred");
    };
    this.root.classList.toggle("awake", isForControls || isInUse());
    this.root.classList.add("stirred");
    clearTimeout(this.resting);
    this.resting = setTimeout(rest, AWAKE_MS);
  }

  /** @param {SceneState} state @param {Deck} deck @param {string[]} foci @param {Pick<Context, "opening" | "points">} context */
  show(state, deck, foci, context) {
    const [{ scene }, isAsking] = [state, state.isAsking && !state.isRevealed];
    const { focus, asked, told } = deck.slides.find((slide) => slide.focus === state.focus) ?? deck.slides[0];
    const { sentence, blocks } = isAsking ? asked : told;
    this.frame.show(state);
    const hasOwnWords = scene && (isAsking ? scene.question : scene.say || scene.question);
    write(find(this.root, ".finding"), hasOwnWords ? "" : sentence);

    const menu = this.frame.control("focus");
    const titles = foci.map((name) => name[0].toUpperCase() + name.slice(1));
    if (menu.textContent !== titles.join("")) menu.replaceChildren(...foci.map((name, k) => new Option(titles[k], name)));
    Object.assign(menu, { value: focus, hidden: foci.length < 2 });
    const remarks = isAsking ? [] : [hasOwnWords ? told.sentence : "", ...deck.remarks].filter(Boolean);
    find(this.root, ".scene-bar details").hidden = !remarks.length;
    find(this.root, ".scene-bar ul").replaceChildren(...remarks.map((remark) => element("li", {}, remark)));

    this.blocks.show(blocks.map((number) => deck.blocks[number]), { ...context, focus, isAsking, place: scene ? "scene" : "slide" });
    this.#fit();
  }

  /** Long words make way for the picture, and a long table shrinks until it is whole. A phone scrolls instead. */
  #fit() {
    const [{ root }, picture] = [this, this.blocks.root];
    /** @param {string} property @param {() => boolean} isTooLarge */
    const shrink = (property, isTooLarge) => {
      let scale = 1;
      root.style.removeProperty(property);
      while (isTooLarge() && scale > SMALLEST_TYPE) {
        scale -= 0.05;
        root.style.setProperty(property, String(scale));
      }
    };
    const scrolls = getComputedStyle(root).overflowY === "auto";
    shrink("--words", () => !scrolls && picture.clientHeight < PICTURE_SHARE * root.clientHeight);
    const overflows = (/** @type {Element} */ box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    shrink("--tables", () => !scrolls && [picture, ...picture.querySelectorAll(".table")].some(overflows));
    root.style.setProperty("--bar", `${find(root, ".scene-bar").offsetHeight}px`);
  }

  remove() {
    clearTimeout(this.resting);
    this.watcher.disconnect();
    this.blocks.remove();
  }
}
