// @ts-check
// What a visitor draws in a panel: points of their own, and a boundary of their own.
/** @import { Frame, OwnPoint, Pair, Shape } from "../types" */
/** @import { Stage } from "../drawing/stage.js" */
/** @import { Player } from "./player.js" */
import { isCurved } from "../drawing/contour.js";
import { arrow, circle, fromPixels, marker, markers, nearest, toPixels } from "../drawing/shapes.js";
import { roundedIn, roundedWithin } from "../screen/view.js";

const POINT_STEPS = 50; // at least so many places on each axis
const POINT_LOOKS = "ABCD";
export const OWN_ERROR_COLOUR = "#e0282e";

export class OwnPoints {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {{ label: string, at: Pair } | null} */
    this.carried = null;
  }

  get canEdit() {
    return Boolean(this.player.payload.points) && !this.player.turn;
  }

  /** Whether a click adds or removes a point, and doesn't follow it. */
  get clickEdits() {
    return this.canEdit && Boolean(this.player.part(".brush input:checked").value);
  }

  get all() {
    return (this.canEdit && this.player.payload.points?.all) || [];
  }

  /** From (x1, x2) to (across, up), or back. @param {number} first @param {number} second @returns {Pair} */
  #onAxes(first, second) {
    return this.player.payload.points?.isMirrored ? [second, first] : [first, second];
  }

  /** @param {Frame} frame @param {Pair} pixel */
  #valueAt(frame, pixel) {
    const [x, y] = fromPixels(frame, pixel);
    return this.#onAxes(roundedWithin(x, frame.across, POINT_STEPS), roundedWithin(y, frame.up, POINT_STEPS));
  }

  /** @param {Frame} frame @param {Pair} pixel @returns {number | undefined} */
  find(frame, pixel) {
    return nearest(
      this.all.map(([x1, x2]) => toPixels(frame, ...this.#onAxes(x1, x2))),
      pixel,
    )[0];
  }

  /** A click removes the point under it, or adds one. @param {Frame} frame @param {Pair} pixel */
  click(frame, pixel) {
    const [hit, brush] = [
      this.find(frame, pixel),
      /** @type {HTMLInputElement} */ (this.player.part(".brush input:checked")),
    ];
    this.player.host.onEdit?.(
      hit === undefined ? { to: [...this.#valueAt(frame, pixel), brush.value] } : { from: this.all[hit] },
    );
  }

  /** The models retrain as the point moves. @param {Stage} stage @param {number} index
   * @returns {(pixel: Pair, isDropped: boolean) => void} */
  grab(stage, index) {
    const [{ all }, { host }] = [this, this.player];
    const label = all[index][2];
    let to = all[index];
    return (pixel, isDropped) => {
      /** @type {OwnPoint} */
      const reached = [...this.#valueAt(stage.frame, pixel), label];
      const hasMoved = String(reached) !== String(to);
      to = reached;
      if (hasMoved) host.preview?.show({ points: all.with(index, to) });
      this.carried = isDropped ? null : { label, at: this.#onAxes(to[0], to[1]) };
      if (isDropped && String(to) !== String(all[index])) host.onEdit?.({ from: all[index], to });
      if (isDropped) host.preview?.end();
      if (hasMoved || isDropped) this.player.draw(true);
    };
  }

  /** @param {Frame} frame @returns {Shape[]} */
  shapes(frame) {
    if (!this.carried) return [];
    const [{ payload, theme }, { label, at }] = [this.player, this.carried];
    const { symbol, colour } =
      payload.classes.find(({ name }) => name === label) ?? payload.classes[POINT_LOOKS.indexOf(label) % 2];
    return [
      { path: marker(symbol, ...toPixels(frame, ...at), 9 * theme.scale), fill: colour, stroke: theme.ink, width: 2 },
    ];
  }
}

export class OwnLine {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** Two points on it, in the axes' units. @returns {Pair[] | null} */
  get handles() {
    const { line } = this.player.payload.view;
    return line && this.isPossible
      ? [
          [line[0], line[1]],
          [line[2], line[3]],
        ]
      : null;
  }

  /** @param {Frame} frame @param {Pair[]} handles */
  #put(frame, handles) {
    this.player.host.changeView({ line: handles.flatMap((handle) => roundedIn(frame, handle)) });
  }

  /** Its errors are counted on the examples that are drawn, so those must be all. */
  get isPossible() {
    const { projection, classes, hasBias, sizes, examples } = this.player.payload;
    return (
      projection.kind === "plane" &&
      !this.player.turn &&
      classes.length === 2 &&
      hasBias &&
      !isCurved(projection.scoring) &&
      examples.drawn === sizes[0] + sizes[1]
    );
  }

  toggle() {
    const { frame } = this.player.panels[this.player.chosen];
    const across = (/** @type {number} */ share) =>
      fromPixels(frame, [frame.left + share * frame.width, frame.top + frame.height / 2]);
    if (this.handles) this.player.host.changeView({ line: null });
    else this.#put(frame, [across(0.25), across(0.75)]);
  }

  /** Dragging a handle turns the line, and dragging elsewhere draws a new one.
   * @param {Frame} frame @param {Pair} from @returns {(to: Pair) => void} */
  grab(frame, from) {
    const handles = /** @type {Pair[]} */ (this.handles);
    const [hit] = nearest(
      handles.map((handle) => toPixels(frame, ...handle)),
      from,
    );
    const fixed = hit === undefined ? fromPixels(frame, from) : handles[1 - hit];
    return (to) => this.#put(frame, hit === 0 ? [fromPixels(frame, to), fixed] : [fixed, fromPixels(frame, to)]);
  }

  /** For the keyboard. @param {number} handle @param {Pair} pixels */
  nudge(handle, [right, down]) {
    const [{ frame }, handles] = [this.player.panels[this.player.chosen], /** @type {Pair[]} */ (this.handles)];
    const [x, y] = toPixels(frame, ...handles[handle]);
    this.#put(frame, handles.with(handle, fromPixels(frame, [x + right, y + down])));
  }

  /** Its weights, rounded as they would be typed, with the side for class +1 that makes fewer errors. */
  judge() {
    const { payload, replay } = this.player;
    const [{ slopes, offsets }, { examples }] = [payload.projection.scoring, replay];
    const [[x1, y1], [x2, y2]] = (this.handles ?? []).map((handle) =>
      handle.map((value, j) => slopes[j] * value + offsets[j]),
    );
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const [one, other] = [1, -1].map((side) => {
      const weights = [x1 * y2 - x2 * y1, y1 - y2, x2 - x1].map((weight) =>
        Number(((side * weight) / length).toPrecision(6)),
      );
      const [errors, rows, wrong] = [[0, 0], [Float64Array.from(weights)], /** @type {number[]} */ ([])];
      for (let example = 0; example < payload.examples.drawn; example++) {
        if (!examples.judge(example, rows, payload.models[0].tieClass).isWrong) continue;
        errors[examples.inTest[example]]++;
        wrong.push(example);
      }
      return { weights, errors, side, wrong };
    });
    return one.errors[0] <= other.errors[0] ? one : other;
  }

  /** @param {Frame} frame @returns {Shape[]} */
  shapes(frame) {
    if (!this.handles) return [];
    const [{ theme, payload }, [[x1, y1], [x2, y2]]] = [
      this.player,
      this.handles.map((handle) => toPixels(frame, ...handle)),
    ];
    const [dx, dy] = [x2 - x1, y2 - y1].map((size) => size / (Math.hypot(x2 - x1, y2 - y1) || 1));
    const [{ side, wrong }, { examples }] = [this.judge(), this.player.replay];
    const [x, y, reach] = [(x1 + x2) / 2, (y1 + y2) / 2, 28 * theme.scale * side];
    const rings = [0, 1].map((inTest) => {
      const places = wrong
        .filter((k) => examples.inTest[k] === inTest)
        .map((k) => toPixels(frame, examples.across[k], examples.up[k]));
      const look = inTest ? { width: 1.3 * theme.scale, dash: [2, 3] } : { width: 2.2 * theme.scale };
      return {
        ...markers("circle", places, (0.65 * payload.projection.markerSize + 5.5) * theme.scale),
        stroke: OWN_ERROR_COLOUR,
        ...look,
      };
    });
    return [
      ...rings,
      {
        path: `M${x - 4000 * dx} ${y - 4000 * dy}l${8000 * dx} ${8000 * dy}`,
        stroke: theme.ink,
        width: 2.5 * theme.scale,
      },
      {
        path: arrow([x, y], [x + reach * dy, y - reach * dx], 8 * theme.scale),
        stroke: payload.classes[1].colour,
        width: 3 * theme.scale,
      },
      {
        path: circle(x1, y1, 8 * theme.scale) + circle(x2, y2, 8 * theme.scale),
        fill: theme.ink,
        stroke: theme.paper,
        width: 2.5,
      },
    ];
  }
}
