// @ts-check
// The dialog that saves a picture. It shows the very file that it will save.
/** @import { Convert, Deck, PaperLook, ScreenState } from "../types" */
import { fillOptions, find, fromMarkup, saveFile, write } from "../drawing/dom.js";
import { Replay } from "../player/replay.js";
import { pictureIn } from "../screen/page.js";
import { pictureChange } from "../screen/view.js";
import { filmedUpdates, markupOf, pngFile, svgFile, videoFile } from "./files.js";
import { blocksOf, drawOnPaper, isPlayer, PAPER_SIZES, replayOf } from "./paper.js";
import DIALOG_MARKUP from "./picture_dialog.html";

const EXAMPLES_ALONE = "examples";
/** A lecturer saves many pictures of one kind in a row. @type {Record<string, string | boolean>} */
const lastChoices = { size: "slide", "has-title": true, legend: true };

export class PictureDialog {
  /** Without a server to `convert`, there is no PDF and no video.
   * @param {Element} parent @param {Deck} deck @param {ScreenState} state @param {Convert} [convert] */
  constructor(parent, deck, state, convert) {
    this.root = /** @type {HTMLDialogElement} */ (fromMarkup(DIALOG_MARKUP));
    this.deck = deck;
    this.state = state;
    this.convert = convert;
    const replay = replayOf(deck);
    const { picture } = pictureIn(deck, state, "paper");
    /** @type {[string, string][]} */
    const pictures = deck.pictures
      .filter(({ name }) => !replay?.explainers[name]?.isPending)
      .map(({ name, title }) => [name, title]);
    if (replay && replay.projection.kind !== "distance") pictures.push([EXAMPLES_ALONE, "The examples alone"]);
    fillOptions(this.field("picture"), pictures);
    fillOptions(
      this.field("size"),
      Object.entries(PAPER_SIZES).map(([name, { title }]) => [name, title]),
    );
    this.field("picture").value = picture.name;
    this.field("secret").checked = state.isSecret;
    for (const [name, value] of Object.entries(lastChoices))
      Object.assign(this.field(name), typeof value === "string" ? { value } : { checked: value });
    this.lastUpdate = replay ? (new Replay(replay).positions.at(-1) ?? 0) : 0;
    Object.assign(this.field("first"), { max: this.lastUpdate, value: 0 });
    Object.assign(this.field("last"), { max: this.lastUpdate, value: this.lastUpdate });
    this.field("pdf").hidden = !convert;
    /** Closing gives up a file that is being made. */
    this.closing = new AbortController();
    this.isTitleOwn = false;
    this.#listen();
    parent.append(this.root);
    this.root.showModal();
    this.#suggestTitle();
    this.svg = this.#draw();
  }

  /** @param {string} name */
  field(name) {
    return find(this.root, `[name=${name}]`);
  }

  /** @returns {[Deck, ScreenState, PaperLook]} */
  get order() {
    const [{ deck, state }, name, part] = [this, this.field("picture").value, this.field("part").value];
    const isOnScreen = name === pictureIn(deck, state, "paper").picture.name;
    const view = { ...state.view, ...(!isOnScreen && pictureChange(deck, name)) };
    const look = {
      size: /** @type {PaperLook["size"]} */ (this.field("size").value),
      part: part ? Number(part) : undefined,
      title: this.field("has-title").checked ? this.field("title").value : null,
      hasLegend: this.field("legend").checked,
      isExamplesAlone: name === EXAMPLES_ALONE,
    };
    return [deck, { view, isSecret: this.field("secret").checked }, look];
  }

  #suggestTitle() {
    const [deck, state, { isExamplesAlone }] = this.order;
    const { told, asked } = pictureIn(deck, state, "paper").picture;
    const isOfTheEnd = typeof state.view.update !== "number" || !blocksOf(deck, state).some(isPlayer);
    this.field("title").value = isExamplesAlone || !isOfTheEnd ? "" : (state.isSecret ? asked : told).sentence;
    this.isTitleOwn = false;
  }

  #draw() {
    const [deck, state, look] = this.order;
    const [{ svg, parts }, image] = [drawOnPaper(deck, state, look), find(this.root, "img")];
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(svgFile(svg));
    fillOptions(this.field("part"), [
      ["", "All of it"],
      ...parts.map((name, k) => /** @type {[string, string]} */ ([String(k), name])),
    ]);
    const plays = !look.isExamplesAlone && blocksOf(deck, state).some(isPlayer);
    this.field("part").hidden = !parts.length;
    this.field("secret").hidden = Boolean(look.isExamplesAlone);
    this.field("title").disabled = !this.field("has-title").checked;
    find(this.root, ".film").hidden = !(this.convert && plays && this.lastUpdate && !state.isSecret);
    return svg;
  }

  /** @param {string} text */
  #say(text) {
    write(find(this.root, "[role=status]"), text);
  }

  #video() {
    const ends = ["first", "last"].map((name) => this.field(name));
    if (!ends.every((end) => end.reportValidity()) || !this.convert) return;
    const [first, last] = ends.map((end) => end.valueAsNumber).sort((a, b) => a - b);
    const updates = filmedUpdates(first, last);
    const [deck, state, look] = this.order;
    const report = (/** @type {number} */ done) =>
      this.#say(done + 1 < updates.length ? `Drawing frame ${done + 1} of ${updates.length}…` : "Making the video…");
    const title = this.isTitleOwn || look.title === null ? look.title : ""; // the finding is about the end
    return videoFile([deck, state, { ...look, title }], updates, this.convert, report, this.closing.signal);
  }

  /** @param {string} format @param {() => Blob | Promise<Blob | undefined> | undefined} make */
  async #save(format, make) {
    const name = `plaviz-${this.field("picture").value.replace(/\W+/g, "-")}.${format}`;
    const buttons = ["pdf", "svg", "png", "mp4"].map((each) => this.field(each));
    if (buttons[0].ariaDisabled === "true") return;
    for (const button of buttons) button.ariaDisabled = "true";
    this.#say("Making the file…");
    try {
      const file = await make();
      if (file) saveFile(file, name);
      this.#say(file ? `Saved as ${name}.` : "");
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message);
    }
    for (const button of buttons) button.ariaDisabled = "false";
  }

  #listen() {
    const { root } = this;
    const files = {
      svg: () => svgFile(this.svg),
      png: () => pngFile(this.svg),
      pdf: () => this.convert?.("pdf", markupOf(this.svg), this.closing.signal),
      mp4: () => this.#video(),
    };
    for (const [format, make] of Object.entries(files)) this.field(format).onclick = () => this.#save(format, make);
    this.field("close").onclick = () => root.close();
    root.onchange = ({ target }) => {
      const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
      if (name in lastChoices) lastChoices[name] = type === "checkbox" ? checked : value;
      if (name === "title") this.isTitleOwn = true;
      if (name === "picture") this.field("part").value = "";
      if (name === "picture" || (name === "secret" && !this.isTitleOwn)) this.#suggestTitle();
      if (type !== "number") this.svg = this.#draw();
    };
    // The page's keys would work behind it, and the open menu would take Escape for itself.
    const stopKey = (/** @type {Event} */ event) => event.stopImmediatePropagation();
    addEventListener("keydown", stopKey, { capture: true });
    root.onclose = () => {
      this.closing.abort();
      removeEventListener("keydown", stopKey, { capture: true });
      URL.revokeObjectURL(find(root, "img").src);
      root.remove();
    };
  }
}
