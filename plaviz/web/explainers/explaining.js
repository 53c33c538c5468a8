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
import { roundedWithin } from "../screen/view.js";
import { boundaryMap } from "./boundary_map.js";
import { lossContours } from "./contours.js";
import { cutOffView } from "./cut_off.js";
import { discriminantPlane } from "./discriminants.js";
import { fisherView } from "./fisher.js";
import { convergenceProof } from "./proof.js";
import { weightSpace } from "./weight_space.js";
import { countingWords } from "./words.js";

/** @type {Record<string, (subject: Subject) => Explainer>} */
const EXPLAINERS = {
  words: countingWords,
  "weight-space": weightSpace,
  map: boundaryMap,
  contours: lossContours,
  proof: convergenceProof,
  "cut-off": cutOffView,
  fisher: fisherView,
  discriminants: discriminantPlane,
};

/** @param {boolean} isOnPaper @returns {Explainer} */
const hiddenView = (isOnPaper) => ({
  charts: [],
  keys: () => [],
  reading: () => (isOnPaper ? [] : ["Hidden until Reveal."]),
});

export class Explaining {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.root = player.part(".explainer");
    this.stages = player.parts(".explainer .stage").map((box) => new Stage(box));
    /** What stays the same while the run plays is painted once. */
    this.backdrops = this.stages.map(() => ({
      look: "",
      drawing: /** @type {Drawing} */ ({ clip: null, shapes: [] }),
      canvas: document.createElement("canvas"),
    }));
    this.reading = new GrowingBox(find(this.root, ".reading p"));
    this.parts = find(this.root, "select");
    /** @type {Explainer | null} */
    this.explainer = null;
    /** All that it was made from. @type {unknown[]} */
    this.subject = [];
    this.madeCount = 0;
    /** The weights at the place under the pointer. @type {number[] | null} */
    this.pointed = null;
    this.#listen();
  }

  get cutOff() {
    const { picture, cutOff } = this.player.payload.view;
    return picture === "cut-off" ? cutOff : 0;
  }

  /** The errors under the cut-off. */
  errors() {
    return this.explainer?.errors?.(this.#instant()) ?? null;
  }

  open() {
    const { payload, replay, theme, chosen: model } = this.player;
    const [{ picture }, history] = [payload.view, replay.histories[model]];
    const [spec, subject] = [
      payload.explainers[picture],
      [replay, picture, model, payload.isAsking, payload.hidesAnswers, payload.place],
    ];
    this.root.classList.toggle("pending", Boolean(spec?.isPending));
    if (subject.some((part, k) => part !== this.subject[k])) {
      [this.subject, this.pointed] = [subject, null];
      this.madeCount++;
      this.explainer = spec && !spec.isPending ? EXPLAINERS[picture]({ payload, replay, spec, model, history }) : null;
      if (this.explainer && payload.isAsking)
        this.explainer = {
          ...hiddenView(payload.place === "paper"),
          ...(keepsSecret(payload, history.model) && !this.explainer.isOfTheData ? {} : this.explainer.beforeReveal),
        };
    }
    if (!this.explainer) return;
    this.root.dataset.view = picture;
    for (const [i, { box }] of this.stages.entries()) box.hidden = i >= this.explainer.charts.length;
    Object.assign(this.parts, {
      hidden: picture !== "cut-off" || !payload.sizes[1],
      value: payload.view.scoredOn || "test",
    });
    fillLegend(find(this.root, ".keys"), this.explainer.keys(theme), theme);
    this.#write(this.#instant());
    if (!payload.isPreview)
      this.reading.restartFor(JSON.stringify([this.madeCount, this.root.clientWidth, theme.scale]));
  }

  /** @returns {Instant} */
  #instant() {
    const { payload, replay, transport, theme, chosen } = this.player;
    const [states, isTest] = [
      replay.states(transport.stop),
      payload.sizes[1] > 0 && payload.view.scoredOn !== "training",
    ];
    return {
      states,
      state: states[chosen],
      theme,
      pointed: this.pointed,
      cutOff: this.cutOff,
      isTest,
      angle: payload.view.turn?.[0],
    };
  }

  /** @param {Instant} now */
  #write(now) {
    const [{ payload }, explainer] = [this.player, /** @type {Explainer} */ (this.explainer)];
    const [{ drawn }, total] = [payload.examples, payload.sizes[0] + payload.sizes[1]];
    const sampled =
      drawn < total && !explainer.knowsAll && explainer.charts.length
        ? `This view knows only the ${whole(drawn)} of ${whole(total)} examples that are drawn.`
        : "";
    const told = [...explainer.reading(now), sampled]
      .filter(Boolean)
      .join(payload.view.picture === "proof" ? "\n" : " ");
    const table = explainer.table?.(now);
    write(this.reading.box, told);
    find(this.root, ".counts").replaceChildren(...(table ? [tableElement(table)] : []));
    return told;
  }

  draw() {
    if (!this.explainer) return;
    const now = this.#instant();
    const [told, { theme }] = [this.#write(now), now];
    const isHeld = Boolean(this.player.payload.isPreview);
    this.reading.grow();
    this.explainer.charts.forEach((chart, i) => {
      const [stage, backdrop] = [this.stages[i], this.backdrops[i]];
      stage.show(chart.figure(now), theme, null, { hasEqualUnits: Boolean(chart.hasEqualUnits), isHeld });
      if (!stage.isVisible) return;
      const [{ frame }, look] = [stage, JSON.stringify([this.madeCount, stage.frame, theme, devicePixelRatio])];
      if (look !== backdrop.look) {
        Object.assign(backdrop, { look, drawing: { clip: frame, shapes: chart.backdrop?.(frame, theme) ?? [] } });
        paint(stage.cleared(backdrop.canvas), backdrop.drawing, theme);
      }
      stage.draw({ clip: frame, shapes: chart.marks(frame, now) }, theme, backdrop);
      stage.canvas.ariaLabel = `${chart.title}. ${told}`;
      stage.box.dataset.title = chart.title;
    });
  }

  /** By a share of the scores' axis. @param {number} by */
  nudge(by) {
    const { across } = this.stages[0].frame;
    this.#dragTo(this.cutOff + by * (across[1] - across[0]));
  }

  /** Fisher's direction. @param {number} degrees */
  turnBy(degrees) {
    const angle = this.#instant().angle ?? this.explainer?.usualAngle ?? 0;
    this.player.host.changeView({ turn: [Math.round(angle + degrees) % 180, 0] });
  }

  /** To a round number, which can be read off and typed elsewhere. It stays among the scores. @param {number} score */
  #dragTo(score) {
    const range = this.explainer?.charts[0]?.cutOffRange?.(this.#instant());
    if (range)
      this.player.host.changeView({ cutOff: roundedWithin(Math.min(Math.max(score, range[0]), range[1]), range, 50) });
  }

  #listen() {
    this.parts.onchange = () =>
      this.player.host.changeView({ scoredOn: this.parts.value === "test" ? "" : this.parts.value });
    this.stages.forEach((stage, i) => {
      const follow = (/** @type {PointerEvent} */ event) => {
        const [chart, pixel] = [this.explainer?.charts[i], stage.pixelOf(event)];
        const place = fromPixels(stage.frame, pixel);
        if (event.type === "pointerdown") {
          stage.box.setPointerCapture(event.pointerId);
          this.player.root.focus({ preventScroll: true });
        }
        if (chart?.cutOffRange && event.buttons) this.#dragTo(place[0]);
        if (chart?.angleAt && event.buttons) this.player.host.changeView({ turn: [chart.angleAt(place), 0] });
        if (!chart?.weightsAt) return;
        const hasLeft = event.type === "pointerleave" && event.pointerType !== "touch";
        this.pointed = !hasLeft && isInside(stage.frame, pixel) ? chart.weightsAt(place) : null;
        this.player.draw(true);
      };
      for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave"]))
        stage.box.addEventListener(name, follow);
      stage.box.addEventListener(
        "dblclick",
        () => this.explainer?.charts[i].cutOffRange && this.player.host.changeView({ cutOff: 0 }),
      );
    });
  }
}
