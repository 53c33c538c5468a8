// @ts-check
// The player: one position moves every model's panel, the trend's cursor, the counts and the text.
/** @import { Host, Pair, Payload, Scene } from "./types" */
import { OwnLine, OwnPoints } from "./drawing.js";
import { fillLegend, panelLegend, trendLegend } from "./legend.js";
import { panelScene } from "./panel.js";
import { savePicture } from "./picture.js";
import { drawPixels, layOutPixels } from "./pixels.js";
import { plotly, themeOf, whenLookChanges } from "./plotting.js";
import { listenToPanel, listenToTrend } from "./pointer.js";
import { keepsSecret, Replay } from "./replay.js";
import { paint } from "./shapes.js";
import { labelRoom, Stage } from "./stage.js";
import { Transport } from "./transport.js";
import { TrendChart } from "./trend.js";
import { describeErrors, describeStop, errorRate, whole } from "./words.js";

const SWAP_GLOW_MS = 500;
const NARROW_PIXELS = 640;
const ROOMY_PANEL_PIXELS = 430;

export class Player {
  /** @param {HTMLElement} root @param {Payload} payload @param {Host} host */
  constructor(root, payload, host = {}) {
    this.root = root;
    this.payload = payload;
    this.host = host;
    this.replay = new Replay(payload);
    this.theme = themeOf(root);
    this.transport = new Transport(root, this.replay, () => this.#moved());
    this.ownPoints = new OwnPoints(this);
    this.ownLine = new OwnLine(this);
    /** @type {Stage[]} */
    this.panels = [];
    this.trends = this.parts(".trend .stage").map((box) => new Stage(box));
    /** @type {TrendChart[]} */
    this.charts = [];
    /** @type {{ scene: Scene, canvas: HTMLCanvasElement }[]} the trend's curves, which are painted only when they change */
    this.curves = this.trends.map(() => ({ scene: { clip: null, shapes: [] }, canvas: document.createElement("canvas") }));
    /** @type {(ReturnType<typeof panelScene> & { state: number })[]} */
    this.drawn = [];
    /** @type {Record<"panels" | "trend", { across: Pair, up?: Pair } | null>} */
    this.zoom = { panels: null, trend: null };
    this.glowUntil = 0;
    this.load(payload, true);
    this.stopListening = this.#listen();
  }

  /** @param {string} selector @param {Element} within */
  part(selector, within = this.root) {
    return /** @type {HTMLElement} */ (within.querySelector(selector));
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
    if (isFirst || payload.id !== before.id || payload.isAsking !== before.isAsking || payload.opening !== before.opening) {
      this.transport.load(this.replay, payload.isAsking ? 0 : (this.host.opensAt?.() ?? Number.POSITIVE_INFINITY));
      this.zoom.trend = null;
    }
    if (JSON.stringify(payload.view.figure) !== JSON.stringify(before.view.figure)) [this.zoom.panels, this.ownLine.handles] = [null, null];
    if (!this.ownLine.isPossible) this.ownLine.handles = null;
    if (isFirst || namesOf(payload) !== namesOf(before)) this.#buildPanels();
    this.parts(".failure p").forEach((reason, k) => {
      write(reason, payload.failures[k].reason);
    });
    const views = /** @type {HTMLSelectElement} */ (this.part(".trend-view"));
    if (String(Object.keys(payload.trends)) !== String([...views.options].map(({ value }) => value))) {
      views.replaceChildren(...Object.keys(payload.trends).map((title) => new Option(title)));
    }
    const flags = {
      "has-test": payload.sizes[1],
      "has-swaps": this.replay.swaps.length,
      "has-own-lines": payload.classes.length > 2 && payload.isOneVsRest && payload.view.kind !== "distance",
      "can-edit": payload.points,
      "can-draw": this.ownLine.isPossible,
      "can-start": this.host.onEdit && payload.models.some(({ takesStart }) => takesStart),
      "in-app": this.host.onEdit,
    };
    for (const [name, isOn] of Object.entries(flags)) this.root.classList.toggle(name, Boolean(isOn));
    write(this.part(".clock"), payload.hasTwoPaces ? "Change" : "Update");
    this.transport.slider.ariaLabel = payload.hasTwoPaces ? "Change: an update of any model" : "Update";
    write(this.part(".caption"), payload.caption);
    write(this.part(".baseline th"), payload.baseline.title);
    this.parts(".scores thead th").forEach((cell, i) => {
      write(cell, ["Misclassified", `of ${whole(payload.sizes[0])} training`, `of ${whole(payload.sizes[1])} test`][i]);
    });
    this.parts(".pinned").forEach((element, k) => {
      const pinned = payload.pin?.models[payload.models[k].name];
      write(element, payload.pin ? `pinned: ${pinned?.errors ?? "not in that run"}` : "");
    });
    this.layOut();
    this.root.dataset.run = payload.id;
  }

  #buildPanels() {
    for (const stage of this.panels) plotly().purge(stage.plot);
    for (const old of this.parts(".panel, .failure, .scores .model, .tabs button")) old.remove();
    const [panel, failure, row, tab] = [.../** @type {HTMLTemplateElement} */ (this.part("template")).content.querySelectorAll(".panel, .failure, tr, button")];
    this.panels = this.payload.models.map(({ name, title, colour }, k) => {
      const [section, line, button] = [panel, row, tab].map((each) => /** @type {HTMLElement} */ (each.cloneNode(true)));
      for (const element of [section, line, button]) {
        element.dataset.model = name;
        element.style.setProperty("--model", colour);
        write(this.part(".title", element), title);
      }
      button.onclick = () => this.#showPanel(k);
      this.part(".panels").append(section);
      this.part(".scores .own").before(line);
      this.part(".tabs").append(button);
      return new Stage(this.part(".stage", section));
    });
    for (const { place, title, colour } of this.payload.failures) {
      const section = /** @type {HTMLElement} */ (failure.cloneNode(true));
      section.style.setProperty("--model", colour);
      write(this.part(".title", section), title);
      this.part(".panels").insertBefore(section, this.part(".panels").children[place] ?? null);
    }
    for (const k of this.panels.keys()) listenToPanel(this, k);
    this.#showPanel(0, false);
  }

  /** A phone has room for one. @param {number} chosen */
  #showPanel(chosen, layOut = true) {
    this.parts(".tabs button").forEach((button, k) => {
      button.ariaPressed = String(k === chosen);
      this.panels[k].box.parentElement?.classList.toggle("chosen", k === chosen);
    });
    if (layOut) this.layOut();
  }

  layOut() {
    if (!this.root.checkVisibility()) return;
    const isNarrow = this.root.clientWidth < NARROW_PIXELS;
    const { payload, zoom } = this;
    this.root.classList.toggle("narrow", isNarrow);
    this.root.classList.toggle("tight", this.root.clientWidth < ROOMY_PANEL_PIXELS * themeOf(this.root).scale * (payload.models.length + payload.failures.length));
    const [theme, charts] = [themeOf(this.root), payload.trends[/** @type {HTMLSelectElement} */ (this.part(".trend-view")).value]];
    this.theme = theme;
    this.charts = charts.map((chart) => {
      const curves = chart.curves.filter(({ model }) => model === null || !keepsSecret(payload, payload.models[model]));
      return new TrendChart({ ...chart, curves });
    });
    this.root.style.setProperty("--labels", `${labelRoom(payload.view.figure.layout.yaxis, zoom.panels?.up) * theme.scale}px`);
    this.trends[1].box.hidden = charts.length < 2;
    this.part("[data-action=reset-zoom]").hidden = !zoom.panels && !zoom.trend;
    fillLegend(this.part(".upper .keys"), panelLegend(payload, theme), theme);
    fillLegend(this.part(".trend .keys"), trendLegend(charts, theme), theme);
    this.#writeNumbers();
    for (const strip of this.parts(".pixels")) layOutPixels(strip, payload);
    for (const [k, stage] of this.panels.entries()) stage.show(payload.view.figure, theme, zoom.panels, isNarrow || !k);
    for (const [i, { figure }] of charts.entries()) {
      const xaxis = { ...figure.layout.xaxis, showticklabels: !payload.isAsking }; // they would tell how long the run is
      this.trends[i].show({ ...figure, layout: { ...figure.layout, xaxis } }, theme, zoom.trend);
    }
    this.draw(true);
  }

  /** @param {boolean} isAllNew otherwise only what the position has changed is drawn again */
  draw(isAllNew) {
    const { payload, theme, replay, transport } = this;
    const states = replay.states(transport.stop);
    const showsOwnLines = this.root.matches(".has-own-lines") && this.part(".own-lines input").matches(":checked");
    if (isAllNew) this.#writeNumbers();
    this.panels.forEach((stage, k) => {
      if (!stage.isVisible || (!isAllNew && this.drawn[k].state === states[k])) return;
      const [history, { frame }] = [replay.histories[k], stage];
      const drawn = panelScene({ payload, theme, frame, history, showsOwnLines, isZoomed: Boolean(this.zoom.panels) }, states[k]);
      this.drawn[k] = { ...drawn, state: states[k] };
      drawn.scene.shapes.push(...this.ownLine.shapes(frame), ...this.ownPoints.shapes(frame));
      stage.draw(drawn.scene, theme);
      drawPixels(this.parts(".pixels")[k], payload, history, states[k], drawn.weights);
      const finding = keepsSecret(payload, history.model) ? "" : `${drawn.marked[0]} training and ${drawn.marked[1]} test examples are marked as misclassified.`;
      stage.canvas.ariaLabel = `${history.model.title}'s decision boundary. ${finding} ${drawn.notes.join(". ")}`.trim();
    });
    this.charts.forEach((chart, i) => {
      const [stage, curves] = [this.trends[i], this.curves[i]];
      if (!stage.isVisible) return;
      const now = chart.chart.clock === "update" ? replay.positions[transport.stop] : replay.times[transport.stop] / payload.sizes[0];
      if (isAllNew || payload.isAsking) {
        curves.scene = { clip: stage.frame, shapes: chart.shapes(stage.frame, theme, payload.isAsking ? now : Number.POSITIVE_INFINITY) };
        paint(stage.cleared(curves.canvas), curves.scene, theme);
        const ends = payload.isAsking ? payload.words.secret : describeErrors(payload, replay, replay.last).join(". ");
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
    this.#writeNumbers();
    this.draw(false);
    if (!animation) this.host.onRest?.(stop < replay.last ? replay.positions[stop] : null);
  }

  #writeNumbers() {
    const { payload, replay, transport, ownLine } = this;
    const [{ sizes }, { stop }, states] = [payload, transport, replay.states(transport.stop)];
    const errors = replay.histories.map((history, k) => history.errors.map((counts) => counts[states[k]]));
    this.parts(".panel").forEach((panel, k) => {
      const { model, updates, times } = replay.histories[k];
      const isSwap = model.shows.includes("swaps") && ((stop > 0 && times[states[k]] === replay.times[stop]) || performance.now() < this.glowUntil);
      panel.classList.toggle("swapped", isSwap);
      write(this.part(".count", panel), `${keepsSecret(payload, model) ? "?" : whole(errors[k][0])} of ${whole(sizes[0])} misclassified`);
      const holds = isSwap ? "Swap!" : states[k] ? `from update ${whole(updates[states[k]])}` : "from the start";
      write(this.part(".holds", panel), model.shows.includes("swaps") ? holds : "");
      write(this.part(".title", panel), model.aside ? `${model.title} (${model.aside})` : model.title);
    });
    this.root.classList.toggle("drawing", Boolean(ownLine.handles));
    const lines = [...errors, ownLine.handles ? ownLine.judge().errors : [0, 0], payload.baseline.errors];
    this.parts(".scores tbody td").forEach((cell, i) => {
      const isSecret = i >> 1 < errors.length && keepsSecret(payload, payload.models[i >> 1]);
      write(cell, isSecret ? "?" : errorRate(lines[i >> 1][i % 2], sizes[i % 2] || 1));
    });
    describeStop(payload, replay, stop).forEach((line, i) => {
      write(this.parts(".story p")[i], line);
    });
    transport.slider.value = String(replay.positions[stop]);
    write(this.part(".position"), `${whole(replay.positions[stop])} of ${payload.isAsking ? "?" : whole(replay.positions[replay.last])}`);
    /** @type {HTMLButtonElement} */ (this.part("[data-action=undo]")).disabled = !this.ownPoints.earlier.length;
  }

  /** @param {string} format png or svg */
  save(format) {
    const behind = (/** @type {Stage} */ stage) => this.curves[this.trends.indexOf(stage)]?.scene;
    const stages = [...this.panels, ...this.trends.slice(0, this.charts.length)].filter((stage) => stage.isVisible);
    const layers = stages.map((stage) => ({ stage, scenes: [behind(stage), stage.scene].filter(Boolean) }));
    return savePicture(this.part(".picture"), layers, this.theme, `plaviz-update-${this.transport.slider.value}.${format}`);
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
    this.part(".trend-view").addEventListener("change", () => this.resetZoom());
    this.part(".own-lines input").addEventListener("change", () => this.draw(true));
    for (const i of this.trends.keys()) listenToTrend(this, i);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const up = /** @type {Record<string, number>} */ ({ ArrowUp: -6, ArrowDown: 6 })[event.key];
      if (!this.transport.hasKeys(event)) return;
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && this.payload.points) this.ownPoints.undo();
      if (!up || !this.ownLine.handles) return this.transport.onKey(event);
      event.preventDefault();
      this.ownLine.nudge(Number(event.shiftKey), [0, up]);
      this.draw(true);
    };
    document.addEventListener("keydown", onKey);
    const stopWatching = whenLookChanges(this.root, () => this.layOut(), [this.part(".panels"), this.part(".charts")]);
    return () => {
      document.removeEventListener("keydown", onKey);
      stopWatching();
      this.transport.pause();
      for (const stage of [...this.panels, ...this.trends]) plotly().purge(stage.plot);
    };
  }
}

/** @param {Payload} payload */
const namesOf = ({ models, failures }) => JSON.stringify([models.map(({ name }) => name), failures.map(({ name, place }) => [name, place])]);

/** Users' text only ever goes into the page as text. @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
