// @ts-check
// With two weights, a classifier is a point of a plane. Each example is a line through the origin, with a right side
// and a wrong one.
/** @import { Explainer, ExplainerChart, Frame, Pair, Shape, Subject, Theme } from "../types" */
import { whole } from "../drawing/numbers.js";
import { arrow, polyline, toPixels } from "../drawing/shapes.js";
import {
  ErrorBands,
  errorsOf,
  examplesIn,
  figureWith,
  pathsOf,
  pointedReading,
  rangeOf,
  THINNED_PATH,
} from "./parts.js";

/** The lines cut the plane into wedges, and all weights inside one make the same errors.
 * @param {Pair[]} inputs each example's two @param {(point: Pair) => number} errorsAt */
export function wedgesOf(inputs, errorsAt) {
  const halfTurn = (/** @type {Pair} */ [a, b]) =>
    Number((((Math.atan2(a, -b) % Math.PI) + Math.PI) % Math.PI).toFixed(12));
  const lines = [...new Set(inputs.filter(([a, b]) => a || b).map(halfTurn))].sort((a, b) => a - b);
  const edges = lines.length
    ? [...lines, ...lines.map((angle) => angle + Math.PI), lines[0] + 2 * Math.PI]
    : [0, Math.PI, 2 * Math.PI];
  return edges.slice(1).map((to, k) => ({
    from: edges[k],
    to,
    errors: errorsAt([Math.cos((edges[k] + to) / 2), Math.sin((edges[k] + to) / 2)]),
  }));
}

/** @param {Subject} subject @returns {Explainer} */
export function weightSpace(subject) {
  const { payload, spec, history } = subject;
  const [{ examples }, [first, second], among] = [history, spec.places, examplesIn(history.examples)];
  const inputOf = (/** @type {number} */ example) =>
    /** @type {Pair} */ ([first, second].map((place) => (place ? examples.of(example)[place - 1] : 1)));
  const weightsAt = (/** @type {Pair} */ [a, b]) =>
    Object.assign(Array(examples.width + 1).fill(0), { [first]: a, [second]: b });
  const wedges = wedgesOf(among.map(inputOf), (point) => errorsOf(history, among, weightsAt(point)));
  const [least, most] = [Math.min, Math.max].map((extreme) => extreme(...wedges.map(({ errors }) => errors)));
  const [bands, paths] = [
    new ErrorBands(least, most),
    pathsOf(subject, (weights) => [weights[first], weights[second]]),
  ];
  const places = [[0, 0], ...paths.flatMap(({ path }) => path.places)];
  const reach = 0.2 * (places.reduce((furthest, place) => Math.max(furthest, Math.hypot(...place)), 0) || 5);
  const [across, up] = [0, 1].map((j) => rangeOf([-reach, reach, ...places.map((place) => place[j])], 0.15));

  /** A point in this direction from the origin, beyond the frame. @param {Frame} frame @param {number} angle */
  const far = (frame, angle) => {
    const length = 3 * Math.max(...[...frame.across, ...frame.up].map(Math.abs));
    return toPixels(frame, length * Math.cos(angle), length * Math.sin(angle));
  };
  /** @param {Frame} frame @param {number} example */
  const lineOf = (frame, example) => {
    const [a, b] = inputOf(example);
    return a || b ? polyline([far(frame, Math.atan2(a, -b)), far(frame, Math.atan2(-a, b))]) : "";
  };

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function exampleLines(frame, theme) {
    const look =
      among.length > 20 ? { width: 1, opacity: among.length > 200 ? 0.15 : 0.4 } : { width: 2 * theme.scale };
    return payload.classes.map(({ colour }, k) => ({
      path: among.flatMap((example) => (examples.classes[example] === k ? [lineOf(frame, example)] : [])).join(""),
      stroke: colour,
      ...look,
    }));
  }

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function backdrop(frame, theme) {
    const fills = bands.tops.map(() => "");
    for (const { from, to, errors } of wedges)
      fills[bands.of(errors)] +=
        `${polyline([toPixels(frame, 0, 0), far(frame, from), far(frame, (from + to) / 2), far(frame, to)])}z`;
    return [...fills.map((path, band) => ({ path, ...bands.look(band, theme) })), ...exampleLines(frame, theme)];
  }

  /** The example that caused this update, and the step, which stands at a right angle to its line.
   * @param {Frame} frame @param {Theme} theme @param {number} state @returns {Shape[]} */
  function updateShapes(frame, { scale }, state) {
    const [{ cause, before }, own] = [history.moment(state), paths.find(({ path }) => path.history === history)?.path];
    if (!own || before < 0) return [];
    const [from, to] = [before, state].map((each) => toPixels(frame, .../** @type {Pair} */ (own.placeAt(each))));
    return [
      { path: lineOf(frame, cause), stroke: payload.classes[examples.classes[cause]].colour, width: 4.5 * scale },
      { path: arrow(from, to, 16 * scale), stroke: history.model.colour, width: 3.5 * scale },
    ];
  }

  const onLines =
    among.length > 200 ? [] : among.map(inputOf).flatMap(([a, b]) => [weightsAt([-b, a]), weightsAt([b, -a])]);
  const byATie = onLines.some((weights) => errorsOf(history, among, weights) < least)
    ? " Weights on a line do better, by the tie rule."
    : "";
  const finding = least
    ? `No wedge is free of errors: the best makes ${whole(least)}.${byATie}`
    : "Any weights in the yellow cone classify them all correctly.";
  const isThin =
    wedges.reduce((sum, { from, to, errors }) => sum + (errors < (least + most) / 3 ? to - from : 0), 0) < 0.1;
  /** @type {ExplainerChart} */
  const chart = {
    title: "Weight space",
    hasEqualUnits: true,
    figure: () => figureWith(spec.frame, [spec.titles[0], across], [spec.titles[1], up]),
    backdrop,
    marks: (frame, { theme, state, states }) => [
      ...updateShapes(frame, theme, state),
      ...paths.flatMap(({ model, path }) => path.shapes(frame, theme, states[model])),
    ],
    weightsAt,
  };
  /** @type {Explainer} */
  const explainer = {
    charts: [chart],
    keys: (theme) => [...bands.keys(theme), ...paths.map(({ path }) => path.key)],
    reading: ({ pointed }) => [
      "Each line is a training example.",
      payload.isAsking ? "" : finding,
      isThin && payload.hasBias ? "To widen the good wedges, standardise the feature." : "",
      paths.some(({ path }) => path.isThinned) ? THINNED_PATH : "",
      pointedReading(subject, among, pointed),
    ],
  };
  /** @type {Partial<Explainer>} */
  const unshaded = {
    charts: [{ ...chart, backdrop: exampleLines }],
    keys: () => paths.map(({ path }) => path.key),
    reading: ({ pointed }) => ["Each line is a training example.", pointedReading(subject, among, pointed)],
  };
  return { ...explainer, beforeReveal: payload.hidesAnswers ? unshaded : explainer };
}
