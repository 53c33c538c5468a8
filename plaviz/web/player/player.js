// @ts-check
// The player: one position moves every model's panel, the trend's cursor, the counts and the text.
/** @import { Host, Pair, Payload, Drawing } from "../types" */
import { find, GrowingBox, write } from "../drawing/dom.js";
import { Explaining } from "../explainers/explaining.js";
import { writeCounts, writeTitles } from "./counts.js";
import { OWN_ERROR_COLOUR, OwnLine, OwnPoints } from "./own_marks.js";
import { fillLegend, panelLegend, showKeysOf, trendLegend } from "./legend.js";
import { panelDrawing } from "./panel.js";
import { savePicture } from "../drawing/picture.js";
import { drawPixels, layOutPixels } from "./pixels.js";
import { discard, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { listenToPanel, listenToTrend } from "./pointer.js";
import { keepsSecret, ownWindow, Replay } from "./replay.js";
import { circle, paint } from "../drawing/shapes.js";
import { labelRoom, Stage } from "../drawing/stage.js";
import { Transport } from "./transport.js";
import { TrendChart } from "./trend.js";
import { describeErrors } from "./words.js";

const SWAP_GLOW_MS = 500;
const NARROW_PIXELS = 640;
const ROOMY_PANEL_PIXELS = 430;
const ROOMY_STAGE_PIXELS = 276; // a plot of 280 pixels and its axis, on the smallest slide
/** @type {Record<string, string>} */
const TREND_IN_FOCUS = { errors: "Errors", loss: "Errors and loss" };

export class Player {
  /** @param {HTMLElement} root @param {Payload} payload @param {Host} host */
  constructor(root, payload, host) {
    this.root = root;
    this.payload = payload;
    this.host = host;
    this.replay = new Replay(payload);
    this.theme = themeOf(root);
    this.transport = new Transport(root, this.replay, () => this.#moved());
    this.ownPoints = new OwnPoints(this);
    this.ownLine = new OwnLine(this);
    this.explaining = new Explaining(this);
    /** The one panel that a phone, or a view that explains, has room for. */
    this.chosen = 0;
    /** @type {Stage[]} */
    this.panels = [];
    this.trends = this.parts(".trend .stage").map((box) => new Stage(box));
    /** @type {TrendChart[]} */
    this.charts = [];
    /** @type {{ drawing: Drawing, canvas: HTMLCanvasElement }[]} the trend's curves, which are painted only when they change */
    this.curves = this.trends.map(() => ({ drawing: { clip: null, shapes: [] }, canvas: document.createElement("canvas") }));
    /** @type {(ReturnType<typeof panelDrawing> & { state: number })[]} */
    this.drawn = [];
    /** @type {Record<"panels" | "trend", { across: Pair, up?: Pair } | null>} */
    this.zoom = { panels: null, trend: null };
    this.glowUntil = 0;
    this.hasMoved = false;
    /** The update that was linked to or moved to. Without one, the player stands at the end. @type {number | null} */
    this.place = null;
    this.story = new GrowingBox(this.part(".story"));
    this.key = new GrowingBox(this.part(".panel-key"));
    this.load(payload, true);
    this.stopListening = this.#listen();
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector);
  }

  /** @param {string} selector */
  parts(selector) {
    return /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
  }

  /** The position stays as long as the run is the same, and a zoom as long as the axes are. @param {Payload} payload */
  load(payload, isFirst = false) {
    const before = this.payload;
    this.payload = payload;
    this.ownPoints.follow(before);
    if (payload.id !== before.id) this.replay = new Replay(payload);
    const isOpened = isFirst || payload.id !== before.id || payload.opening !== before.opening;
    if (isOpened || payload.isAsking !== before.isAsking) this.#takePlace(isOpened);
    if (JSON.stringify(payload.projection.figure) !== JSON.stringify(before.projection.figure)) [this.zoom.panels, this.ownLine.handles] = [null, null];
    if (!this.ownLine.isPossible) this.ownLine.handles = null;
    if (isFirst || namesOf(payload) !== namesOf(before)) this.#buildPanels();
    this.#offerViews(isFirst || payload.opening !== before.opening || payload.focus !== before.focus || payload.place !== "page");
    const flags = {
      "has-test": payload.sizes[1],
      "has-swaps": this.replay.swaps.length,
      "has-own-lines": payload.classes.length > 2 && payload.isOneVsRest && payload.projection.kind !== "distance",
      "can-edit": payload.points,
      "can-draw": this.ownLine.isPossible,
      "can-start": this.host.onEdit && payload.models.some(({ takesStart }) => takesStart),
      "in-app": this.host.onEdit,
      "on-slide": payload.place !== "page",
      asking: payload.isAsking,
      solved: !Object.keys(payload.trends).length,
      "has-explainers": Object.keys(payload.explainers).length,
      alone: payload.models.length + payload.failures.length === 1,
    };
    for (const [name, isOn] of Object.entries(flags)) this.root.classList.toggle(name, Boolean(isOn));
    Object.assign(this.root.dataset, { place: payload.place, focus: payload.focus });
    writeTitles(this);
    this.layOut();
    this.root.dataset.run = payload.id;
  }

  /** The chosen view outlasts a change of the settings, if the new run has it. @param {boolean} followsFocus */
  #offerViews(followsFocus) {
    const [{ trends, explainers, focus, isAsking, place }, menu] = [this.payload, this.part(".trend-view")];
    const titles = Object.keys(trends).length ? Object.keys(trends) : ["Boundaries alone"];
    // Only separable examples have a proof, which would tell the class the outcome.
    const offered = Object.keys(explainers).filter((name) => name !== "proof" || !isAsking || [focus, menu.value].includes(name));
    const [values, chosen] = [[...titles, ...offered], menu.value];
    const labels = [...titles, ...offered.map((name) => explainers[name].title)];
    if (menu.textContent !== labels.join("")) {
      menu.replaceChildren(...values.map((value, k) => new Option(labels[k], value, false, value === chosen && offered.includes(value))));
    }
    const wanted = TREND_IN_FOCUS[focus] ?? focus;
    if (followsFocus && values.includes(wanted)) menu.value = wanted;
    else if (followsFocus && !focus && offered.includes("words")) menu.value = "words";
    else if (followsFocus && (place !== "page" || menu.value in explainers)) menu.value = values[0];
  }

  /** A class that is asked at the end of a run is taken to its start, unless the link names that update. Reveal keeps the place.
   * @param {boolean} isOpened */
  #takePlace(isOpened) {
    const { payload, replay, host } = this;
    if (isOpened) [this.place, this.hasMoved] = [host.opensAt("update"), false];
    else if (payload.isAsking && this.hasMoved && this.transport.stop === replay.last) {
      this.place = null;
      host.onRest?.("update", null);
    }
    this.transport.load(replay, this.place ?? (payload.isAsking ? 0 : Number.POSITIVE_INFINITY), payload.isAsking);
    this.zoom.trend = null;
  }

  #buildPanels() {
    for (const stage of this.panels) discard(stage.plot);
    for (const old of this.parts(".panel, .failure, .scores .model, .tabs button")) old.remove();
    const [panel, failure, row, tab] = [.../** @type {HTMLTemplateElement} */ (this.root.querySelector("template")).content.querySelectorAll(".panel, .failure, tr, button")];
    this.panels = this.payload.models.map(({ name, title, colour }, k) => {
      const [section, line, button] = [panel, row, tab].map((each) => /** @type {HTMLElement} */ (each.cloneNode(true)));
      for (const element of [section, line, button]) {
        element.dataset.model = name;
        element.style.setProperty("--model", colour);
        write(find(element, ".title"), title);
      }
      button.onclick = () => {
        this.chosen = k;
        this.layOut();
      };
      this.part(".panels").append(section);
      this.part(".scores .own").before(line);
      this.part(".tabs").append(button);
      return new Stage(find(section, ".stage"));
    });
    for (const { place, title, colour } of this.payload.failures) {
      const section = /** @type {HTMLElement} */ (failure.cloneNode(true));
      section.style.setProperty("--model", colour);
      write(find(section, ".title"), title);
      this.part(".panels").insertBefore(section, this.part(".panels").children[place] ?? null);
    }
    for (const k of this.panels.keys()) listenToPanel(this, k);
    this.chosen = 0;
  }

  /** @param {string[] | undefined} able the models that the chosen view can show, if it explains */
  #markChosenPanel(able) {
    const canShow = this.payload.models.map(({ name }) => !able || able.includes(name));
    if (!canShow[this.chosen]) this.chosen = canShow.indexOf(true);
    this.parts(".tabs button").forEach((button, k) => {
      Object.assign(button, { ariaPressed: String(k === this.chosen), hidden: !canShow[k] });
      this.panels[k].box.parentElement?.classList.toggle("chosen", k === this.chosen);
    });
  }

  layOut() {
    if (!this.root.checkVisibility()) return;
    const isNarrow = this.root.clientWidth < NARROW_PIXELS;
    const { payload, zoom } = this;
    const view = this.part(".trend-view").value;
    this.root.classList.toggle("narrow", isNarrow);
    this.root.classList.toggle("explaining", view in payload.explainers);
    this.#markChosenPanel(payload.explainers[view]?.models);
    this.root.classList.toggle("tight", !(view in payload.explainers) && this.root.clientWidth < ROOMY_PANEL_PIXELS * themeOf(this.root).scale * (payload.models.length + payload.failures.length));
    const [theme, charts] = [themeOf(this.root), payload.trends[view] ?? []];
    this.theme = theme;
    this.charts = charts.map((chart) => {
      // A curve without a model is a pinned run's, or counts the updates of each epoch.
      const curves = chart.curves.filter(({ model, look }) => (look === "pinned" ? !payload.isAsking : model === null || !keepsSecret(payload, payload.models[model])));
      return new TrendChart({ ...chart, curves }, payload.isAsking);
    });
    this.#shareWidth(labelRoom(payload.projection.figure.layout.yaxis, zoom.panels?.up) * theme.scale);
    this.trends[1].box.hidden = charts.length < 2;
    this.part("[data-action=reset-zoom]").hidden = !zoom.panels && !zoom.trend;
    const ownErrors = this.ownLine.handles ? [{ label: "your line's error", shapes: [{ path: circle(12, 12, 10), stroke: OWN_ERROR_COLOUR, width: 2.2 }] }] : [];
    fillLegend(this.part(".panel-key .keys"), [...panelLegend(payload, theme), ...ownErrors], theme);
    fillLegend(this.part(".trend .keys"), trendLegend(this.charts.map(({ chart }) => chart), theme), theme);
    this.explaining.open(view, this.chosen);
    writeCounts(this);
    const look = JSON.stringify([this.root.clientWidth, theme.scale, view, payload.id, payload.place, payload.focus, payload.isAsking]);
    this.story.restartFor(look);
    if (payload.place !== "page") this.key.restartFor(look);
    for (const strip of this.parts(".pixels")) layOutPixels(strip, payload);
    // A slide without a scene has the trend under the boundaries, if that leaves them their height.
    this.root.classList.toggle("with-trend", payload.place === "slide" && charts.length > 0);
    if (this.panels[this.chosen].box.clientHeight < ROOMY_STAGE_PIXELS * theme.scale) this.root.classList.remove("with-trend");
    for (const [k, stage] of this.panels.entries()) stage.show(payload.projection.figure, theme, zoom.panels ?? ownWindow(payload.models[k]), { hasLabels: isNarrow || !k || Boolean(this.explaining.view) });
    for (const [i, { figure }] of charts.entries()) if (!payload.isAsking) this.trends[i].show(figure, theme, zoom.trend);
    this.draw(true);
  }

  /** The plots are equally wide, so the first panel is wider by its axis's labels. @param {number} labels */
  #shareWidth(labels) {
    const sections = [...this.part(".panels").children];
    const share = `(100% - ${labels}px) / ${sections.length}`;
    const widths = sections.map((section) => (section === this.panels[0].box.parentElement ? `calc(${share} + ${labels}px)` : `calc(${share})`));
    this.root.style.setProperty("--labels", `${labels}px`);
    this.root.style.setProperty("--widths", widths.join(" "));
  }

  /** @param {boolean} isAllNew otherwise only what the position has changed is drawn again */
  draw(isAllNew) {
    const { payload, theme, replay, transport } = this;
    const [states, { cutOff, pointed, view }] = [replay.states(transport.stop), this.explaining];
    const showsOwnLines = this.root.matches(".has-own-lines") && this.part(".own-lines input").matches(":checked");
    if (isAllNew) writeCounts(this);
    this.panels.forEach((stage, k) => {
      if (!stage.isVisible || (!isAllNew && this.drawn[k].state === states[k])) return;
      const [history, { frame }] = [replay.histories[k], stage];
      const drawn = panelDrawing({ payload, theme, frame, history, showsOwnLines, isZoomed: Boolean(this.zoom.panels) }, { ...history.moment(states[k]), ...(k === this.chosen && { cutOff, pointed, guide: view?.guide }) });
      this.drawn[k] = { ...drawn, state: states[k] };
      drawn.drawing.shapes.push(...this.ownLine.shapes(frame), ...this.ownPoints.shapes(frame));
      stage.draw(drawn.drawing, theme);
      drawPixels(this.parts(".pixels")[k], payload, history, states[k], drawn.weights);
      const finding = keepsSecret(payload, history.model) ? "" : `${drawn.marked[0]} training and ${drawn.marked[1]} test examples are marked as misclassified.`;
      stage.canvas.ariaLabel = `${history.model.title}'s decision boundary. ${finding} ${drawn.notes.join(". ")}`.trim();
    });
    // Keys that came and went with every frame would flicker.
    const marks = this.panels.flatMap((stage, k) => (stage.isVisible ? this.drawn[k].marks : []));
    if (payload.place !== "page" && !transport.animation) showKeysOf(this.part(".panel-key .keys"), marks);
    this.explaining.draw();
    this.charts.forEach((chart, i) => {
      const [stage, curves] = [this.trends[i], this.curves[i]];
      const now = chart.chart.clock === "update" ? replay.positions[transport.stop] : replay.times[transport.stop] / payload.sizes[0];
      if (payload.isAsking) stage.show(chart.figureUntil(now), theme, null);
      if (!stage.isVisible) return;
      if (isAllNew || payload.isAsking) {
        curves.drawing = { clip: stage.frame, shapes: chart.shapes(stage.frame, theme, payload.isAsking ? now : Number.POSITIVE_INFINITY) };
        paint(stage.cleared(curves.canvas), curves.drawing, theme);
        const ends = payload.isAsking ? "Hidden until Reveal" : describeErrors(payload, replay, replay.last).join(". ");
        stage.canvas.ariaLabel = `${i ? "Loss" : "Error"} trend by ${chart.chart.clock}. ${ends}.`;
      }
      stage.draw({ clip: null, shapes: chart.cursor(stage.frame, theme, now, states) }, theme, curves.canvas);
    });
  }

  resetZoom() {
    this.zoom = { panels: null, trend: null };
    this.layOut();
  }

  #moved() {
    const [{ stop, animation }, { replay }] = [this.transport, this];
    // Fast play steps over a swap's own stop, so its glow lingers.
    const pocket = replay.histories.findIndex(({ model }) => model.shows.includes("swaps"));
    const swapped = animation && replay.states(stop)[pocket] > this.drawn[pocket]?.state;
    if (swapped || !animation) this.glowUntil = swapped ? performance.now() + SWAP_GLOW_MS : 0;
    this.hasMoved = true;
    if (animation) for (const key of this.parts(".panel-key [data-mark][hidden]")) key.hidden = false;
    writeCounts(this);
    this.draw(false);
    this.place = stop < replay.last || this.payload.isAsking ? replay.positions[stop] : null;
    if (!animation) this.host.onRest?.("update", this.place);
  }

  /** @param {string} format png or svg */
  save(format) {
    const behind = (/** @type {Stage} */ stage) => this.curves[this.trends.indexOf(stage)]?.drawing;
    const stages = [...this.panels, ...this.trends.slice(0, this.charts.length)].filter((stage) => stage.isVisible);
    const layers = stages.map((stage) => ({ stage, drawings: [behind(stage), stage.drawing].filter(Boolean) }));
    return savePicture(this.part(".picture"), [...layers, ...this.explaining.layers], this.theme, `plaviz-update-${this.transport.slider.value}.${format}`);
  }

  #listen() {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...this.transport.actions,
      png: () => this.save("png"),
      svg: () => this.save("svg"),
      undo: () => this.ownPoints.undo(),
      draw: () => [this.ownLine.toggle(), this.layOut()],
      "start-from-line": () => this.host.onEdit?.({ id: String(Math.random()), startWeights: this.ownLine.judge().weights }),
      "reset-zoom": () => this.resetZoom(),
      "full-screen": () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen()),
    };
    for (const button of this.parts("[data-action]")) {
      button.addEventListener("click", (event) => {
        actions[button.dataset.action ?? ""]();
        // After a mouse click, space should play and not press that button again.
        if (event.detail) this.root.focus({ preventScroll: true });
      });
    }
    this.part(".trend-view").addEventListener("change", () => {
      const [{ value }, wasExplaining] = [this.part(".trend-view"), Boolean(this.explaining.view)];
      this.resetZoom();
      // So that a slide, a new scene and a reload have this view too.
      if (this.explaining.view || wasExplaining) this.host.onFocus?.(this.explaining.view ? value : "boundaries");
    });
    this.part(".own-lines input").addEventListener("change", () => this.draw(true));
    for (const i of this.trends.keys()) listenToTrend(this, i);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const up = /** @type {Record<string, number>} */ ({ ArrowUp: -6, ArrowDown: 6 })[event.key];
      if (up && this.explaining.focus === "cut-off" && this.transport.isInUse(event)) {
        event.preventDefault();
        return this.explaining.nudge(-Math.sign(up) / 40);
      }
      if (!this.transport.hasKeys(event)) return;
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && this.payload.points) this.ownPoints.undo();
      if (!up || !this.ownLine.handles) return this.transport.onKey(event);
      event.preventDefault();
      this.ownLine.nudge(Number(event.shiftKey), [0, up]);
      this.draw(true);
    };
    document.addEventListener("keydown", onKey);
    const stopWatching = whenLookChanges(this.root, () => this.layOut(), [this.root, this.part(".panels"), this.part(".charts"), this.part(".figures")]);
    return () => {
      document.removeEventListener("keydown", onKey);
      stopWatching();
      this.transport.pause();
      for (const stage of [...this.panels, ...this.trends, ...this.explaining.stages]) discard(stage.plot);
    };
  }
}

/** @param {Payload} payload */
const namesOf = ({ models, failures }) => JSON.stringify([models.map(({ name }) => name), failures.map(({ name, place }) => [name, place])]);
