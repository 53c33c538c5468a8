// @ts-check
// The validation curve, or a grid's heat map, and beside it the boundaries at the value under the pointer.
/** @import { Frame, Host, PackedTuning, Pair, Part, Shape, Theme, View } from "../types" */
import { element, fillOptions, find, fromMarkup, GrowingBox, write } from "../drawing/dom.js";
import { curveNames } from "../drawing/labels.js";
import { whole } from "../drawing/numbers.js";
import { discard, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { circle, fromPixels, marker, polyline, toPixels } from "../drawing/shapes.js";
import { Stage } from "../drawing/stage.js";
import { fillLegend, panelLegend, showKeysOf, strokeKey } from "../player/legend.js";
import { panelDrawing } from "../player/panel.js";
import { equalAxesBox, hasEqualAxes, usualAxesOf } from "../screen/equal_axes.js";
import { Examples, History, ownWindow } from "../player/replay.js";
import { heatMap } from "./heat_map.js";
import TUNING_MARKUP from "./tuning.html";

const NARROW_TUNING_PIXELS = 620;

/** @param {Host} host @returns {Part} */
export function tuningPart(host) {
  const root = fromMarkup(TUNING_MARKUP);
  /** @type {ValidationCurve | undefined} */
  let curve;
  return {
    root,
    draw({ tuning }, { view, place }) {
      root.dataset.place = place;
      curve ??= new ValidationCurve(root, tuning, view, host);
      curve.show(tuning, view);
    },
    remove: () => curve?.stopListening(),
  };
}

class ValidationCurve {
  /** @param {HTMLElement} root @param {PackedTuning} sent @param {View} view @param {Host} host */
  constructor(root, sent, view, host) {
    this.root = root;
    this.sent = sent;
    this.host = host;
    this.view = view;
    this.equalAxes = equalAxesBox(host);
    find(root, ".boundaries").append(this.equalAxes.root);
    this.chart = new Stage(find(root, ".curve .stage"));
    this.slider = find(root, "input");
    this.menu = find(root, "select");
    this.key = new GrowingBox(find(root, ".boundaries .keys"));
    /** @type {Stage[]} */
    this.panels = [];
    /** The values' indexes, from left to right. @type {number[]} */
    this.order = [];
    /** Each value's models, once they have been looked at. @type {History[][]} */
    this.histories = [];
    this.#load(sent);
    this.stopListening = this.#listen();
  }

  /** A heat map has room for one model. */
  get curve() {
    const { curves, cells } = this.sent;
    return curves.find(({ name }) => cells && name === this.view.model) ?? curves[0];
  }

  get chosenRank() {
    return this.order.indexOf(this.curve.chosen);
  }

  /** The view's step counts the values from the left. Without one, it stands at the first model's chosen value.
   * @param {PackedTuning} sent @param {View} view */
  show(sent, view) {
    const { step } = view;
    this.view = view;
    if (sent !== this.sent) this.#load(sent);
    this.slider.value = String(step === null ? this.chosenRank : step - 1);
    this.#draw();
  }

  /** @param {PackedTuning} sent */
  #load(sent) {
    [this.sent, this.histories] = [sent, []];
    this.order = [...sent.places.keys()].sort((a, b) => sent.places[a] - sent.places[b]);
    Object.assign(this.slider, { max: this.order.length - 1, ariaLabel: sent.figure.layout.xaxis.title.text });
    for (const stage of this.panels) discard(stage.plot);
    const sections = sent.curves.map(({ title, colour }) => {
      const header = element(
        "header",
        {},
        element("b", { className: "plaviz-model", style: `--model: ${colour}` }, title),
        element("span"),
      );
      return element("section", { className: "panel" }, header, element("div", { className: "stage" }));
    });
    find(this.root, ".panels").replaceChildren(...sections);
    this.panels = sections.map((section) => new Stage(find(section, ".stage")));
    this.root.classList.toggle("grid", Boolean(sent.cells));
    this.root.classList.toggle("several", sections.length > 1);
  }

  #draw() {
    const [{ root, sent, chart }, theme, at] = [this, themeOf(this.root), this.order[this.slider.valueAsNumber]];
    root.classList.toggle("narrow", root.clientWidth < NARROW_TUNING_PIXELS);
    write(find(root, ".value"), sent.labels[at]);
    this.slider.ariaValueText = sent.labels[at];
    const star = { label: "chosen", shapes: [{ path: marker("star", 12, 12, 7), fill: theme.ink }] };
    const keys = sent.cells
      ? [{ label: "validation error in %; deeper is lower", shapes: [] }]
      : [
          strokeKey("training", theme.ink, { width: 2 }),
          strokeKey("validation", theme.ink, { width: 4, dash: [7, 4] }),
        ];
    fillLegend(find(root, ".curve .keys"), [...keys, star], theme);
    fillOptions(
      this.menu,
      sent.curves.map(({ name, title }) => [name, title]),
    );
    Object.assign(this.menu, { value: this.curve.name, hidden: !sent.cells || sent.curves.length < 2 });
    this.#drawBoundaries(at, theme);
    chart.show(sent.figure, theme, null);
    const { frame } = chart;
    const shapes = sent.cells ? heatMap(sent.cells, this.curve, at, frame, theme) : this.#curves(frame, theme, at);
    chart.draw({ clip: null, shapes }, theme);
    chart.canvas.ariaLabel = `The training and validation errors. ${sent.curves.map(({ title, chosen }) => `${title} is best at ${sent.labels[chosen]}.`).join(" ")}`;
  }

  /** @param {Frame} frame @param {Theme} theme @param {number} at @returns {Shape[]} */
  #curves(frame, theme, at) {
    const [{ places, curves }, { ink, paper, scale }] = [this.sent, theme];
    const point = (/** @type {(number | null)[]} */ errors, /** @type {number} */ k) =>
      toPixels(frame, places[k], errors[k] ?? 0);
    // A value without an answer leaves a gap.
    const path = (/** @type {(number | null)[]} */ errors) =>
      this.order
        .map((k, i) =>
          errors[k] === null
            ? ""
            : `${i && errors[this.order[i - 1]] !== null ? "L" : "M"}${point(errors, k).join(" ")}`,
        )
        .join("");
    const dots = (/** @type {(number | null)[]} */ errors, /** @type {number} */ radius) =>
      this.order.map((k) => (errors[k] === null ? "" : circle(...point(errors, k), radius * scale))).join("");
    const [x] = toPixels(frame, places[at], 0);
    const named = curves.map(({ title, validation }) => ({
      text: title,
      points: this.order.flatMap((k) => (validation[k] === null ? [] : [point(validation, k)])),
    }));
    return [
      {
        path: polyline([
          [x, frame.top],
          [x, frame.top + frame.height],
        ]),
        stroke: ink,
        width: 1.5 * scale,
      },
      ...curves.flatMap(({ colour, training, validation }) => [
        { path: path(training), stroke: colour, width: 2 * scale },
        { path: dots(training, 3), fill: colour },
        { path: path(validation), stroke: colour, width: 4 * scale, dash: [9 * scale, 5 * scale] },
        { path: dots(validation, 4.5), fill: paper, stroke: colour, width: 2 * scale },
      ]),
      ...curves.map(({ colour, validation, chosen }) => ({
        path: marker("star", ...point(validation, chosen), 9 * scale),
        fill: colour,
        stroke: ink,
        width: 1.2 * scale,
      })),
      ...(this.root.dataset.place === "paper" ? curveNames(named, frame, theme) : []),
    ];
  }

  /** @param {number} at @param {Theme} theme */
  #drawBoundaries(at, theme) {
    const [{ sent, root }, packed] = [this, this.sent.pictures[at]];
    const payload = packed && { ...packed, examples: sent.examples[packed.examples] };
    this.equalAxes.show(usualAxesOf(payload), this.view);
    if (payload) {
      const examples = new Examples(payload.examples);
      this.histories[at] ??= payload.models.map((model) => new History(model, examples, payload));
      fillLegend(this.key.box, panelLegend(payload, theme), theme);
      showKeysOf(this.key.box, ["error", "margin", "support", "alpha"]);
      this.key.restartFor(JSON.stringify([root.clientWidth, theme.scale]));
    } else this.key.box.replaceChildren();
    const share = (/** @type {number | null} */ error) => (error === null ? "none" : `${error.toFixed(sent.digits)}%`);
    sent.curves.forEach(({ name, title, validation }, k) => {
      const [stage, history] = [this.panels[k], this.histories[at]?.find(({ model }) => model.name === name)];
      const told =
        history && payload
          ? `${whole(history.errors[0][0])} of ${whole(payload.sizes[0])} misclassified; validation ${share(validation[at])}`
          : "no answer here";
      write(find(/** @type {Element} */ (stage.box.parentElement), "header span"), told);
      stage.box.style.visibility = history ? "" : "hidden";
      if (!payload || !history) return;
      stage.show(payload.projection.figure, theme, ownWindow(history.model), {
        hasEqualUnits: hasEqualAxes(payload, this.view),
      });
      if (stage.isVisible)
        stage.draw(
          panelDrawing({ payload, theme, frame: stage.frame, history }, { state: 0, cause: -1, before: -1 }).drawing,
          theme,
        );
      stage.canvas.ariaLabel = `${title}'s decision boundary at ${sent.labels[at]}: ${told}`;
    });
  }

  /** @param {number} rank */
  #go(rank) {
    if (rank !== this.slider.valueAsNumber && rank in this.order) this.#moveTo(rank);
  }

  /** @param {number} rank */
  #moveTo(rank) {
    this.host.changeView({ step: rank === this.chosenRank ? null : rank + 1 });
  }

  #listen() {
    const point = (/** @type {PointerEvent} */ event) => {
      const [x, y] = fromPixels(this.chart.frame, /** @type {Pair} */ (this.chart.pixelOf(event)));
      const { places, cells } = this.sent;
      const distances = this.order.map((k) =>
        cells ? Math.hypot(cells[k][0] - x, cells[k][1] - y) : Math.abs(places[k] - x),
      );
      this.#go(distances.indexOf(Math.min(...distances)));
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const row = this.sent.cells?.filter(([, y]) => !y).length ?? 0;
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: row, ArrowDown: -row }[event.key];
      if (!by || !(event.target === this.slider || /** @type {HTMLElement} */ (event.target).contains(this.root)))
        return;
      event.preventDefault();
      this.#go(this.slider.valueAsNumber + by);
    };
    this.menu.onchange = () => this.host.changeView({ model: this.menu.value, step: null });
    for (const name of /** @type {const} */ (["pointerdown", "pointermove"]))
      this.chart.box.addEventListener(name, point);
    this.slider.oninput = () => this.#moveTo(this.slider.valueAsNumber);
    document.addEventListener("keydown", onKey);
    const stopWatching = whenLookChanges(this.root, () => this.#draw(), [this.root, find(this.root, ".panels")]);
    return () => {
      document.removeEventListener("keydown", onKey);
      stopWatching();
      for (const stage of [this.chart, ...this.panels]) discard(stage.plot);
    };
  }
}
