// @ts-check
// Every straight boundary in a plane, as a point: the direction of w, and the boundary's offset from the
// examples' centre.
/** @import { Explainer, ExplainerChart, Frame, Pair, Shape, Subject, Theme } from "../types" */
import { countOf } from "../drawing/numbers.js";
import { fromPixels, marker, toPixels } from "../drawing/shapes.js";
import { ErrorBands, examplesIn, figureWith, pathsOf, pointedReading, rangeOf, THINNED_PATH } from "./parts.js";

const DEGREES = 180 / Math.PI;
const WHOLE_TURN_STEPS = 1_440;

/** In one direction the errors change only where the boundary passes an example. `errors[k]` holds below `offsets[k]`.
 * @param {Pair[]} points from their centre @param {boolean[]} isPositive @param {number} degrees */
export function errorsByOffset(points, isPositive, degrees) {
  const [cos, sin] = [Math.cos(degrees / DEGREES), Math.sin(degrees / DEGREES)];
  const along = points
    .map(([x, y], k) => ({ offset: cos * x + sin * y, change: isPositive[k] ? 1 : -1 }))
    .sort((a, b) => a.offset - b.offset);
  const [offsets, errors] = [/** @type {number[]} */ ([]), [isPositive.filter((each) => !each).length]];
  for (const { offset, change } of along) {
    const count = errors[errors.length - 1] + change;
    if (offset === offsets.at(-1)) errors[errors.length - 1] = count;
    else {
      offsets.push(offset);
      errors.push(count);
    }
  }
  return { offsets, errors };
}

/** All but the furthest twentieth on either side. @param {number[]} values */
function bulkOf(values) {
  const [sorted, cut] = [values.toSorted((a, b) => a - b), Math.floor(values.length / 20)];
  return sorted.slice(cut, sorted.length - cut);
}

/** @param {Subject} subject @returns {Explainer} */
export function boundaryMap(subject) {
  const { payload, spec, history } = subject;
  const [{ examples }, among] = [history, examplesIn(history.examples)];
  const centre = [0, 1].map((j) => among.reduce((sum, example) => sum + examples.of(example)[j], 0) / among.length);
  const points = among.map((example) => /** @type {Pair} */ (centre.map((mean, j) => examples.of(example)[j] - mean)));
  const isPositive = among.map((example) => examples.classes[example] === 1);
  const reach = 1.15 * (points.reduce((furthest, point) => Math.max(furthest, Math.hypot(...point)), 0) || 1);

  // The map is cut open opposite the direction from one class's centre to the other's, far from the good boundaries.
  const [towardsX, towardsY] = [0, 1].map((j) =>
    points.reduce((sum, point, k) => sum + (isPositive[k] ? point[j] : 0), 0),
  );
  const middle = Math.atan2(towardsY, towardsX) * DEGREES;
  /** @param {number[]} weights @returns {Pair | null} */
  const placeOf = ([bias, w1, w2]) => {
    const direction = middle + ((Math.atan2(w2, w1) * DEGREES - middle + 540) % 360) - 180;
    return w1 || w2 ? [direction, -(bias + w1 * centre[0] + w2 * centre[1]) / Math.hypot(w1, w2)] : null;
  };
  const weightsAt = (/** @type {Pair} */ [direction, offset]) => {
    const [w1, w2] = [Math.cos(direction / DEGREES), Math.sin(direction / DEGREES)];
    return [-offset - w1 * centre[0] - w2 * centre[1], w1, w2];
  };

  const fewestSeen = () =>
    Math.min(
      ...Array.from({ length: WHOLE_TURN_STEPS }, (_, k) =>
        Math.min(...errorsByOffset(points, isPositive, (360 * k) / WHOLE_TURN_STEPS).errors),
      ),
    );
  const least = spec.optimum?.errors ?? fewestSeen();
  const [bands, paths] = [new ErrorBands(least, among.length - least), pathsOf(subject, placeOf)];
  const optimum = spec.optimum && placeOf(spec.optimum.weights);
  const [visited, ends] = [
    paths.flatMap(({ path }) => path.places),
    paths.flatMap(({ path }) => path.places.slice(-1)),
  ];
  /** @type {[Pair, Pair]} */
  const all = [
    [middle - 180, middle + 180],
    [-reach, reach],
  ];
  const close = /** @type {[Pair, Pair]} */ (
    all.map(([low, high], j) => {
      const inView = [
        ...bulkOf(visited.map((place) => place[j])),
        ...[...ends, optimum || [middle, 0]].map((place) => place[j]),
      ];
      const [from, to] = rangeOf(inView, 0.12);
      return [
        Math.max(low, Math.min(from - (high - low) / 60, high)),
        Math.min(high, Math.max(to + (high - low) / 60, low)),
      ];
    })
  );

  /** A column of pixels at a time. @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function backdrop(frame, theme) {
    const [fills, bottom] = [bands.tops.map(() => ""), frame.top + frame.height];
    for (let x = frame.left; x < frame.left + frame.width; x++) {
      const { offsets, errors } = errorsByOffset(points, isPositive, fromPixels(frame, [x + 0.5, 0])[0]);
      let start = bottom;
      errors.forEach((count, k) => {
        if (k < offsets.length && bands.of(errors[k + 1]) === bands.of(count)) return;
        const end =
          k < offsets.length
            ? Math.min(bottom, Math.max(frame.top, Math.round(toPixels(frame, 0, offsets[k])[1])))
            : frame.top;
        if (end < start) fills[bands.of(count)] += `M${x} ${start}V${end}h1V${start}z`;
        start = end;
      });
    }
    return fills.map((path, band) => ({ path, ...bands.look(band, theme) }));
  }

  const star = (/** @type {Pair} */ pixel, /** @type {Theme} */ { ink, paper }, /** @type {number} */ size) => ({
    path: marker("star", ...pixel, size),
    fill: ink,
    stroke: paper,
    width: 1,
  });
  const pathKeys = () => paths.flatMap(({ path }) => (path.places.length ? [path.key] : []));
  /** @param {string} title @param {[Pair, Pair]} ranges @returns {ExplainerChart} */
  const chart = (title, [across, up]) => ({
    title,
    figure: () =>
      figureWith(
        spec.frame,
        [
          across === all[0] ? "direction of w" : "direction of w, in the box",
          across,
          { ticksuffix: "°", showgrid: false, ...(across === all[0] && { dtick: 180 }) },
        ],
        ["offset", up, { showgrid: false }],
      ),
    backdrop,
    marks(frame, { theme, states }) {
      const small = { ...theme, scale: across === all[0] ? 0.6 * theme.scale : theme.scale };
      const [[left, low], [right, high]] = [0, 1].map((end) => toPixels(frame, close[0][end], close[1][end]));
      return [
        ...paths.flatMap(({ model, path }) => path.shapes(frame, small, states[model], 180)),
        ...(optimum ? [star(toPixels(frame, optimum[0], optimum[1]), theme, 9 * small.scale)] : []),
        ...(across === all[0]
          ? [{ path: `M${left} ${low}H${right}V${high}H${left}z`, stroke: theme.ink, width: 1.5 * theme.scale }]
          : []),
      ];
    },
    weightsAt,
  });

  const fewest = least
    ? `No boundary makes fewer than ${countOf(least, "error")}.`
    : "The yellow boundaries make no errors.";
  const finding = spec.optimum
    ? fewest
    : "The optimal classifier is left out, since it takes long to find: see Separability.";
  const charts = [chart("All boundaries", all), chart("A close-up of the box", close)];
  /** @type {ExplainerChart} the shading would tell the fewest errors, and the close-up where the run ends */
  const pathsAlone = {
    ...charts[0],
    backdrop: undefined,
    weightsAt: undefined,
    marks: (frame, { theme, states }) =>
      paths.flatMap(({ model, path }) => path.shapes(frame, theme, states[model], 180)),
  };
  /** @type {Explainer} */
  const explainer = {
    charts,
    keys: (theme) => [
      ...bands.keys(theme),
      ...pathKeys(),
      ...(optimum ? [{ label: "optimal", shapes: [star([12, 12], theme, 8)] }] : []),
    ],
    reading: ({ pointed }) => [
      "Offsets are from the examples' centre.",
      payload.isAsking ? "" : finding,
      paths.some(({ path }) => path.visits.slice(1).some((place) => !place || Math.abs(place[1]) > reach)) &&
      payload.place === "page"
        ? "Weights with no boundary among the examples are off the map."
        : "",
      paths.some(({ path }) => path.isThinned) ? THINNED_PATH : "",
      pointedReading(subject, among, pointed),
    ],
  };
  const unshaded = {
    charts: [pathsAlone],
    keys: pathKeys,
    reading: () => ["Each point is a boundary. Their errors are hidden until Reveal."],
  };
  return { ...explainer, beforeReveal: payload.hidesAnswers ? unshaded : explainer };
}
