// @ts-check
// A view that explains the run, beside one model's panel and on the player's clock. It takes the trend's place.
/** @import { Explainer, Instant, Drawing, Subject } from "../types" */
/** @import { Player } from "../player/player.js" */
import { find, GrowingBox, write } from "../drawing/dom.js";
import { whole } from "../drawing/numbers.js";
import { fromPixels, isInside, paint } from "../drawing/shapes.js";
import { Stage } from "../drawing/stage.js";
import { fillLegend } from "../player/legend.js";
import { keepsSecret } from "../player/replay.js";
import { tableElement } from "../screen/table.js";
import { boundaryMap } from "./boundary_map.js";
import { lossContours } from "./contours.js";
import { cutOffView } from "./cut_off.js";
import { convergenceProof } from "./proof.js";
import { weightSpace } from "./weight_space.js";
import { countingWords } from "./words.js";

/** @type {Record<string, (subject: Subject) => Explainer>} */
const EXPLAINERS = { words: countingWords, "weight-space": weightSpace, map: boundaryMap, contours: lossContours, proof: convergenceProof, "cut-off": cutOffView };

export class Explaining {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.root = player.part(".explainer");
    this.stages = player.parts(".explainer .stage").map((box) => new Stage(box));
    /** What stays the same while the run plays is painted once. */
    this.backdrops = this.stages.map(() => ({ look: "", drawing: /** @type {Drawing} */ ({ clip: null, shapes: [] }), canvas: document.createElement("canvas") }));
    this.reading = new GrowingBox(find(this.root, ".reading p"));
    this.parts = find(this.root, "select");
    /** @type {Explainer | null} */
    this.view = null;
    this.subject = "";
    this.run = "";
    this.focus = "";
    this.model = 0;
    /** The weights at the place under the pointer. @type {number[] | null} */
    this.pointed = null;
    this.cutOff = 0;
    this.#listen();
  }

  /** @param {string} focus of an explainer, or anything else for none @param {number} model */
  open(focus, model) {
    const { payload, replay, theme } = this.player;
    const spec = payload.explainers[focus];
    const isPending = Boolean(spec?.isPending);
    const subject = JSON.stringify([payload.id, focus, model, payload.isAsking, isPending]);
    this.root.classList.toggle("pending", isPending);
    if (subject !== this.subject) {
      // Reveal keeps the cut-off.
      if (payload.id !== this.run || focus !== this.focus || model !== this.model) [this.cutOff, this.pointed] = [0, null];
      [this.subject, this.run, this.focus, this.model] = [subject, payload.id, focus, model];
      if (isPending) this.player.host.onPending?.();
      this.view = spec && !isPending ? EXPLAINERS[focus]({ payload, replay, spec, model, history: replay.histories[model] }) : null;
    }
    if (!this.view) return;
    this.root.dataset.view = focus;
    this.stages[1].box.hidden = this.view.charts.length < 2;
    this.parts.hidden = focus !== "cut-off" || !payload.sizes[1];
    fillLegend(find(this.root, ".keys"), this.view.keys(theme), theme);
    this.#write(this.#instant());
    this.reading.restartFor(JSON.stringify([subject, this.root.clientWidth, theme.scale]));
  }

  /** @returns {Instant} */
  #instant() {
    const { payload, replay, transport, theme } = this.player;
    const states = replay.states(transport.stop);
    return { states, state: states[this.model], theme, pointed: this.pointed, cutOff: this.cutOff, isTest: payload.sizes[1] > 0 && this.parts.value === "test" };
  }

  /** @param {Instant} now */
  #write(now) {
    const [{ payload }, view] = [this.player, /** @type {Explainer} */ (this.view)];
    const [isSecret, { drawn }, total] = [keepsSecret(payload, payload.models[this.model]), payload.examples, payload.sizes[0] + payload.sizes[1]];
    const sampled = drawn < total && !["proof", "words"].includes(this.focus) ? `This view knows only the ${whole(drawn)} of ${whole(total)} examples that are drawn.` : "";
    const told = isSecret ? "Hidden until Reveal." : [...view.reading(now), sampled].filter(Boolean).join(this.focus === "proof" ? "\n" : " ");
    write(this.reading.box, told);
    find(this.root, ".counts").replaceChildren(...(view.table && !isSecret ? [tableElement(view.table(now))] : []));
    return { told, isSecret };
  }

  draw() {
    if (!this.view) return;
    const now = this.#instant();
    const [{ told, isSecret }, { theme }] = [this.#write(now), now];
    this.reading.grow();
    this.view.charts.forEach((chart, i) => {
      const [stage, backdrop] = [this.stages[i], this.backdrops[i]];
      stage.show(chart.figure(now), theme, null, { hasEqualUnits: Boolean(chart.hasEqualUnits) });
      if (!stage.isVisible) return;
      const [{ frame }, look] = [stage, JSON.stringify([this.subject, stage.frame, theme, devicePixelRatio])];
      if (look !== backdrop.look) {
        Object.assign(backdrop, { look, drawing: { clip: frame, shapes: chart.backdrop?.(frame, theme) ?? [] } });
        paint(stage.cleared(backdrop.canvas), backdrop.drawing, theme);
      }
      stage.draw({ clip: frame, shapes: isSecret ? [] : chart.marks(frame, now) }, theme, backdrop.canvas);
      stage.canvas.ariaLabel = `${chart.title}. ${told}`;
    });
  }

  /** Each stage with all that is painted on it, for an exported picture. */
  get layers() {
    return this.view?.charts.map((_, i) => ({ stage: this.stages[i], drawings: [this.backdrops[i].drawing, this.stages[i].drawing] })) ?? [];
  }

  /** By a share of the scores' axis. @param {number} by */
  nudge(by) {
    const { across } = this.stages[0].frame;
    this.#dragTo(this.cutOff + by * (across[1] - across[0]));
  }

  /** To a round number, which can be read off and typed elsewhere. @param {number} score */
  #dragTo(score) {
    const { across } = this.stages[0].frame;
    const step = 10 ** Math.floor(Math.log10((across[1] - across[0]) / 50));
    this.cutOff = Number((Math.round(Math.min(Math.max(score, across[0]), across[1]) / step) * step).toPrecision(6)) + 0;
    this.player.draw(true);
  }

  #listen() {
    this.parts.onchange = () => this.player.draw(true);
    this.stages.forEach((stage, i) => {
      const follow = (/** @type {PointerEvent} */ event) => {
        const [chart, pixel] = [this.view?.charts[i], stage.pixelOf(event)];
        const place = fromPixels(stage.frame, pixel);
        if (event.type === "pointerdown") {
          stage.box.setPointerCapture(event.pointerId);
          this.player.root.focus({ preventScroll: true });
        }
        if (chart?.takesCutOff && event.buttons) this.#dragTo(place[0]);
        if (!chart?.weightsAt) return;
        const hasLeft = event.type === "pointerleave" && event.pointerType !== "touch";
        this.pointed = !hasLeft && isInside(stage.frame, pixel) ? chart.weightsAt(place) : null;
        this.player.draw(true);
      };
      for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave"])) stage.box.addEventListener(name, follow);
      stage.box.addEventListener("dblclick", () => this.view?.charts[i].takesCutOff && this.#dragTo(0));
    });
  }
}
