// @ts-check
// The player: one position moves every model's panel, the trend's cursor, the counts and the text.
/** @import { Context, Drawing, Host, Pair, Payload, View } from "../types" */
import { fillOptions, find, GrowingBox, write } from "../drawing/dom.js";
import { Explaining } from "../explainers/explaining.js";
import { writeCounts, writeTitles } from "./counts.js";
import { Following } from "./following.js";
import { OWN_ERROR_COLOUR, OwnLine, OwnPoints } from "./own_marks.js";
import { fillLegend, panelLegend, showKeysOf, trendLegend } from "./legend.js";
import { panelDrawing } from "./panel.js";
import { equalAxesBox, hasEqualAxes, usualAxesOf } from "../screen/equal_axes.js";
import { drawPixels, layOutPixels } from "./pixels.js";
import { discard, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { listenToPanel, listenToTrend, turnBy } from "./pointer.js";
import { keepsSecret, ownWindow, Replay } from "./replay.js";
import { circle, paint } from "../drawing/shapes.js";
import { labelRoom, Stage } from "../drawing/stage.js";
import { pictureChange } from "../screen/view.js";
import { USUAL_TURN } from "./space.js";
import { Transport } from "./transport.js";
import { TrendChart } from "./trend.js";
import { describeErrors } from "./words.js";

const SWAP_GLOW_MS = 500;
const NARROW_PIXELS = 640;
const ROOMY_PANEL_PIXELS = 430;
const LABELLED_PANEL_PIXELS = 300;
const ROOMY_STAGE_PIXELS = 276; // a plot of 280 pixels and its axis, on the smallest slide

export class Player {
  /** @param {HTMLElement} root @param {Payload} sent @param {Context} context @param {Host} host */
  constructor(root, sent, context, host) {
    this.root = root;
    this.sent = sent;
    /** What was sent, with the context. @type {Payload} */
    this.payload = { ...sent, ...context };
    this.host = host;
    this.replay = new Replay(sent);
    this.theme = themeOf(root);
    this.transport = new Transport(root, this.replay, (stop) => this.#moveTo(stop));
    this.ownPoints = new OwnPoints(this);
    this.ownLine = new OwnLine(this);
    this.explaining = new Explaining(this);
    this.following = new Following(this);
    this.equalAxes = equalAxesBox(host);
    this.part(".tools").append(this.equalAxes.root);
    /** Whether the panels have room to name their marks themselves. */
    this.isLabelled = true;
    /** The context that it was laid out for. */
    this.laidOutFor = "";
    /** @type {Stage[]} */
    this.panels = [];
    this.trends = this.parts(".trend .stage").map((box) => new Stage(box));
    /** @type {TrendChart[]} */
    this.charts = [];
    /** @type {{ drawing: Drawing, canvas: HTMLCanvasElement }[]} the trend's curves, which are painted only when they
     * change */
    this.curves = this.trends.map(() => ({
      drawing: { clip: null, shapes: [] },
      canvas: document.createElement("canvas"),
    }));
    /** @type {(ReturnType<typeof panelDrawing> & { state: number, isMoving: boolean })[]} */
    this.drawn = [];
    this.glowUntil = 0;
    this.story = new GrowingBox(this.part(".story"));
    this.key = new GrowingBox(this.part(".panel-key"));
    // The key to a band can take the height that made the curve need one. If it gave that back, the two would flicker.
    this.trendKey = new GrowingBox(this.part(".trend > .legend"));
    this.#buildPanels();
    this.show(sent, context);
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

  /** Only a new update, cut-off, turn or line is drawn without laying all out again. @param {Payload} sent
   * @param {Context} context */
  show(sent, context) {
    const [before, isNew, { view, isAsking }] = [this.payload, sent !== this.sent || !this.laidOutFor, context];
    if (sent !== this.sent) [this.sent, this.replay] = [sent, new Replay(sent)];
    const { replay, transport } = this;
    const hidesAnswers = isAsking && view.update !== "end";
    this.payload = { ...sent, ...context, hidesAnswers, pin: isAsking ? null : sent.pin };
    if (isNew || isAsking !== before.isAsking) transport.load(replay, isAsking);
    // Without a number it stands at the end, but a class that is asked stands at the start.
    transport.follow(typeof view.update === "number" ? view.update : hidesAnswers ? 0 : Number.POSITIVE_INFINITY);
    // So after a Reveal at the end the number goes, and the next class starts at the start again.
    if (!isNew && before.isAsking && !isAsking && view.update === replay.positions[replay.last]) {
      queueMicrotask(() => this.host.changeView({ update: null }));
    }
    if (namesOf(sent) !== namesOf(before)) this.#buildPanels();
    const layout = JSON.stringify([
      { ...context, view: { ...view, update: null, cutOff: 0, turn: null, line: Boolean(view.line) } },
      hidesAnswers,
    ]);
    if (isNew || layout !== this.laidOutFor) this.#load();
    else this.#follow(dragged(view) !== dragged(before.view));
    this.laidOutFor = layout;
  }

  /** The one panel that a phone, or a picture that explains, has room for. */
  get chosen() {
    const { models, explainers, view } = this.payload;
    const able = explainers[view.picture]?.models ?? models.map(({ name }) => name);
    const name = able.includes(view.model) ? view.model : able[0];
    return models.findIndex((model) => model.name === name);
  }

  /** @returns {Record<"panels" | "trend", { across: Pair, up?: Pair } | null>} */
  get zoom() {
    const { view, projection, isAsking } = this.payload;
    const windowOf = (/** @type {number[] | null} */ ends, /** @type {boolean} */ isUpright) =>
      ends && {
        across: /** @type {Pair} */ ([ends[0], ends[1]]),
        ...(isUpright && ends.length > 2 && { up: /** @type {Pair} */ ([ends[2], ends[3]]) }),
      };
    return {
      panels: this.turn ? null : windowOf(view.zoom, projection.kind === "plane"),
      trend: isAsking ? null : windowOf(view.trendZoom, false),
    };
  }

  /** The camera's angles, if the panels are in three dimensions. */
  get turn() {
    const { picture, turn } = this.payload.view;
    return picture === "3d" ? (turn ?? USUAL_TURN) : null;
  }

  /** The picture of the trend: the view's, or else the first. */
  get trend() {
    const { trends, explainers, view } = this.payload;
    return view.picture in explainers ? "" : view.picture in trends ? view.picture : (Object.keys(trends)[0] ?? "");
  }

  #load() {
    const { payload } = this;
    const { picture } = payload.view;
    this.glowUntil = 0;
    this.#offerTrends();
    this.following.open();
    const flags = {
      "has-test": payload.sizes[1],
      "has-swaps": this.replay.swaps.length,
      "has-own-lines":
        payload.classes.length > 2 &&
        payload.isOneVsRest &&
        payload.projection.kind !== "distance" &&
        payload.models.some(({ isAlwaysJoint }) => !isAlwaysJoint),
      "in-3d": this.turn,
      "can-edit": this.ownPoints.canEdit,
      "can-adopt": this.host.onEdit && payload.canBecomePoints && !this.turn,
      "can-draw": this.ownLine.isPossible,
      "can-start": this.host.onEdit && payload.models.some(({ takesStart }) => takesStart),
      "in-app": this.host.onEdit,
      "on-slide": payload.place !== "page",
      asking: payload.isAsking,
      solved: !Object.keys(payload.trends).length,
      "trend-alone": picture in payload.trends,
      alone: payload.models.length + payload.failures.length === 1,
    };
    for (const [name, isOn] of Object.entries(flags)) this.root.classList.toggle(name, Boolean(isOn));
    Object.assign(this.root.dataset, { place: payload.place, picture });
    this.part(".own-lines input").checked = payload.view.ownBoundaries;
    this.equalAxes.show(usualAxesOf(this.turn ? null : payload), payload.view);
    writeTitles(this);
    this.layOut();
    this.root.dataset.run = payload.id;
  }

  /** The boundaries have the first trend under them, so that one needs no name in the view. */
  #offerTrends() {
    const [{ trends, pictures }, menu] = [this.payload, this.part(".trend-view")];
    const offered = pictures.filter(({ name }) => name in trends);
    fillOptions(
      menu,
      offered.map(({ name, title }) => [name, title]),
    );
    Object.assign(menu, { value: this.trend, hidden: offered.length < 2 || Boolean(this.turn) });
    const [first] = Object.keys(trends);
    menu.onchange = () =>
      this.host.changeView(pictureChange(this.payload, menu.value === first ? "boundaries" : menu.value));
  }

  #buildPanels() {
    for (const stage of this.panels) discard(stage.plot);
    for (const old of this.parts(".panel, .failure, .scores .model, .tabs button")) old.remove();
    const [panel, failure, row, tab] = [
      .../** @type {HTMLTemplateElement} */ (this.root.querySelector("template")).content.querySelectorAll(
        ".panel, .failure, tr, button",
      ),
    ];
    this.panels = this.payload.models.map(({ name, title, colour }) => {
      const [section, line, button] = [panel, row, tab].map(
        (each) => /** @type {HTMLElement} */ (each.cloneNode(true)),
      );
      for (const element of [section, line, button]) {
        element.dataset.model = name;
        element.style.setProperty("--model", colour);
        write(find(element, ".title"), title);
      }
      button.onclick = () => this.host.changeView({ model: name, cutOff: 0 });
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
  }

  /** @param {string[] | undefined} able the models that the picture can show, if it explains */
  #markChosenPanel(able) {
    const canShow = this.payload.models.map(({ name }) => !able || able.includes(name));
    this.parts(".tabs button").forEach((button, k) => {
      Object.assign(button, { ariaPressed: String(k === this.chosen), hidden: !canShow[k] });
      this.panels[k].box.parentElement?.classList.toggle("chosen", k === this.chosen);
    });
  }

  layOut() {
    if (!this.root.checkVisibility()) return;
    const isNarrow = this.root.clientWidth < NARROW_PIXELS;
    const { payload, zoom } = this;
    const { picture } = payload.view;
    this.root.classList.toggle("narrow", isNarrow);
    this.root.classList.toggle("explaining", picture in payload.explainers);
    this.#markChosenPanel(payload.explainers[picture]?.models);
    const [theme, charts] = [themeOf(this.root), payload.trends[this.trend] ?? []];
    const standsAlone = isNarrow || picture in payload.explainers;
    const panelWidth = this.root.clientWidth / theme.scale / (payload.models.length + payload.failures.length);
    this.root.classList.toggle("tight", !(picture in payload.explainers) && panelWidth < ROOMY_PANEL_PIXELS);
    [this.theme, this.isLabelled] = [theme, standsAlone || panelWidth >= LABELLED_PANEL_PIXELS];
    const figure = (this.turn && payload.figureIn3d) || payload.projection.figure;
    this.charts = charts.map((chart) => {
      // A curve without a model is a pinned run's, or counts the updates of each epoch.
      const curves = chart.curves.filter(({ model, look }) =>
        look === "pinned" ? !payload.isAsking : model === null || !keepsSecret(payload, payload.models[model]),
      );
      return new TrendChart({ ...chart, curves }, payload.isAsking);
    });
    const isHeld = Boolean(payload.isPreview);
    if (!isHeld) this.#shareWidth(labelRoom(figure.layout.yaxis, zoom.panels?.up) * theme.scale);
    this.trends[1].box.hidden = charts.length < 2;
    this.part("[data-action=reset-zoom]").hidden = !zoom.panels && !zoom.trend && !(this.turn && payload.view.turn);
    const ownErrors = this.ownLine.handles
      ? [{ label: "your line's error", shapes: [{ path: circle(12, 12, 10), stroke: OWN_ERROR_COLOUR, width: 2.2 }] }]
      : [];
    const keys = panelLegend(payload, theme, { isLabelled: this.isLabelled, isIn3d: Boolean(this.turn) });
    fillLegend(this.part(".panel-key .keys"), [...keys, ...ownErrors], theme);
    this.#keyTrend();
    this.explaining.open();
    writeCounts(this);
    const look = JSON.stringify([
      this.root.clientWidth,
      theme.scale,
      payload.id,
      payload.place,
      picture,
      payload.isAsking,
    ]);
    if (!isHeld) for (const box of [this.story, this.trendKey]) box.restartFor(look);
    if (!isHeld && payload.place !== "page") this.key.restartFor(look);
    for (const strip of this.parts(".pixels")) layOutPixels(strip, payload);
    // A slide without a scene has the trend under the boundaries, if that leaves them their height.
    this.root.classList.toggle("with-trend", payload.place === "slide" && charts.length > 0 && !payload.view.example);
    if (this.panels[this.chosen].box.clientHeight < ROOMY_STAGE_PIXELS * theme.scale)
      this.root.classList.remove("with-trend");
    const hasEqualUnits = !this.turn && hasEqualAxes(payload, payload.view);
    const lefts = this.panels.map(({ box }) => (box.checkVisibility() ? box.getBoundingClientRect().left : Infinity));
    for (const [k, stage] of this.panels.entries())
      stage.show(figure, theme, zoom.panels ?? ownWindow(payload.models[k]), {
        hasLabels: lefts[k] === Math.min(...lefts),
        hasEqualUnits,
        isHeld,
      });
    for (const [i, { figure }] of charts.entries())
      if (!payload.isAsking) this.trends[i].show(figure, theme, zoom.trend, { isHeld, mayGrow: true });
    this.draw(true);
  }

  #keyTrend() {
    const [charts, drawn] = [this.charts.map(({ chart }) => chart), this.curves.slice(0, this.charts.length)];
    const hasBands = drawn.some(({ drawing }) => drawing.shapes.some(({ mark, path }) => mark === "band" && path));
    fillLegend(this.part(".trend .keys"), trendLegend(charts, this.theme, hasBands), this.theme);
    this.trendKey.grow();
  }

  /** The plots are equally wide, so the first panel is wider by its axis's labels. @param {number} labels */
  #shareWidth(labels) {
    const sections = [...this.part(".panels").children];
    const share = `(100% - ${labels}px) / ${sections.length}`;
    const widths = sections.map((section) =>
      section === this.panels[0].box.parentElement ? `calc(${share} + ${labels}px)` : `calc(${share})`,
    );
    this.root.style.setProperty("--labels", `${labels}px`);
    this.root.style.setProperty("--widths", widths.join(" "));
  }

  /** @param {boolean} isAllNew otherwise only what the position has changed is drawn again */
  draw(isAllNew) {
    const { payload, theme, replay, transport } = this;
    const [states, { cutOff, pointed, explainer }] = [replay.states(transport.stop), this.explaining];
    const showsOwnLines = this.root.matches(".has-own-lines") && payload.view.ownBoundaries;
    const [{ isLabelled, turn }, isMoving] = [this, Boolean(transport.animation || payload.isPreview)];
    if (isAllNew) writeCounts(this);
    this.panels.forEach((stage, k) => {
      const isDrawn = this.drawn[k]?.state === states[k] && this.drawn[k].isMoving === isMoving;
      if (!stage.isVisible || (!isAllNew && isDrawn)) return;
      const [history, { frame }] = [replay.histories[k], stage];
      const drawn = panelDrawing(
        { payload, theme, frame, history, showsOwnLines, isLabelled, turn, isZoomed: Boolean(this.zoom.panels) },
        {
          ...history.moment(states[k]),
          isMoving,
          followed: this.following.example,
          ...(k === this.chosen && { cutOff, pointed, guide: explainer?.guide }),
        },
      );
      this.drawn[k] = { ...drawn, state: states[k], isMoving };
      drawn.drawing.shapes.push(...this.ownLine.shapes(frame), ...this.ownPoints.shapes(frame));
      stage.draw(drawn.drawing, theme);
      drawPixels(this.parts(".pixels")[k], payload, history, states[k], drawn.weights);
      const finding = keepsSecret(payload, history.model)
        ? ""
        : `${drawn.marked[0]} training and ${drawn.marked[1]} test examples are marked as misclassified.`;
      stage.canvas.ariaLabel =
        `${history.model.title}'s decision boundary. ${finding} ${drawn.notes.join(". ")}`.trim();
    });
    // Keys that came and went with every frame would flicker.
    const marks = this.panels.flatMap((stage, k) => (stage.isVisible ? this.drawn[k].marks : []));
    if (payload.place !== "page" && !transport.animation) showKeysOf(this.part(".panel-key .keys"), marks);
    this.explaining.draw();
    this.following.draw();
    this.charts.forEach((chart, i) => {
      const [stage, curves] = [this.trends[i], this.curves[i]];
      const now =
        chart.chart.clock === "update"
          ? replay.positions[transport.stop]
          : replay.times[transport.stop] / payload.sizes[0];
      if (payload.isAsking) stage.show(chart.figureUntil(now), theme, null);
      if (!stage.isVisible) return;
      if (isAllNew || payload.isAsking) {
        curves.drawing = {
          clip: stage.frame,
          shapes: chart.shapes(stage.frame, theme, payload.isAsking ? now : Number.POSITIVE_INFINITY),
        };
        if (payload.place === "paper") curves.drawing.shapes.push(...chart.names(payload.models, stage.frame, theme));
        paint(stage.cleared(curves.canvas), curves.drawing, theme);
        this.#keyTrend();
        const ends = payload.isAsking ? "Hidden until Reveal" : describeErrors(payload, replay, replay.last).join(". ");
        stage.canvas.ariaLabel = `${i ? "Loss" : "Error"} trend by ${chart.chart.clock}. ${ends}.`;
      }
      const hasCursor = payload.place !== "paper" || transport.stop < replay.last;
      stage.draw({ clip: null, shapes: hasCursor ? chart.cursor(stage.frame, theme, now, states) : [] }, theme, curves);
    });
  }

  resetZoom() {
    this.host.changeView({ zoom: null, trendZoom: null, turn: null });
  }

  /** The end needs no number, unless the class is asked. @param {number} stop */
  #moveTo(stop) {
    const { replay, payload } = this;
    if (stop === replay.last && payload.view.update === "end") return;
    this.host.changeView({ update: stop < replay.last || payload.isAsking ? replay.positions[stop] : null });
  }

  /** @param {boolean} isAllNew */
  #follow(isAllNew) {
    const [{ stop, animation }, { replay }] = [this.transport, this];
    // Fast play steps over a swap's own stop, so its glow lingers.
    const pocket = replay.histories.findIndex(({ model }) => model.shows.includes("swaps"));
    const swapped = animation && replay.states(stop)[pocket] > this.drawn[pocket]?.state;
    if (swapped || !animation) this.glowUntil = swapped ? performance.now() + SWAP_GLOW_MS : 0;
    if (animation) for (const key of this.parts(".panel-key [data-mark][hidden]")) key.hidden = false;
    if (!isAllNew) writeCounts(this);
    this.draw(isAllNew);
  }

  #listen() {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...this.transport.actions,
      save: () => this.host.onSavePicture?.(),
      undo: () => this.host.onEdit?.({ undo: true }),
      adopt: () => this.host.onEdit?.({ adopt: true }),
      "next-error": () => this.following.next(1),
      "previous-error": () => this.following.next(-1),
      unfollow: () => this.following.choose(undefined),
      draw: () => this.ownLine.toggle(),
      "start-from-line": () => this.host.onOffer?.({ changes: { start_weights: this.ownLine.judge().weights } }),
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
    const ownBoundaries = this.part(".own-lines input");
    ownBoundaries.onchange = () => this.host.changeView({ ownBoundaries: ownBoundaries.checked });
    for (const i of this.trends.keys()) listenToTrend(this, i);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const up = /** @type {Record<string, number>} */ ({ ArrowUp: -6, ArrowDown: 6 })[event.key];
      if (up && this.payload.view.picture === "cut-off" && this.transport.isInUse(event)) {
        event.preventDefault();
        return this.explaining.nudge(-Math.sign(up) / 40);
      }
      if (up && this.payload.view.picture === "fisher" && this.transport.isInUse(event)) {
        event.preventDefault();
        return this.explaining.turnBy(-up / 2);
      }
      if (up && this.turn && this.transport.isInUse(event)) {
        event.preventDefault();
        return turnBy(this, this.turn, event.shiftKey ? [0, -up] : [up, 0]);
      }
      if (event.key === "Escape" && this.payload.view.example && this.transport.isInUse(event))
        return this.following.choose(undefined);
      if (!this.transport.hasKeys(event)) return;
      if (!up || !this.ownLine.handles) return this.transport.onKey(event);
      event.preventDefault();
      this.ownLine.nudge(Number(event.shiftKey), [0, up]);
    };
    const pause = () => this.transport.animation && this.transport.jump(this.transport.stop);
    document.addEventListener("keydown", onKey);
    document.addEventListener("plaviz-pause", pause);
    const stopWatching = whenLookChanges(this.root, () => this.layOut(), [
      this.root,
      this.part(".panels"),
      this.part(".charts"),
      this.part(".figures"),
    ]);
    return () => {
      document.removeEventListener("keydown", onKey);
      document.removeEventListener("plaviz-pause", pause);
      stopWatching();
      this.transport.pause();
      for (const stage of [...this.panels, ...this.trends, ...this.explaining.stages]) discard(stage.plot);
    };
  }
}

/** @param {View} view */
const dragged = ({ cutOff, line, turn }) => JSON.stringify([cutOff, line, turn]);

/** @param {Payload} payload */
const namesOf = ({ models, failures }) =>
  JSON.stringify([models.map(({ name }) => name), failures.map(({ name, place }) => [name, place])]);
