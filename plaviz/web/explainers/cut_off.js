// @ts-check
// The scores by class, a cut-off that can be dragged, and what follows from it: the confusion matrix and the ROC curve.
/** @import { Explainer, Frame, Instant, Pair, Shape, Subject } from "../types" */
import { figures, roundAbove, whole } from "../drawing/numbers.js";
import { circle, markers, polyline, toPixels } from "../drawing/shapes.js";
import { strokeKey } from "../player/legend.js";
import { pointLook } from "../player/panel.js";
import { withCutOff } from "../player/replay.js";
import { examplesIn, figureWith } from "./parts.js";

const STRIP_HEIGHT = 0.3;
const LONGEST_NAME = 6; // that the table has room for

/** The false and true positive rates as the cut-off comes down, and the area under them. Equal scores move together.
 * @param {{ score: number, isPositive: boolean }[]} scored */
export function rocCurve(scored) {
  const [ranked, positives] = [scored.toSorted((a, b) => b.score - a.score), scored.filter(({ isPositive }) => isPositive).length];
  if (!positives || positives === scored.length) return null;
  /** @type {Pair[]} */
  const points = [[0, 0]];
  let hits = 0;
  ranked.forEach(({ score, isPositive }, k) => {
    hits += Number(isPositive);
    if (score !== ranked[k + 1]?.score) points.push([(k + 1 - hits) / (scored.length - positives), hits / positives]);
  });
  return { points, area: points.slice(1).reduce((sum, [x, y], k) => sum + ((x - points[k][0]) * (y + points[k][1])) / 2, 0) };
}

/** @param {Subject} subject @returns {Explainer} */
export function cutOffView({ payload, spec, history }) {
  const [{ examples, model }, { classes }, parts] = [history, payload, [false, true].map((isTest) => examplesIn(history.examples, isTest))];
  const [negative, positive] = classes.some(({ name }) => name.length > LONGEST_NAME) ? ["−1", "+1"] : classes.map(({ name }) => name);
  const hasSigmoid = model.shows.includes("probability");

  /** `counts` has a line for each actual class: those classified correctly, and the others. @param {Instant} now */
  function measure({ state, cutOff, isTest }) {
    const weights = history.weights(state);
    const [shifted, counts] = [withCutOff(weights, cutOff / model.unit), [[0, 0], [0, 0]]];
    const scored = parts[Number(isTest)].map((example) => {
      counts[examples.classes[example]][Number(examples.judge(example, shifted, model.tieClass).isWrong)]++;
      return { example, score: examples.score(example, weights[0]) * model.unit, isPositive: examples.classes[example] === 1 };
    });
    const [[trueNegatives, falsePositives], [truePositives, falseNegatives]] = counts;
    return { scored, roc: rocCurve(scored), trueNegatives, falsePositives, truePositives, falseNegatives };
  }
  /** @type {WeakMap<Instant, ReturnType<typeof measure>>} */
  const measures = new WeakMap();
  const at = (/** @type {Instant} */ now) => /** @type {ReturnType<typeof measure>} */ (measures.get(now) ?? measures.set(now, measure(now)).get(now));

  /** Round ends change rarely while the run plays. @param {Instant} now @returns {Pair} */
  function scoreRange(now) {
    const scores = payload.isAsking && !model.stepAxis ? [-4, 4] : [now.cutOff, ...at(now).scored.map(({ score }) => score)];
    const [low, high] = [Math.min(0, ...scores), Math.max(0, ...scores)];
    const step = roundAbove((high - low || 5) / 10);
    return [step * (Math.floor(low / step) - 0.5), step * (Math.ceil(high / step) + 0.5)];
  }

  /** The classes lie in two strips, at the heights of the probabilities 0 and 1. @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function scoreShapes(frame, now) {
    const [{ ink, paper, scale }, [cut]] = [now.theme, toPixels(frame, now.cutOff, 0)];
    const sides = [frame.left, frame.left + frame.width].map((edge, k) => ({ path: `M${edge} ${frame.top}H${cut}v${frame.height}H${edge}z`, fill: classes[k].colour, opacity: 0.14 }));
    const strips = classes.map(({ symbol, colour }, k) => {
      const own = at(now).scored.filter(({ isPositive }) => Number(isPositive) === k);
      const places = own.map(({ example, score }) => toPixels(frame, score, k + STRIP_HEIGHT * (((example * 0.618034) % 1) - 0.5)));
      return { ...markers(symbol, places, (own.length > 150 ? 2.5 : 4) * scale), ...pointLook(colour, Number(now.isTest), scale), opacity: 0.8 };
    });
    const scores = Array.from({ length: Math.ceil(frame.width) + 1 }, (_, k) => frame.across[0] + (k / frame.width) * (frame.across[1] - frame.across[0]));
    const sigmoid = hasSigmoid ? polyline(scores.map((score) => toPixels(frame, score, 1 / (1 + Math.exp(-score))))) : "";
    const [, middle] = toPixels(frame, 0, 0.5);
    const side = cut > frame.left + frame.width / 2 ? -1 : 1;
    return [
      ...sides,
      ...strips,
      { path: sigmoid, stroke: model.colour, width: 3 * scale },
      { path: `M${cut} ${frame.top}v${frame.height}`, stroke: ink, width: 3 * scale },
      { path: circle(cut, middle, 8 * scale), fill: paper, stroke: ink, width: 3 * scale },
      { text: "drag", at: [cut + 14 * side * scale, middle + 5 * scale], align: side < 0 ? "right" : "left", size: 15 * scale, fill: ink, stroke: paper, width: 4 },
    ];
  }

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function rocShapes(frame, now) {
    const [{ roc, truePositives, falseNegatives, falsePositives, trueNegatives }, { ink, paper, scale }] = [at(now), now.theme];
    /** @type {Shape} */
    const label = { at: [frame.left + frame.width - 8 * scale, frame.top + frame.height - 12 * scale], align: "right", size: 16 * scale, fill: ink, stroke: paper, width: 4 };
    if (!roc) return [{ ...label, text: "One class only" }];
    const chosen = toPixels(frame, falsePositives / (falsePositives + trueNegatives), truePositives / (truePositives + falseNegatives));
    const curve = polyline(roc.points.map((point) => toPixels(frame, ...point)));
    return [
      { path: `${curve}V${toPixels(frame, 0, 0)[1]}z`, fill: model.colour, opacity: 0.1 },
      { path: polyline([toPixels(frame, 0, 0), toPixels(frame, 1, 1)]), stroke: ink, width: 1, dash: [3, 4] },
      { path: curve, stroke: model.colour, width: 3 * scale },
      { path: circle(...chosen, 6 * scale), fill: paper, stroke: ink, width: 3 * scale },
      { ...label, text: `ROC: AUC ${roc.area.toFixed(3)}`, bold: true },
    ];
  }

  const percent = (/** @type {number} */ part, /** @type {number} */ all) => (all ? `${((100 * part) / all).toFixed(1)}%` : "undefined");
  const rates = { tickvals: [0, 0.5, 1] };
  /** @type {Pair[]} */
  const [heights, shares] = [[-0.25, 1.25], [-0.06, 1.06]];
  return {
    charts: [
      {
        title: "The scores by class",
        takesCutOff: true,
        figure: (now) => figureWith(spec.frame, ["score", scoreRange(now)], hasSigmoid ? ["P or class", heights, rates] : ["class", heights, { tickvals: [0, 1], ticktext: ["−1", "+1"] }]),
        marks: scoreShapes,
      },
      { title: "The ROC curve", figure: () => figureWith(spec.frame, ["false positive rate", shares, rates], ["recall", shares, rates]), marks: rocShapes },
    ],
    keys: () => (hasSigmoid ? [strokeKey("P(+1)", model.colour), { label: "An example's height is its actual class.", shapes: [] }] : []),
    table(now) {
      const { truePositives, falseNegatives, falsePositives, trueNegatives } = at(now);
      const rows = [[`is ${positive}`, ...[truePositives, falseNegatives].map(whole)], [`is ${negative}`, ...[falsePositives, trueNegatives].map(whole)]];
      return { head: [now.isTest ? "Test" : "Training", `says ${positive}`, `says ${negative}`], rows, caption: "", look: "grid" };
    },
    reading(now) {
      const { scored, roc, truePositives, falseNegatives, falsePositives, trueNegatives } = at(now);
      const probability = hasSigmoid ? `, a probability of ${percent(1, 1 + Math.exp(-now.cutOff))}` : "";
      const isOneClass = roc && [0, scored.length].includes(truePositives + falsePositives);
      return [
        `Cut-off ${figures(now.cutOff)}${probability}:`,
        `precision ${percent(truePositives, truePositives + falsePositives)}, recall ${percent(truePositives, truePositives + falseNegatives)},`,
        `accuracy ${percent(truePositives + trueNegatives, scored.length)}${roc ? `, AUC ${roc.area.toFixed(3)}` : ""}.`,
        now.cutOff && payload.place === "page" ? "The sentences above are for the cut-off 0." : "",
        isOneClass ? "It predicts one class only." : "",
        !model.tieClass && scored.some(({ score }) => score === now.cutOff) ? "A score at the cut-off counts as an error." : "",
      ];
    },
  };
}
