// @ts-check
// A slide: a scene's words, or else the run's finding, around one picture. Its controls come only when they are wanted.
/** @import { Deck, Host, SceneState, ScreenState, SlideEvent } from "../types" */
import { element, fillOptions, find, write } from "../drawing/dom.js";
import { BlockList } from "./blocks.js";
import { pictureIn } from "./page.js";
import { SceneFrame, toggleFullScreen } from "./scene.js";
import { pictureChange } from "./view.js";

const AWAKE_MS = 2500;
const CONTROLS_SHARE = 0.2; // of the screen's height: a pointer this near its foot calls the controls
const STILL_PIXELS = 60;
const PICTURE_SHARE = 0.66;
const SMALLEST_TYPE = 0.6;

export class Slide {
  /** @param {Host} host @param {(event: SlideEvent) => void} send @param {"slide" | "paper"} place */
  constructor(host, send, place = "slide") {
    this.place = place;
    this.frame = new SceneFrame(send);
    this.root = this.frame.root;
    this.root.classList.add("slide");
    this.blocks = new BlockList(find(this.root, ".figure"), host);
    this.words = "";
    /** @type {Deck | undefined} */
    this.deck = undefined;
    this.frame.control("full-screen").onclick = toggleFullScreen;
    this.resting = 0;
    /** Where a click has just asked or revealed. The controls keep out of the way until the pointer leaves.
     * @type {MouseEvent | null} */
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

  /** Elsewhere on the slide the pointer is pointing at something, so it brings only a hint.
   * @param {boolean} isForControls */
  wake(isForControls) {
    const isInUse = () =>
      !this.click &&
      Boolean(this.root.querySelector(":is(.scene-bar, .controls, .tools):is(:hover, :active), .scene-bar [open]"));
    const rest = () => {
      if (isInUse()) this.resting = setTimeout(rest, AWAKE_MS);
      else this.root.classList.remove("awake", "stirred");
    };
    this.root.classList.toggle("awake", isForControls || isInUse());
    this.root.classList.add("stirred");
    clearTimeout(this.resting);
    this.resting = setTimeout(rest, AWAKE_MS);
  }

  /** @param {Deck} deck @param {ScreenState} state @param {SceneState} sceneState @param {string[]} messages */
  show(deck, state, sceneState, messages = []) {
    const [{ scene }, { isSecret }] = [sceneState, state];
    const { picture, context, needs } = pictureIn(deck, state, scene ? "scene" : this.place);
    const { sentence, blocks } = isSecret ? picture.asked : picture.told;
    const hasOwnWords = scene && (isSecret ? scene.question : scene.say || scene.question);
    const remarks = isSecret ? [] : [hasOwnWords ? sentence : "", ...deck.remarks].filter(Boolean);
    const faults = messages.length ? [{ kind: "notes", texts: messages, tone: "error", offers: [] }] : [];
    // A playing run comes here in every frame, and laying the words out is slow.
    const words = JSON.stringify([sceneState, sentence, remarks, messages, context.pictures, picture.name]);
    const isNew = words !== this.words || deck !== this.deck;
    [this.words, this.deck] = [words, deck];
    if (isNew) {
      this.frame.show(sceneState);
      write(find(this.root, ".finding"), hasOwnWords ? "" : sentence);
      find(this.root, ".scene-bar details").hidden = !remarks.length;
      find(this.root, ".scene-bar ul").replaceChildren(...remarks.map((remark) => element("li", {}, remark)));
      const menu = this.frame.control("picture");
      fillOptions(
        menu,
        context.pictures.map(({ name, title }) => [name, title]),
      );
      Object.assign(menu, { value: picture.name, hidden: context.pictures.length < 2 });
      menu.onchange = () => this.blocks.host.changeView(pictureChange(context, menu.value));
    }
    this.blocks.show([...faults, ...needs, ...blocks.map((number) => deck.blocks[number])], context);
    if (isNew && !state.isPreview) this.#fit();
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
    const overflows = (/** @type {Element} */ box) =>
      box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    const isAlone = root.matches(".words-alone");
    const isCrowded = () => (isAlone ? overflows(root) : picture.clientHeight < PICTURE_SHARE * root.clientHeight);
    shrink("--words", () => !scrolls && isCrowded());
    shrink("--tables", () => !scrolls && [picture, ...picture.querySelectorAll(".table")].some(overflows));
    root.style.setProperty("--bar", `${find(root, ".scene-bar").offsetHeight}px`);
  }

  remove() {
    clearTimeout(this.resting);
    this.watcher.disconnect();
    this.blocks.remove();
  }
}
