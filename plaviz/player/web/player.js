// @ts-check
// The player: one position moves both panels, the trend's cursor, the counts and the text.
/** @import { LegendEntry, Payload, PointsEdit } from "./types" */
import { savePicture } from "./picture.js";
import { plotly, themeOf, whenLookChanges } from "./plotting.js";
import { listenToPanel, listenToTrend } from "./pointer.js";
import { Replay } from "./replay.js";
import { cursorScene, panelLegend, panelScene, trendLegend } from "./scenes.js";
import { svgElement, toSvg } from "./shapes.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";
import { accuracy, describeUpdate, whole } from "./words.js";

const SWAP_GLOW_MS = 500;

export class Player {
  /** @param {HTMLElement} root @param {Payload} payload @param {(edit: PointsEdit) => void} onPoints */
  constructor(root, payload, onPoints = () => {}) {
    this.root = root;
    this.payload = payload;
    this.onPoints = onPoints;
    /** @type {PointsEdit | null} */
    this.lastEdit = null;
    this.replay = new Replay(payload);
    this.theme = themeOf(root);
    this.panels = this.parts(".panel .stage").map((box) => new Stage(box));
    this.trend = new Stage(this.part(".trend .stage"));
    this.transport = new Transport(root, this.replay, () => this.#moved());
    /** @type {ReturnType<typeof panelScene>[]} */
    this.drawn = [];
    this.shownFrame = this.transport.frame;
    this.glowUntil = 0;
    this.load(payload);
    this.stopListening = this.#listen();
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** @param {string} selector */
  parts(selector) {
    return /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
  }

  get trendBy() {
    return /** @type {HTMLSelectElement} */ (this.part(".trend-by")).value;
  }

  /** The position stays as long as the run is the same. @param {Payload} payload */
  load(payload) {
    this.payload = payload;
    const { run, colours } = payload;
    if (run.id !== this.replay.run.id) {
      this.replay = new Replay(payload);
      this.transport.load(this.replay);
    }
    this.root.style.setProperty("--perceptron", colours.models[0]);
    this.root.style.setProperty("--pocket", colours.models[1]);
    this.root.classList.toggle("no-test", !run.sizes[1]);
    this.root.classList.toggle("editing", Boolean(payload.points));
    write(this.part(".caption"), run.caption);
    write(this.part(".baseline"), `Always “${run.baseline.label}”`);
    this.parts(".pinned").forEach((element, model) => {
      write(element, payload.pin ? `pinned: ${payload.pin.errors[model]}` : "");
    });
    this.parts(".scores thead .size").forEach((element, i) => {
      write(element, `${whole(run.sizes[i])} ${i ? "test" : "training"}`);
    });
    this.layOut();
    this.root.dataset.run = run.id;
  }

  layOut() {
    if (!this.root.isConnected) return;
    this.theme = themeOf(this.root);
    this.#fillLegend(".panels .keys", panelLegend(this));
    this.#fillLegend(".trend .keys", trendLegend(this, this.trendBy));
    this.#writeNumbers();
    const { panel, trends, points } = this.payload;
    for (const stage of this.panels) stage.show(panel, this.theme, { staticPlot: Boolean(points) });
    this.trend.show(trends[this.trendBy].figure, this.theme, { staticPlot: true });
    this.draw();
  }

  /** @param {Stage[]} panels those that need it; the perceptron's comes first */
  draw(panels = this.panels) {
    const { frame } = this.transport;
    panels.forEach((stage, model) => {
      this.drawn[model] = panelScene(this, stage.frame, model, frame);
      const { scene, marked, notes } = this.drawn[model];
      stage.draw(scene, this.theme);
      const label = `${marked[0]} training and ${marked[1]} test rows are marked wrong. ${notes.join(". ")}`;
      stage.canvas.setAttribute("role", "img");
      stage.canvas.setAttribute("aria-label", label.trim());
    });
    this.trend.draw(cursorScene(this, this.trend.frame, this.trendBy, frame), this.theme);
    const [{ xaxis, yaxis }, { across, up }] = [this.payload.panel.layout, this.panels[0].frame];
    this.part("[data-action=reset-zoom]").hidden = String([across, up]) === String([xaxis.range, yaxis.range]);
    this.shownFrame = frame;
  }

  resetZoom() {
    const { xaxis, yaxis } = this.payload.panel.layout;
    plotly().relayout(this.panels[0].plot, { "xaxis.range": [...xaxis.range], "yaxis.range": [...yaxis.range] });
  }

  #moved() {
    const { frame, animation } = this.transport;
    // Fast play steps over a swap's own frame, so its glow lingers.
    const swapped = animation && this.replay.held(frame) > this.replay.held(this.shownFrame);
    if (swapped || !animation) this.glowUntil = swapped ? performance.now() + SWAP_GLOW_MS : 0;
    this.#writeNumbers();
    const pocketStays = this.replay.held(frame) === this.replay.held(this.shownFrame);
    if (frame !== this.shownFrame) this.draw(pocketStays ? this.panels.slice(0, 1) : this.panels);
  }

  #writeNumbers() {
    const { replay, transport } = this;
    const [{ run }, { frame }] = [replay, transport];
    const held = replay.held(frame);
    const errors = [...[frame, held].map((at) => replay.errors.map((counts) => counts[at])), run.baseline.errors];
    this.parts(".panel .count").forEach((element, model) => {
      write(element, `${whole(errors[model][0] ?? 0)} of ${whole(run.sizes[0])} wrong`);
    });
    this.parts(".scores tbody td").forEach((cell, i) => {
      const [part, count] = [(i >> 1) % 2, errors[i >> 2][(i >> 1) % 2] ?? 0];
      write(cell, i % 2 ? accuracy(count, run.sizes[part]) : whole(count));
    });
    const isSwap = (frame > 0 && held === frame) || performance.now() < this.glowUntil;
    this.part(".pocket").classList.toggle("swapped", isSwap);
    write(this.part(".holds"), isSwap ? "Swap!" : held ? `from update ${whole(replay.updates[held])}` : "from the start");
    describeUpdate(replay, frame).forEach((line, i) => {
      write(this.parts(".story p")[i], line);
    });
    transport.slider.value = String(replay.updates[frame]);
    write(this.part(".position"), `${whole(replay.updates[frame])} of ${whole(replay.updates[replay.last])}`);
  }

  /** @param {string} selector @param {LegendEntry[]} entries */
  #fillLegend(selector, entries) {
    const size = 22 * this.theme.scale;
    const items = entries.map(({ label, shapes }) => {
      const item = document.createElement("li");
      const key = svgElement("svg", { viewBox: "0 0 24 24", width: size, height: size }, [toSvg({ clip: null, shapes })]);
      item.append(key, Object.assign(document.createElement("span"), { textContent: label }));
      return item;
    });
    this.part(selector).replaceChildren(...items);
  }

  #listen() {
    const stages = [...this.panels, this.trend];
    const save = (/** @type {string} */ format) => {
      const name = `plaviz-update-${this.transport.slider.value}.${format}`;
      return savePicture(this.part(".picture"), stages, this.theme, name);
    };
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...this.transport.actions,
      png: () => save("png"),
      svg: () => save("svg"),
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
    for (const stage of stages) {
      stage.box.addEventListener("pointerdown", () => this.root.focus({ preventScroll: true }));
      stage.box.addEventListener("pointerleave", () => Object.assign(this.part(".tip"), { hidden: true }));
    }
    this.part(".trend-by").addEventListener("change", () => this.layOut());
    listenToPanel(this, 0);
    listenToPanel(this, 1);
    listenToTrend(this);
    const onKey = (/** @type {KeyboardEvent} */ event) => this.transport.onKey(event);
    document.addEventListener("keydown", onKey);
    const stopWatching = whenLookChanges(this.root, () => this.layOut(), stages.map((stage) => stage.box));
    return () => {
      document.removeEventListener("keydown", onKey);
      stopWatching();
      this.transport.pause();
      for (const stage of stages) plotly().purge(stage.plot);
    };
  }
}

/** Users' text only ever goes into the page as text. @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
