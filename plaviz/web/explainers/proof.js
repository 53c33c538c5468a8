// @ts-check
// Novikoff's proof, as it runs: the weights advance at least t·γ along the best separator, and are at most R·√t long.
/** @import { Explainer, ExplainerChart, Frame, Instant, Pair, Shape, Subject } from "../types" */
import { countOf, figures, roundAbove, whole } from "../drawing/numbers.js";
import { circle, polyline, toPixels } from "../drawing/shapes.js";
import { strokeKey } from "../player/legend.js";
import { figureWith, trueWeights } from "./parts.js";

const MAX_CURVE_POINTS = 1_000;
const [FLOOR_COLOUR, CEILING_COLOUR] = ["#2b7fd4", "#d55e00"];

/** @param {Subject} subject @returns {Explainer} */
export function convergenceProof({ payload, spec, history }) {
  const { separator, margin, radius, eta, isWidest } = spec;
  const [bound, last] = [(radius / margin) ** 2, history.times.length - 1];
  /** In units of η, which only scales the weights. @param {number} state */
  const measured = (state) => {
    const weights = trueWeights(history, state).map((weight) => weight / eta);
    return {
      t: history.updates[state],
      advance: weights.reduce((sum, weight, j) => sum + weight * separator[j], 0),
      length: Math.hypot(...weights),
    };
  };
  const stride = Math.ceil((last + 1) / MAX_CURVE_POINTS);
  const course = Array.from({ length: Math.floor(last / stride) + 1 }, (_, k) => measured(k * stride));

  /** The run's own two curves, so far. @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function curves(frame, { theme: { scale, paper }, state }) {
    const now = measured(state);
    const played = [...course.slice(0, Math.floor(state / stride) + 1), now];
    /** @param {"advance" | "length"} what @param {string} colour @param {number} width @returns {Shape[]} */
    const curve = (what, colour, width) => [
      {
        path: polyline(played.map((each) => toPixels(frame, each.t, each[what]))),
        stroke: colour,
        width: width * scale,
      },
      {
        path: circle(...toPixels(frame, now.t, now[what]), (2 + width) * scale),
        fill: colour,
        stroke: paper,
        width: 1,
      },
    ];
    return [...curve("length", CEILING_COLOUR, 4), ...curve("advance", FLOOR_COLOUR, 2.5)];
  }

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function marks(frame, now) {
    const [end, { scale, ink }] = [Math.min(bound, frame.across[1]), now.theme];
    const ceiling = Array.from({ length: 101 }, (_, k) =>
      toPixels(frame, end * (k / 100) ** 2, radius * Math.sqrt(end) * (k / 100)),
    );
    const floor = [toPixels(frame, end, end * margin), toPixels(frame, 0, 0)];
    const [x, y] = toPixels(frame, bound, bound * margin);
    const meeting = [
      { path: circle(x, y, 5 * scale), fill: ink },
      {
        text: "(R/γ)²",
        at: /** @type {Pair} */ ([x - 9 * scale, y - 4 * scale]),
        align: /** @type {const} */ ("right"),
        size: 15 * scale,
        fill: ink,
      },
    ];
    return [
      { path: `${polyline([...ceiling, ...floor])}z`, fill: ink, opacity: 0.07 },
      { path: polyline(ceiling), stroke: CEILING_COLOUR, width: 2 * scale, dash: [7, 5] },
      { path: polyline(floor), stroke: FLOOR_COLOUR, width: 2 * scale, dash: [2, 4] },
      ...curves(frame, now),
      ...(bound < frame.across[1] ? meeting : []),
    ];
  }

  /** @param {string} title @param {(now: Instant) => number} endOf @returns {ExplainerChart} */
  const chart = (title, endOf) => ({
    title,
    figure: (now) =>
      figureWith(
        spec.frame,
        [title, [0, 1.05 * endOf(now)], { nticks: 4 }],
        ["length, advance", [0, 1.22 * radius * Math.sqrt(endOf(now))], { nticks: 4 }],
      ),
    marks,
  });
  const soFar = (/** @type {Instant} */ { state }) => roundAbove(Math.max(9, history.updates[state]));
  const w = `${payload.hasBias ? "(b, w)" : "w"}${eta === 1 ? "" : " / η"}`;
  return {
    charts: [
      chart("update t, to the bound", () => bound),
      chart("update t, in this run", () => Math.max(1, history.updates[last])),
    ],
    guide: separator,
    knowsAll: true,
    // The floor, the ceiling and where they meet are what the class is to find.
    beforeReveal: {
      charts: [{ ...chart("update t", soFar), marks: curves }],
      knowsAll: true,
      keys: () => [strokeKey("length", CEILING_COLOUR, { width: 4 }), strokeKey("advance along u", FLOOR_COLOUR)],
      reading({ state }) {
        const { t, advance, length } = measured(state);
        return [
          `After ${countOf(t, "update")} of the perceptron, ${w} has advanced ${figures(advance)}, and its length is ${figures(length)}.`,
        ];
      },
    },
    keys: ({ ink }) => [
      ...(payload.projection.kind === "distance"
        ? []
        : [strokeKey(`${isWidest ? "best " : ""}separator u`, ink, { width: 1.5 })]),
      strokeKey("ceiling R·√t", CEILING_COLOUR, { width: 2, dash: [7, 5] }),
      strokeKey("length", CEILING_COLOUR, { width: 4 }),
      strokeKey("advance along u", FLOOR_COLOUR),
      strokeKey("floor t·γ", FLOOR_COLOUR, { width: 2, dash: [2, 4] }),
    ],
    reading({ state }) {
      const { t, advance, length } = measured(state);
      const most = bound < 1e6 ? countOf(Math.floor(bound * (1 + 1e-12)), "update") : `${figures(bound)} updates`;
      return [
        `${w} has advanced ${figures(advance)} ≥ t·γ = ${whole(t)} × ${figures(margin)} ≈ ${figures(t * margin)}. γ is u's margin.`,
        `The length is ${figures(length)} ≤ R·√t = ${figures(radius)} × √${whole(t)} ≈ ${figures(radius * Math.sqrt(t))}. No example is longer than R.`,
        `Advance ≤ length, so both hold only up to t = (R/γ)²: at most ${most}.${stride > 1 || history.updates[last] > last ? " The curves have evenly spaced updates." : ""}`,
      ];
    },
  };
}
