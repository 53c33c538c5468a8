// @ts-check
// The trend's curves and its cursor, as shapes.
/** @import { PackedChart, Figure, Frame, Pair, Shape, Theme } from "../types" */
import { lastAtMost, unpack } from "./replay.js";
import { curveNames } from "../drawing/labels.js";
import { roundAbove } from "../drawing/numbers.js";
import { circle, marker, polyline, toPixels } from "../drawing/shapes.js";

const READABLE_PIXELS_PER_STEP = 2;
const READABLE_INK = 5; // the height of all a curve's jumps together, in widths of its plot
const BAND_PIXELS = 10;
const NAMED_STRETCHES = 60;

export class TrendChart {
  /** While the class is asked the axes are linear, since a logarithmic one tells of a loss that will explode.
   * @param {PackedChart} chart @param {boolean} isAsking */
  constructor(chart, isAsking) {
    const undoesLogarithm = isAsking && chart.figure.layout.yaxis.type === "log";
    this.chart = chart;
    this.curves = chart.curves.map((curve) => ({
      ...curve,
      x: unpack(curve.x),
      y: undoesLogarithm ? unpack(curve.y).map((y) => 10 ** y) : unpack(curve.y),
    }));
  }

  /** Axes that fit only what has been played, and so tell nothing of the rest. @param {number} now @returns {Figure} */
  figureUntil(now) {
    const { figure, measure } = this.chart;
    const played = this.curves.flatMap(({ x, y }) =>
      x[0] <= now ? [Array.from(y.subarray(0, lastAtMost(x, now) + 1)).reduce((a, b) => Math.max(a, b))] : [],
    );
    const top = measure === "error" ? 100 : roundAbove(Math.max(measure === "loss" ? 0.5 : 4, ...played));
    const { xaxis, yaxis } = figure.layout;
    const upright = {
      ...yaxis,
      type: "linear",
      dtick: null,
      range: [-0.02 * top, 1.04 * top],
      title: { ...yaxis.title, text: measure },
    };
    return {
      ...figure,
      layout: {
        ...figure.layout,
        xaxis: { ...xaxis, range: [xaxis.range[0], roundAbove(Math.max(9, now))] },
        yaxis: upright,
      },
    };
  }

  /** Up to `until`. Where a curve's jumps are too many to read, it is its median within their range, until zoomed in.
   * @param {Frame} frame @param {Theme} theme @param {number} until @returns {Shape[]} */
  shapes(frame, { scale }, until) {
    // Busy curves go behind, and the pocket's wide one behind those that follow it closely.
    const depth = (/** @type {{ look: string, x: ArrayLike<number> }} */ { look, x }) =>
      ({ pinned: 0, "whole batches": 0, swaps: 3 })[look] ?? (x.length > 120 ? 2 : 5) - (look === "test" ? 1 : 0);
    return this.curves
      .toSorted((a, b) => depth(a) - depth(b))
      .flatMap((curve) => {
        const end = curve.look === "pinned" ? curve.end : Math.min(curve.end, until);
        const [first, last] = [
          lastAtMost(curve.x, frame.across[0]),
          lastAtMost(curve.x, Math.min(end, frame.across[1])),
        ];
        const at = (/** @type {number} */ i) => toPixels(frame, curve.x[i], curve.y[i] * curve.scale);
        const indexes = Array.from({ length: last - first + 1 }, (_, i) => first + i);
        if (curve.look === "bars") {
          const half = Math.max(0.5, (0.4 * frame.width) / (frame.across[1] - frame.across[0]));
          const bars = indexes.filter((i) => curve.x[i] <= end).map(at);
          return [
            {
              path: bars
                .map(([x, y]) => `M${x - half} ${y}h${2 * half}V${frame.top + frame.height}h${-2 * half}z`)
                .join(""),
              fill: curve.colour,
            },
          ];
        }
        const isDense = indexes.length * READABLE_PIXELS_PER_STEP > frame.width;
        const band = isDense && curve.look !== "swaps" && bandOf(indexes.map(at), frame.width, BAND_PIXELS * scale);
        const path = band ? band.median : `${steps(indexes, at)}H${toPixels(frame, end, 0)[0]}`;
        /** @type {Record<string, Shape>} */
        const looks = {
          pinned: { width: 2.5, opacity: 0.3 },
          test: { width: 1.6, dash: [4, 3], opacity: indexes.length > 40 ? 0.55 : 1 },
          training: { width: 2 },
          swaps: { width: 4.5 },
          "whole batches": { width: 5, opacity: 0.45 },
        };
        const line = {
          path,
          stroke: curve.colour,
          ...looks[curve.look],
          width: (looks[curve.look].width ?? 1) * scale,
        };
        const swaps =
          curve.look === "swaps" ? indexes.filter(Boolean).map((i) => marker("diamond", ...at(i), 4.5 * scale)) : [];
        const range = band && curve.look === "training" ? band.range : "";
        return [
          { path: range, fill: curve.colour, opacity: 0.16, mark: "band" },
          line,
          { path: swaps.join(""), fill: curve.colour },
        ];
      });
  }

  /** In grey, only a label tells whose curve it is.
   * @param {{ title: string }[]} models @param {Frame} frame @param {Theme} theme */
  names(models, frame, theme) {
    const curves = this.curves.flatMap(({ model, look, x, y, scale, end }) => {
      if (model === null || look === "test") return [];
      const [from, to] = [Math.max(x[0], frame.across[0]), Math.min(end, frame.across[1])];
      const points = Array.from({ length: NAMED_STRETCHES }, (_, k) => {
        const [first, last] = [k, k + 1].map((edge) => lastAtMost(x, from + (edge * (to - from)) / NAMED_STRETCHES));
        const median = y.slice(first, last + 1).sort()[(last - first + 1) >> 1];
        return toPixels(frame, from + ((k + 0.5) * (to - from)) / NAMED_STRETCHES, median * scale);
      });
      return [{ text: models[model].title, points }];
    });
    return curveNames(curves, frame, theme);
  }

  /** @param {Frame} frame @param {Theme} theme @param {number} across @param {number[]} states @returns {Shape[]} */
  cursor(frame, theme, across, states) {
    const [x] = toPixels(frame, across, 0);
    if (x < frame.left - 1 || x > frame.left + frame.width) return [];
    const dots = this.curves.flatMap(({ model, look, y, scale, colour }) => {
      if (model === null || look === "test") return [];
      const path = circle(x, toPixels(frame, 0, y[states[model]] * scale)[1], 5 * theme.scale);
      return [{ path, fill: colour, stroke: theme.paper, width: 1.5 }];
    });
    return [
      { path: `M${x} ${frame.top}v${frame.height}`, stroke: theme.ink, width: 1.5 * theme.scale },
      ...dots.reverse(),
    ];
  }
}

/** The median, and the range from the lowest to the highest, in each stretch of so many pixels. A calm curve has none.
 * @param {Pair[]} points in pixels @param {number} width of the plot @param {number} stretch */
export function bandOf(points, width, stretch) {
  const ink = points.reduce((sum, [, y], k) => sum + (k && Math.abs(y - points[k - 1][1])), 0);
  if (ink < READABLE_INK * width) return null;
  /** @type {Pair[][]} */
  const groups = [];
  for (const point of points) {
    const last = groups.at(-1);
    if (last && point[0] - last[0][0] < stretch) last.push(point);
    else groups.push([point]);
  }
  const stretches = groups.map((inside) => ({
    ends: [inside[0][0], inside[inside.length - 1][0]],
    heights: Float64Array.from(inside, ([, y]) => y).sort(),
  }));
  const edge = (/** @type {number} */ place) =>
    stretches.flatMap(({ ends, heights }) => ends.map((x) => /** @type {Pair} */ ([x, heights.at(place)])));
  const medians = stretches.map(({ ends: [from, to], heights }) => [(from + to) / 2, heights[heights.length >> 1]]);
  return {
    median: polyline(/** @type {Pair[]} */ (medians)),
    range: `${polyline([...edge(0), ...edge(-1).reverse()])}z`,
  };
}

/** Steps, since no weights exist between two updates. Jumps within one pixel become one stroke over their range.
 * @param {number[]} indexes @param {(index: number) => [number, number]} at */
function steps(indexes, at) {
  let [column, now] = at(indexes[0]);
  let [path, low, high] = [`M${column} ${now}`, now, now];
  const stroke = () => (low < high ? `V${low.toFixed(1)}V${high.toFixed(1)}V${now.toFixed(1)}` : `V${now.toFixed(1)}`);
  for (const index of indexes) {
    const [x, y] = at(index);
    if (x - column >= 1) {
      path += `${stroke()}H${x.toFixed(1)}`;
      [column, low, high] = [x, y, y];
    }
    [low, high, now] = [Math.min(low, y), Math.max(high, y), y];
  }
  return path + stroke();
}
