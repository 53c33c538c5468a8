// @ts-check
// Fisher's view: the examples projected on a direction that can be turned, their histograms, and the criterion.
/** @import { Explainer, Frame, Instant, Pair, Shape, Subject, Theme } from "../types" */
import { placeLabels } from "../drawing/labels.js";
import { figures, roundAbove } from "../drawing/numbers.js";
import { circle, markers, polyline, toPixels } from "../drawing/shapes.js";
import { meanShapes } from "../player/gaussians.js";
import { classKeys } from "../player/legend.js";
import { examplesIn, figureWith, rangeOf } from "./parts.js";

const HISTOGRAM_BINS = 28;
const SNAP_DEGREES = 2;
const MAX_PROJECTION_LINES = 300;

/** @param {number} degrees @returns {Pair} */
const directionAt = (degrees) => [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];

/** From −90° to 90°, since a direction and its opposite give the same line. @param {number} degrees */
const halfTurned = (degrees) => (((degrees % 180) + 270) % 180) - 90;

/** @param {number} x @param {number} y */
const degreesOf = (x, y) => halfTurned((Math.atan2(y, x) * 180) / Math.PI);

/** @param {Pair[]} means @param {[Pair, Pair]} covariance the pooled one */
export function fisherCriterion([first, second], [[xx, xy], [, yy]]) {
  const [dx, dy] = [second[0] - first[0], second[1] - first[1]];
  return {
    betweenMeans: degreesOf(dx, dy),
    best: degreesOf(yy * dx - xy * dy, xx * dy - xy * dx),
    at(/** @type {number} */ degrees) {
      const [x, y] = directionAt(degrees);
      const [gap, variance] = [Math.abs(x * dx + y * dy), xx * x * x + 2 * xy * x * y + yy * y * y];
      return { gap, variance, value: gap ** 2 / variance };
    },
  };
}

/** @param {Subject} subject @returns {Explainer} */
export function fisherView({ payload, spec, history: { examples } }) {
  const [{ classes }, means] = [payload, /** @type {Pair[]} */ (spec.means)];
  const criterion = fisherCriterion(means, spec.covariance);
  const centre = [0, 1].map((j) => (means[0][j] + means[1][j]) / 2);
  const among = examplesIn(examples);
  const byClass = classes.map((_, k) =>
    among.flatMap((each) => (examples.classes[each] === k ? [/** @type {Pair} */ ([...examples.of(each)])] : [])),
  );
  const all = byClass.flat();
  const reach = 1.02 * Math.max(...all.map(([x, y]) => Math.hypot(x - centre[0], y - centre[1])));
  const angleOf = (/** @type {Instant} */ { angle }) => halfTurned(angle ?? criterion.betweenMeans);
  /** @param {Pair} point @param {Pair} direction */
  const along = ([x, y], [dx, dy]) => (x - centre[0]) * dx + (y - centre[1]) * dy;
  /** @param {number} distance @param {Pair} direction @returns {Pair} */
  const onTheLine = (distance, [dx, dy]) => [centre[0] + distance * dx, centre[1] + distance * dy];
  const landmarks = payload.isAsking ? [criterion.betweenMeans] : [criterion.best, criterion.betweenMeans];
  const snapped = (/** @type {number} */ degrees) =>
    Number((landmarks.find((each) => Math.abs(halfTurned(degrees - each)) < SNAP_DEGREES) ?? degrees).toFixed(2));

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function planeShapes(frame, now) {
    const [direction, { ink, paper, scale }] = [directionAt(angleOf(now)), now.theme];
    const pixelOf = (/** @type {Pair} */ point) => toPixels(frame, ...point);
    const footOf = (/** @type {Pair} */ point) => pixelOf(onTheLine(along(point, direction), direction));
    const [middle, room] = [pixelOf(onTheLine(0, direction)), 0.36 * Math.min(frame.width, frame.height)];
    const handle = /** @type {Pair} */ ([middle[0] + room * direction[0], middle[1] - room * direction[1]]);
    const size = (all.length > 150 ? 2.8 : 4) * scale;
    const shapes = [
      ...(all.length > MAX_PROJECTION_LINES ? [] : byClass).map((points, k) => ({
        path: points.map((point) => polyline([pixelOf(point), footOf(point)])).join(""),
        stroke: classes[k].colour,
        width: 1,
        opacity: 0.3,
      })),
      ...byClass.map((points, k) => ({
        ...markers(classes[k].symbol, points.map(pixelOf), size),
        fill: classes[k].colour,
        opacity: 0.8,
      })),
      {
        path: polyline([-9, 9].map((far) => pixelOf(onTheLine(far * reach, direction)))),
        stroke: ink,
        width: 2.5 * scale,
        isLine: true,
      },
      ...means.flatMap((mean, k) => meanShapes(pixelOf(mean), classes[k].colour, now.theme)),
      { path: circle(...handle, 8 * scale), fill: paper, stroke: ink, width: 3 * scale },
    ];
    if (payload.place === "paper") return shapes.slice(0, -1); // without the handle
    const label = { text: "drag", anchors: [handle], reach: 10 * scale };
    return [...shapes, ...placeLabels([label], Float64Array.from(all.flatMap(pixelOf)), shapes, frame, now.theme)];
  }

  /** For each class, its count in each bin. @param {number} degrees */
  const histograms = (degrees) =>
    byClass.map((points) => {
      const [counts, direction] = [Array(HISTOGRAM_BINS).fill(0), directionAt(degrees)];
      for (const point of points) counts[Math.floor(((along(point, direction) / reach + 1) / 2) * HISTOGRAM_BINS)]++;
      return counts;
    });
  const angles = Array.from({ length: 181 }, (_, k) => k - 90);
  // One scale for every direction, so that the axes hold still while it is turned.
  const highest = Math.max(...angles.flatMap((degrees) => histograms(degrees).flat()));

  /** @param {Frame} frame @param {Instant} now @returns {Shape[]} */
  function histogramShapes(frame, now) {
    const edge = (/** @type {number} */ bin) => reach * ((2 * bin) / HISTOGRAM_BINS - 1);
    const bars = histograms(angleOf(now)).flatMap((counts, k) => {
      const corners = counts.flatMap((count, bin) => [bin, bin + 1].map((end) => toPixels(frame, edge(end), count)));
      const path = polyline([toPixels(frame, -reach, 0), ...corners, toPixels(frame, reach, 0)]);
      return [
        { path: `${path}z`, fill: classes[k].colour, opacity: 0.4 },
        { path, stroke: classes[k].colour, width: 2 * now.theme.scale },
      ];
    });
    const places = means.map((mean) => toPixels(frame, along(mean, directionAt(angleOf(now))), 1.08 * highest));
    return [...bars, ...places.flatMap((place, k) => meanShapes(place, classes[k].colour, now.theme))];
  }

  const top = criterion.at(criterion.best).value;
  /** @param {Frame} frame @param {number} degrees */
  const onTheCurve = (frame, degrees) => toPixels(frame, degrees, criterion.at(degrees).value);

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function criterionCurve(frame, theme) {
    const [{ colour }, { scale }] = [payload.models.find(({ name }) => name === "lda") ?? { colour: theme.ink }, theme];
    const pixels = [...angles, criterion.best].sort((a, b) => a - b).map((degrees) => onTheCurve(frame, degrees));
    const labels = Object.entries({ LDA: criterion.best, "along the means": criterion.betweenMeans }).map(
      ([text, degrees]) => ({ text, anchors: [onTheCurve(frame, degrees)], reach: 10 * scale }),
    );
    return [
      { path: polyline(pixels), stroke: colour, width: 3 * scale },
      { path: labels.map(({ anchors }) => circle(...anchors[0], 4.5 * scale)).join(""), fill: colour },
      ...placeLabels(labels, Float64Array.from(pixels.flat()), [], frame, theme),
    ];
  }

  const [across, up] = [0, 1].map((j) =>
    rangeOf(
      all.map((point) => point[j]),
      0.07,
    ),
  );
  /** @type {Explainer["charts"]} */
  const charts = [
    {
      title: "The training examples, and the direction that they are projected on",
      hasEqualUnits: true,
      figure: () => figureWith(spec.frame, [spec.titles[0], across], [spec.titles[1], up]),
      marks: planeShapes,
      angleAt: ([x, y]) => snapped(degreesOf(x - centre[0], y - centre[1])),
    },
    {
      title: "The histograms of the projected examples",
      figure: () =>
        figureWith(
          spec.frame,
          ["place along the direction", [-reach, reach]],
          ["examples", [0, 1.2 * highest], { dtick: Math.max(1, roundAbove(highest / 4)) }],
        ),
      marks: histogramShapes,
    },
    {
      title: "Fisher's criterion in each direction",
      figure: () =>
        figureWith(
          spec.frame,
          ["direction", [-92, 92], { tickvals: [-90, -45, 0, 45, 90], ticksuffix: "°" }],
          ["criterion", [-0.05 * top, 1.3 * top], { nticks: 4 }],
        ),
      backdrop: criterionCurve,
      marks: (frame, now) => [
        { path: circle(...onTheCurve(frame, angleOf(now)), 8 * now.theme.scale), stroke: now.theme.ink, width: 3 },
      ],
      angleAt: ([degrees]) => snapped(Math.min(89.9, Math.max(-90, degrees))),
    },
  ];
  const written = (/** @type {number} */ degrees) => `${figures(Math.round(degrees) + 0)}°`;

  /** @param {Instant} now */
  function here(now) {
    const { gap, variance, value } = criterion.at(angleOf(now));
    return `At ${written(angleOf(now))} the means are ${figures(gap)} apart, and the variance within a class is ${figures(variance)}: the criterion is ${figures(gap)}² / ${figures(variance)} ≈ ${figures(value)}.`;
  }
  const keys = () => classKeys(classes);
  return {
    usualAngle: criterion.betweenMeans,
    isOfTheData: true,
    charts,
    keys,
    reading: (now) => [here(now), `It is largest in LDA's direction, ${written(criterion.best)}: ${figures(top)}.`],
    beforeReveal: {
      usualAngle: criterion.betweenMeans,
      charts: charts.slice(0, 2),
      keys,
      reading: (now) => [here(now)],
    },
  };
}
