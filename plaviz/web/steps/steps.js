// @ts-check
// Step by step. All of it runs here, so a step costs the server nothing.
/** @import { Host, PackedSheet, Pair, Part, Context } from "../types" */
/** @import { Step } from "./sheet.js" */
import { element, fillOptions, find, fromMarkup, GrowingBox, saveFile, write } from "../drawing/dom.js";
import { countOf, whole } from "../drawing/numbers.js";
import { discard, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { svgElement, toSvg } from "../drawing/shapes.js";
import { Stage } from "../drawing/stage.js";
import { fillLegend, panelLegend, showKeysOf, strokeKey } from "../player/legend.js";
import { panelDrawing } from "../player/panel.js";
import { equalAxesBox, hasEqualAxes, usualAxesOf } from "../screen/equal_axes.js";
import { pictureChange } from "../screen/view.js";
import { tableElement } from "../screen/table.js";
import { boardLines, stepsTable, verdict } from "./board.js";
import { classScores, lossChart, neuron } from "./diagrams.js";
import { Sheet } from "./sheet.js";
import STEPS_MARKUP from "./steps.html";
import { updateVectors } from "./vectors.js";
import { asLatex, asMarkdown } from "./written_table.js";

const MAX_TABLE_LINES = 300;
const NARROW_BOARD_PIXELS = 620;
const QUESTION = "What is its score, and what happens to the weights?"; // a scene has its own

/** @param {Host} host @returns {Part} */
export function stepsPart(host) {
  const root = fromMarkup(STEPS_MARKUP);
  /** @type {Stepper | undefined} */
  let stepper;
  return {
    root,
    draw({ sheet }, context) {
      if (stepper) stepper.load(sheet, context);
      else stepper = new Stepper(root, sheet, context, host);
    },
    remove: () => stepper?.stopListening(),
  };
}

/** @param {HTMLElement} root */
const buttonsOf = (root) => /** @type {NodeListOf<HTMLButtonElement>} */ (root.querySelectorAll(".controls button"));

class Stepper {
  /** @param {HTMLElement} root @param {PackedSheet} sent @param {Context} context @param {Host} host */
  constructor(root, sent, context, host) {
    this.root = root;
    this.host = host;
    this.context = context;
    this.sheet = new Sheet(sent);
    /** While the class is asked, a step first shows its question. This one has been worked out. */
    this.workedOut = 0;
    this.slider = find(root, "input");
    this.menu = find(root, "select");
    this.equalAxes = equalAxesBox(host);
    this.menu.after(this.equalAxes.root);
    this.stages = [".worked", ".pocket", ".losses", ".vectors"].map(
      (section) => new Stage(find(root, `${section} .stage`)),
    );
    this.boxes = [".working", ".of-boundary"].map((selector) => new GrowingBox(find(root, selector)));
    this.load(sent, context);
    this.stopListening = this.#listen();
  }

  /** @param {PackedSheet} sent @param {Context} context */
  load(sent, context) {
    if (sent !== this.sheet.sent || !context.isAsking) this.workedOut = 0;
    if (sent !== this.sheet.sent) this.sheet = new Sheet(sent);
    this.context = context;
    Object.assign(this.root.dataset, { picture: context.view.picture, place: context.place, run: sent.id });
    fillOptions(
      this.menu,
      context.pictures.map(({ name, title }) => [name, title]),
    );
    Object.assign(this.menu, { value: context.view.picture, hidden: context.pictures.length < 2 });
    this.equalAxes.show(usualAxesOf(sent), context.view);
    this.#draw();
  }

  get number() {
    return Math.min(Math.max(this.context.view.step ?? 1, 1), this.sheet.length);
  }

  get isRevealed() {
    return !this.context.isAsking || this.workedOut === this.number;
  }

  /** Where each button leads. While the class is asked, none tells by being greyed that the run is over.
   * @param {string} action @returns {[number, boolean] | undefined} */
  #target(action) {
    const [{ number, sheet }, isOpen] = [this, !this.context.isAsking];
    if (action === "back") return number > 1 ? [number - 1, true] : undefined;
    if (action === "start" || action === "end") return action === "start" ? [1, isOpen] : [sheet.length, true];
    if (action === "next" && !this.isRevealed) return [number, true];
    if (action === "next") return number < sheet.length ? [number + 1, isOpen] : undefined;
    const update = sheet.nextUpdate(number) ?? (isOpen ? undefined : sheet.length);
    return update ? [update, isOpen || (update === number && this.isRevealed)] : undefined;
  }

  /** @param {[number, boolean] | undefined} target */
  #go(target) {
    if (!target) return;
    const [number, isRevealed] = target;
    this.workedOut = isRevealed ? number : 0;
    this.host.changeView({ step: number > 1 ? number : null });
  }

  #draw() {
    const { root, sheet, number, isRevealed, context } = this;
    const [step, theme] = [sheet.step(number), themeOf(root)];
    root.classList.toggle("narrow", root.clientWidth < NARROW_BOARD_PIXELS);
    root.classList.toggle("asking", context.isAsking);
    Object.assign(this.slider, { max: sheet.length, value: number });
    write(find(root, "output"), `${whole(number)} of ${context.isAsking ? "?" : whole(sheet.length)}`);
    for (const button of buttonsOf(root)) button.ariaDisabled = String(!this.#target(button.name));
    write(find(root, "[name=next]"), isRevealed ? "Next" : "Work it out");

    const told =
      verdict(sheet, step, isRevealed) +
      (isRevealed || ["scene", "paper"].includes(context.place) ? "" : ` ${QUESTION}`);
    write(find(root, ".verdict"), told);
    const lines = boardLines(sheet, step, isRevealed).map(([title, text]) =>
      element(
        "p",
        { className: { Pocket: "decision", Score: "score", Scores: "sums" }[title] ?? "" },
        element("b", {}, title),
        element("span", {}, text),
      ),
    );
    find(root, ".board").replaceChildren(...lines);
    const shown =
      context.view.picture === "pocket" ? sheet.sent : { ...sheet.sent, models: sheet.sent.models.slice(0, 1) };
    fillLegend(find(root, ".of-boundary"), panelLegend(shown, theme, { causeLabel: "this example" }), theme);
    for (const box of this.boxes)
      box.restartFor(JSON.stringify([root.clientWidth, theme.scale, sheet.sent.id, context.view.picture]));
    if (context.place === "page") this.#drawTable();
    this.#drawLosses(step);
    this.#drawVectors(step);
    this.#drawBoundaries(step, told);

    const diagram = find(root, ".diagram");
    const size = /** @type {Pair} */ ([diagram.clientWidth, diagram.clientHeight]);
    const shapes = size[0] ? (sheet.hasTwoClasses ? neuron : classScores)(sheet, step, isRevealed, size, theme) : [];
    diagram.replaceChildren(svgElement("svg", { width: size[0], height: size[1] }, [toSvg({ clip: null, shapes })]));
    diagram.ariaLabel = `The score. ${told}`;
  }

  /** In the plane both axes have one scale, so w is perpendicular to a straight boundary. @param {Step} step
   * @param {string} told */
  #drawBoundaries(step, told) {
    const [{ root, sheet, isRevealed }, theme] = [this, themeOf(this.root)];
    const moments = [
      {
        state: isRevealed ? step.state : step.earlier,
        cause: step.example,
        before: isRevealed && step.isUpdate ? step.earlier : -1,
        hidesErrors: !isRevealed,
      },
    ];
    if (sheet.pocket)
      moments.push({
        state: sheet.pocket.states[isRevealed ? step.number : step.number - 1],
        cause: -1,
        before: -1,
        hidesErrors: !isRevealed,
      });
    const marks = moments.flatMap((moment, k) => {
      const [stage, history] = [this.stages[k], sheet.histories[k]];
      const title = /** @type {HTMLElement} */ (stage.box.previousElementSibling);
      title.style.setProperty("--model", history.model.colour);
      write(
        title,
        isRevealed
          ? `${history.model.title}: ${countOf(history.errors[0][moment.state], "error")}`
          : history.model.title,
      );
      stage.show(sheet.sent.projection.figure, theme, null, {
        hasEqualUnits: hasEqualAxes(sheet.sent, this.context.view),
        isHeld: Boolean(this.context.isPreview),
      });
      if (!stage.isVisible) return [];
      const drawn = panelDrawing({ payload: sheet.sent, theme, frame: stage.frame, history }, moment);
      stage.draw(drawn.drawing, theme);
      stage.canvas.ariaLabel = `${history.model.title}'s decision boundary. ${told}`;
      return drawn.marks;
    });
    showKeysOf(find(root, ".of-boundary"), marks);
  }

  /** @param {Step} step */
  #drawVectors(step) {
    const [{ root, sheet, context }, stage, theme] = [this, this.stages[3], themeOf(this.root)];
    if (!root.classList.toggle("with-vectors", context.view.picture === "vectors")) return;
    const chart = updateVectors(sheet, step, this.isRevealed);
    fillLegend(find(root, ".vectors .keys"), chart.keys, theme);
    stage.show(chart.figure, theme, null, { hasEqualUnits: true });
    stage.draw({ clip: null, shapes: chart.shapes(stage.frame, theme) }, theme);
    stage.canvas.ariaLabel = `The update as vectors. ${chart.keys.map(({ label }) => label).join("; ")}`;
  }

  /** @param {string} format md or tex */
  #save(format) {
    const { head, rows } = stepsTable(
      this.sheet,
      this.isRevealed ? this.number : this.number - 1,
      Number.POSITIVE_INFINITY,
      true,
    );
    const text = (format === "md" ? asMarkdown : asLatex)(
      /** @type {string[]} */ (head),
      /** @type {string[][]} */ (rows),
    );
    saveFile(new Blob([text], { type: "text/plain" }), `plaviz-steps.${format}`);
  }

  /** @param {Step} step */
  #drawLosses(step) {
    const [{ losses }, section, stage, theme] = [
      this.sheet.sent,
      find(this.root, ".losses"),
      this.stages[2],
      themeOf(this.root),
    ];
    section.hidden = !losses;
    if (!losses || !section.checkVisibility()) return;
    const chart = lossChart(losses, step, this.isRevealed);
    fillLegend(
      find(section, ".keys"),
      chart.keys.map(({ label, colour }) => strokeKey(label, colour)),
      theme,
    );
    stage.show(losses.figure, theme, chart.window);
    stage.draw({ clip: stage.frame, shapes: chart.shapes(stage.frame, theme) }, theme);
    stage.canvas.ariaLabel = `This example's losses. ${chart.keys.map(({ label }) => label).join("; ")}`;
  }

  #drawTable() {
    const table = stepsTable(this.sheet, this.isRevealed ? this.number : this.number - 1, MAX_TABLE_LINES);
    const made = tableElement(table);
    for (const [k, line] of [...made.tBodies[0].rows].entries()) line.classList.toggle("update", table.updates[k]);
    find(this.root, ".record").replaceChildren(made);
  }

  #listen() {
    for (const button of buttonsOf(this.root)) button.onclick = () => this.#go(this.#target(button.name));
    for (const format of ["md", "tex"]) find(this.root, `[data-format=${format}]`).onclick = () => this.#save(format);
    this.menu.onchange = () => {
      this.root.focus({ preventScroll: true }); // the arrow keys are for the steps
      this.host.changeView(pictureChange(this.context, this.menu.value));
    };
    this.slider.oninput = () => this.#go([this.slider.valueAsNumber, true]);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const action = { ArrowLeft: "back", ArrowRight: event.shiftKey ? "update" : "next", Home: "start", End: "end" }[
        event.key
      ];
      const isTyping = /** @type {HTMLElement} */ (event.target).matches(
        "input:not([type=checkbox]), textarea, select, canvas",
      );
      if (!action || isTyping || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      this.#go(this.#target(action));
    };
    document.addEventListener("keydown", onKey);
    const stopWatching = whenLookChanges(this.root, () => this.#draw(), [this.root, find(this.root, ".worked .stage")]);
    return () => {
      document.removeEventListener("keydown", onKey);
      stopWatching();
      for (const stage of this.stages) discard(stage.plot);
    };
  }
}
