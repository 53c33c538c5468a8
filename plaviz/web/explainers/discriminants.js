// @ts-check
// Many classes and features in the plane of the first two discriminants, with one model's errors.
/** @import { Explainer, Frame, Instant, Pair, Shape, Subject, Theme } from "../types" */
import { gridOver, regions, scoreGrid } from "../drawing/contour.js";
import { placeLabels } from "../drawing/labels.js";
import { markers, toPixels } from "../drawing/shapes.js";
import { OWN_UNITS, SHADE } from "../player/boundary.js";
import { pointLook, testRingLook } from "../player/example_marks.js";
import { meanShapes } from "../player/gaussians.js";
import { errorKey } from "../player/legend.js";
import { unpack } from "../player/replay.js";
import { examplesIn, figureWith, rangeOf } from "./parts.js";

const LONGEST_CLASS_LABEL = 16;

/** @param {Subject} subject @returns {Explainer} */
export function discriminantPlane({ payload, spec, history }) {
  const [{ classes }, { examples, model }, places] = [payload, history, unpack(spec.places)];
  const parts = [false, true].map((isTest) => examplesIn(examples, isTest));
  const [across, up] = [0, 1].map((j) =>
    rangeOf(
      parts.flat().map((example) => places[2 * example + j]),
      0.06,
    ),
  );
  const hasBoundaries = Boolean(spec.weights) && model.name === "lda";
  const radius = examples.packed.drawn > 500 ? 2.4 : 4;
  /** @param {Frame} frame @param {number[]} among */
  const pixelsOf = (frame, among) => among.map((each) => toPixels(frame, places[2 * each], places[2 * each + 1]));

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function boundaries(frame, { scale }) {
    const grid = gridOver(frame, false);
    const fields = spec.weights.map((/** @type {number[]} */ row) => scoreGrid(OWN_UNITS, row, grid, frame));
    const { fills, edges } = regions(fields, grid);
    return [
      ...fills.map((path, k) => ({ path, fill: classes[k].colour, opacity: SHADE })),
      { path: edges, stroke: model.colour, width: 3.5 * scale },
    ];
  }

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function classShapes(frame, theme) {
    const dots = classes.flatMap(({ symbol, colour }, k) =>
      parts.map((part, isTest) => ({
        ...markers(
          symbol,
          pixelsOf(
            frame,
            part.filter((each) => examples.classes[each] === k),
          ),
          radius * theme.scale,
        ),
        ...pointLook(colour, isTest, theme.scale),
        opacity: 0.8,
      })),
    );
    const means = /** @type {Pair[]} */ (spec.means).map((mean) => toPixels(frame, ...mean));
    const labels = classes.map(({ name }, k) => ({
      text: name.slice(0, LONGEST_CLASS_LABEL),
      anchors: [means[k]],
      reach: 9 * theme.scale,
      bold: true,
    }));
    return [
      ...dots,
      ...means.flatMap((mean, k) => meanShapes(mean, classes[k].colour, theme)),
      ...placeLabels(labels, Float64Array.from(means.flat()), [], frame, theme),
    ];
  }

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function errorRings(frame, { state, theme: { ink, scale } }) {
    const weights = history.weights(state);
    return parts.map((part, isTest) => {
      const wrong = part.filter((example) => examples.judge(example, weights, model.tieClass).isWrong);
      const look = isTest ? testRingLook(ink, scale) : { stroke: ink, width: 0.45 * radius * scale };
      return { ...markers("circle", pixelsOf(frame, wrong), 1.9 * radius * scale), ...look };
    });
  }

  const chart = {
    title: "The examples in the plane of the first two discriminants",
    hasEqualUnits: true,
    figure: () => figureWith(spec.frame, ["first discriminant", across], ["second discriminant", up]),
    backdrop: classShapes,
    marks: () => [],
  };
  const holds =
    classes.length === 3
      ? "The three means lie in this plane."
      : `This plane holds ${(100 * spec.share).toFixed(0)}% of the variance between the means, so a model may see more.`;
  const reading = () => [`${holds} A unit is one standard deviation within a class.`];
  return {
    charts: [
      {
        ...chart,
        backdrop: (frame, theme) => [...(hasBoundaries ? boundaries(frame, theme) : []), ...classShapes(frame, theme)],
        marks: errorRings,
      },
    ],
    keys: (theme) => [{ ...errorKey(theme), label: `misclassified: ${model.title}` }],
    reading,
    beforeReveal: { charts: [chart], reading },
    isOfTheData: true,
  };
}
