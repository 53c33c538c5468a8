// @ts-check
// The scores by class, a cut-off that can be dragged, and what follows from it: the confusion matrix and the ROC curve.
/** @import { Explainer, Frame, Instant, Pair, Shape, Subject } from "../types" */
import { figures, roundAbove, whole } from "../drawing/numbers.js";
import { circle, markers, polyline, toPixels } from "../drawing/shapes.js";
import { strokeKey } from "../player/legend.js";
import { pointLook } from "../player/example_marks.js";
import { hint, examplesIn, figureWith } from "./parts.js";
import { AllScores, countsAt } from "./scores.js";

const STRIP_HEIGHT = 0.3;
const LONGEST_NAME = 6; // that the table has room for

/** @param {Subject} subject @returns {Explainer} */
export function cutOffView(subject) {
  const { payload, spec, history } = subject;
  const [{ examples, model }, { classes }, drawn] = [
    history,
    payload,
    [false, true].map((isTest) => examplesIn(history.examples, isTest)),
  ];
  const [negative, positive] = classes.some(({ name }) => name.length > LONGEST_NAME)
    ? ["−1", "+1"]
    : classes.map(({ name }) => name);
  const hasSigmoid = model.shows.includes("probability");

  const allScores = new AllScores(subject);

  /** Of all the examples in one part, if their scores are known at this update. @param {Instant} now */
  function at({ state, cutOff, isTest }) {
    const scores = allScores.at(state, isTest);
    return scores && { roc: scores.roc, ...countsAt(scores, cutOff / model.unit, model.tieClass) };
  }

  /** @param {Instant} now */
  function drawnScores({ state, isTest }) {
    const [weights] = history.weights(state);
    return drawn[Number(isTest)].map((example) => ({
      example,
      score: examples.score(example, weights) * model.unit,
      isPositive: examples.classes[example] === 1,
    }));
  }

  /** Round ends change rarely while the run plays. @param {Instant} now @returns {Pair} */
  function scoreRange(now) {
    const all = allScores.at(now.state, now.isTest);
    const ends = all
      ? [all.negatives, all.positives]
          .flatMap((sorted) => (sorted.length ? [sorted[0], sorted[sorted.length - 1]] : []))
          .map((score) => score * model.unit)
      : drawnScores(now).map(({ score }) => score);
    const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
    const step = roundAbove((high - low || 5) / 10);
    return [step * (Math.floor(low / step) - 0.5), step * (Math.ceil(high / step) + 0.5)];
  }

  /** The classes lie in two strips, at the heights of the probabilities 0 and 1. @param {Frame} frame
   * @param {Instant} now @returns {Shape[]} */
  function scoreShapes(frame, now) {
    // At another update, or from a link, the cut-off may lie beyond the scores. It then stands at the edge.
    const [{ ink, paper, scale }, [cut]] = [
      now.theme,
      toPixels(frame, Math.min(Math.max(now.cutOff, frame.across[0]), frame.across[1]), 0),
    ];
    const scored = drawnScores(now);
    const sides = [frame.left, frame.left + frame.width].map((edge, k) => ({
      path: `M${edge} ${frame.top}H${cut}v${frame.height}H${edge}z`,
      fill: classes[k].colour,
      opacity: 0.14,
    }));
    const strips = classes.map(({ symbol, colour }, k) => {
      const own = scored.filter(({ isPositive }) => Number(isPositive) === k);
      const places = own.map(({ example, score }) =>
        toPixels(frame, score, k + STRIP_HEIGHT * (((example * 0.618034) % 1) - 0.5)),
      );
      return {
        ...markers(symbol, places, (own.length > 150 ? 2.5 : 4) * scale),
        ...pointLook(colour, Number(now.isTest), scale),
        opacity: 0.8,
      };
    });
    const scores = Array.from(
      { length: Math.ceil(frame.width) + 1 },
      (_, k) => frame.across[0] + (k / frame.width) * (frame.across[1] - frame.across[0]),
    );
    const sigmoid = hasSigmoid
      ? polyline(scores.map((score) => toPixels(frame, score, 1 / (1 + Math.exp(-score)))))
      : "";
    const [, middle] = toPixels(frame, 0, 0.5);
    const side = cut > frame.left + frame.width / 2 ? -1 : 1;
    return [
      ...sides,
      ...strips,
      { path: sigmoid, stroke: model.colour, width: 3 * scale },
      { path: `M${cut} ${frame.top}v${frame.height}`, stroke: ink, width: 3 * scale },
      { path: circle(cut, middle, 8 * scale), fill: paper, stroke: ink, width: 3 * scale },
      {
        text: hint(payload, "drag"),
        at: [cut + 14 * side * scale, middle + 5 * scale],
        align: side < 0 ? "right" : "left",
        size: 15 * scale,
        fill: ink,
        stroke: paper,
        width: 4,
      },
    ];
  }

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function rocShapes(frame, now) {
    const [counts, { ink, paper, scale }] = [at(now), now.theme];
    if (!counts) return [];
    const { roc, truePositives, falseNegatives, falsePositives, trueNegatives } = counts;
    /** @type {Shape} */
    const label = {
      at: [frame.left + frame.width - 8 * scale, frame.top + frame.height - 12 * scale],
      align: "right",
      size: 16 * scale,
      fill: ink,
      stroke: paper,
      width: 4,
    };
    if (!roc) return [{ ...label, text: "One class only" }];
    const chosen = toPixels(
      frame,
      falsePositives / (falsePositives + trueNegatives),
      truePositives / (truePositives + falseNegatives),
    );
    const curve = polyline(roc.points.map((point) => toPixels(frame, ...point)));
    return [
      { path: `${curve}V${toPixels(frame, 0, 0)[1]}z`, fill: model.colour, opacity: 0.1 },
      { path: polyline([toPixels(frame, 0, 0), toPixels(frame, 1, 1)]), stroke: ink, width: 1, dash: [3, 4] },
      { path: curve, stroke: model.colour, width: 3 * scale },
      { path: circle(...chosen, 6 * scale), fill: paper, stroke: ink, width: 3 * scale },
      { ...label, text: `ROC: AUC ${roc.area.toFixed(3)}`, bold: true },
    ];
  }

  const percent = (/** @type {number} */ part, /** @type {number} */ all) =>
    all ? `${((100 * part) / all).toFixed(1)}%` : "undefined";
  const rates = { tickvals: [0, 0.5, 1] };
  /** @type {Pair[]} */
  const [heights, shares] = [
    [-0.25, 1.25],
    [-0.06, 1.06],
  ];
  /** @type {Explainer} */
  const explainer = {
    knowsAll: true,
    charts: [
      {
        title: "The scores by class",
        cutOffRange: scoreRange,
        figure: (now) =>
          figureWith(
            spec.frame,
            ["score", scoreRange(now)],
            hasSigmoid
              ? ["probability", heights, rates]
              : ["class", heights, { tickvals: [0, 1], ticktext: ["−1", "+1"] }],
          ),
        marks: scoreShapes,
      },
      {
        title: "The ROC curve",
        figure: () => figureWith(spec.frame, ["false positive rate", shares, rates], ["recall", shares, rates]),
        marks: rocShapes,
      },
    ],
    keys: () =>
      hasSigmoid
        ? [strokeKey("P(+1)", model.colour), { label: "An example's height is its actual class.", shapes: [] }]
        : [],
    errors(now) {
      const parts = [false, true].map((isTest) => at({ ...now, isTest }));
      return parts[0] && parts.map((counts) => (counts ? counts.falsePositives + counts.falseNegatives : 0));
    },
    table(now) {
      const counts = at(now);
      if (!counts) return null;
      const { truePositives, falseNegatives, falsePositives, trueNegatives } = counts;
      const rows = [
        [`is ${positive}`, ...[truePositives, falseNegatives].map(whole)],
        [`is ${negative}`, ...[falsePositives, trueNegatives].map(whole)],
      ];
      return {
        head: [now.isTest ? "Test" : "Training", `says ${positive}`, `says ${negative}`],
        rows,
        caption: "",
        look: "grid",
      };
    },
    reading(now) {
      const counts = at(now);
      if (!counts) return ["With so many examples, the counts are known only at the end of training."];
      const { roc, truePositives, falseNegatives, falsePositives, trueNegatives, ties } = counts;
      const [total, dots] = [payload.sizes[Number(now.isTest)], drawn[Number(now.isTest)].length];
      const probability = hasSigmoid ? `, a probability of ${percent(1, 1 + Math.exp(-now.cutOff))}` : "";
      const isOneClass = roc && [0, total].includes(truePositives + falsePositives);
      return [
        `Cut-off ${figures(now.cutOff)}${probability}:`,
        `precision ${percent(truePositives, truePositives + falsePositives)}, recall ${percent(truePositives, truePositives + falseNegatives)},`,
        `accuracy ${percent(truePositives + trueNegatives, total)}${roc ? `, AUC ${roc.area.toFixed(3)}` : ""}.`,
        dots < total ? `These count all ${whole(total)} examples, of which ${whole(dots)} are drawn.` : "",
        isOneClass ? "It predicts one class only." : "",
        !model.tieClass && ties ? "A score at the cut-off counts as an error." : "",
      ];
    },
  };
  return { ...explainer, beforeReveal: explainer }; // it has only this update's scores
}
