// @ts-check
// The loss as a landscape over two of the weights, with the path of descent and the penalty's circle or diamond.
/** @import { Explainer, Frame, Pair, Shape, Subject, Theme } from "../types" */
import { cutAt, gridOver } from "../drawing/contour.js";
import { figures, whole } from "../drawing/numbers.js";
import { circle, fromPixels, isInside, marker, polyline, toPixels } from "../drawing/shapes.js";
import { strokeKey } from "../player/legend.js";
import { hint, examplesIn, figureWith, Path, rangeOf, THINNED_PATH, trueWeights } from "./parts.js";

const CONTOUR_LEVELS = 12;
const PENALTY_COLOUR = "#009e73";
const FURTHEST_LOSS = 6; // times the first. A run that diverges leaves the window, and doesn't shrink the valley to a dot
/** Of y·s, as in learn/learners/. @type {Record<string, (margin: number) => number>} */
const LOSSES = {
  hinge: (margin) => Math.max(0, 1 - margin),
  squared: (margin) => (1 - margin) ** 2 / 2,
  logistic: (margin) => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin))),
};

/** @param {Subject} subject @returns {Explainer} */
export function lossContours({ payload, spec, history }) {
  const [{ examples, model }, among] = [history, examplesIn(history.examples)];
  const { places, titles, through, loss, penalty, wholeBatchPath } = spec.slices[model.name];
  const [[first, second], held, lossOf] = [places, trueWeights(history, through), LOSSES[loss]];
  const weightsAt = (/** @type {Pair} */ [a, b]) => held.with(first, a).with(second, b);
  // In the slice, an example's y·s is a constant plus a multiple of each of the two weights.
  const terms = among.map((example) => {
    const [y, x] = [2 * examples.classes[example] - 1, [1, ...examples.of(example)]];
    const cost = model.classCosts?.[examples.classes[example]] ?? 1;
    return [y * examples.score(example, Float64Array.from(weightsAt([0, 0]))), y * x[first], y * x[second], cost];
  });
  const lossAt = (/** @type {Pair} */ [a, b]) =>
    terms.reduce((sum, term) => sum + term[3] * lossOf(term[0] + a * term[1] + b * term[2]), 0) / terms.length;

  const path = new Path(history, (weights) => [weights[first], weights[second]]);
  /** @type {Pair} */
  const best = [held[first], held[second]];
  const isPenalised = places.map((/** @type {number} */ place) => place > 0 || penalty.has_bias);
  const [a, b] = best.map((weight, j) => (isPenalised[j] ? Math.abs(weight) : 0));
  const radius = penalty.strength ? (penalty.kind === "l1" ? a + b : Math.hypot(a, b)) : 0;
  const near = path.places.filter(
    (_, k) => k < 3 || !history.losses || history.losses[k * path.stride] < FURTHEST_LOSS * history.losses[0],
  );
  /** @type {{ label: string, places: Pair[], look: Shape }[]} */
  const beside = [
    {
      label: "pinned",
      places: (payload.pin && payload.pinnedPaths[model.name]) || [],
      look: { width: 2, opacity: 0.5 },
    },
    {
      label: "all in one batch",
      places: (!payload.isAsking && wholeBatchPath) || [],
      look: { width: 3.5 },
    },
  ].filter(({ places }) => places.length);
  const framed = [
    ...beside.flatMap(({ places }) => places.filter((place) => lossAt(place) < FURTHEST_LOSS * lossAt(places[0]))),
    ...near,
    best,
    ...(radius || !model.stepAxis ? [[-radius, -radius], [radius, radius], best.map((weight) => 1.8 * weight)] : []),
  ];
  const [across, up] = [0, 1].map((j) =>
    rangeOf(
      framed.map((place) => place[j]),
      0.18,
    ),
  );

  /** All weights in the slice with the same penalty as the best ones. @param {Frame} frame */
  function penaltyPath(frame) {
    const at = (/** @type {number} */ x, /** @type {number} */ y) => toPixels(frame, x, y);
    if (!isPenalised[0]) return [-radius, radius].map((y) => polyline(frame.across.map((x) => at(x, y)))).join("");
    if (penalty.kind === "l1") return `${polyline([at(radius, 0), at(0, radius), at(-radius, 0), at(0, -radius)])}z`;
    return circle(...at(0, 0), at(radius, 0)[0] - at(0, 0)[0]);
  }

  /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
  function backdrop(frame, { ink, scale }) {
    const grid = gridOver(frame, true);
    // The root of the height above the lowest point is straight across a bowl, so it stays smooth between grid points.
    const losses = grid.ys.flatMap((y) => grid.xs.map((x) => lossAt(fromPixels(frame, [x, y]))));
    const [lowest, highest] = [Math.min(lossAt(best), ...losses), Math.max(...losses)];
    const [field, top] = [Float64Array.from(losses, (each) => Math.sqrt(each - lowest)), Math.sqrt(highest - lowest)];
    const cuts = Array.from({ length: CONTOUR_LEVELS }, (_, k) =>
      cutAt(field, top * ((k + 1) / (CONTOUR_LEVELS + 1)) ** 1.5, grid),
    );
    const shapes = cuts.flatMap(({ fills, edges }) => [
      { path: fills[1], fill: ink, opacity: 0.022 },
      { path: edges, stroke: ink, width: scale, opacity: 0.4 },
    ]);
    if (!radius || payload.hidesAnswers) return shapes;
    return [
      ...shapes,
      { path: cutAt(field, Math.sqrt(lossAt(best) - lowest), grid).edges, stroke: ink, width: 2.5 * scale },
      { path: penaltyPath(frame), stroke: PENALTY_COLOUR, width: 3 * scale },
      { path: marker("cross", ...toPixels(frame, 0, 0), 4 * scale), fill: PENALTY_COLOUR },
    ];
  }

  const others = held.length - (payload.hasBias ? 2 : 3);
  const whichHeld =
    others === 1 && payload.hasBias
      ? `the bias is held at ${figures(held[0])}, its`
      : `the other ${others > 1 ? `${whole(others)} weights keep their` : "weight keeps its"}`;
  const when = model.stepAxis
    ? `value at update ${whole(history.updates[through])}, and the path is projected onto it`
    : "final value";
  const slice = payload.hidesAnswers ? "A slice through two of the weights." : `A slice: ${whichHeld} ${when}.`;
  /** @type {Explainer} */
  const explainer = {
    charts: [
      {
        title: "The loss's contours",
        hasEqualUnits: true,
        figure: () =>
          figureWith(
            spec.frame,
            [titles[0], across, { showgrid: false, zeroline: true, zerolinecolor: "#848a94" }],
            [titles[1], up, { showgrid: false, zeroline: true, zerolinecolor: "#848a94" }],
          ),
        backdrop,
        marks(frame, { theme, state }) {
          const isInView = isInside(frame, toPixels(frame, .../** @type {Pair} */ (path.placeAt(state))));
          const note = {
            text: "The weights have left this view",
            at: /** @type {Pair} */ ([frame.left + frame.width / 2, frame.top + 20 * theme.scale]),
            size: 15 * theme.scale,
          };
          return [
            ...path.shapes(frame, theme, state),
            ...beside.flatMap(({ places, look }) => {
              const [pixels, pen] = [places.map((place) => toPixels(frame, ...place)), { stroke: theme.ink, ...look }];
              const end = {
                path: circle(...pixels[pixels.length - 1], 5.5 * theme.scale),
                fill: pen.stroke,
                opacity: 0.7,
              };
              return [{ path: polyline(pixels), ...pen }, end];
            }),
            ...(isInView
              ? []
              : [{ ...note, align: /** @type {const} */ ("center"), fill: theme.ink, stroke: theme.paper, width: 4 }]),
          ];
        },
        weightsAt,
      },
    ],
    keys: ({ ink }) => [
      strokeKey(`equal ${loss} loss`, ink, { width: 1.5 }),
      ...(radius && !payload.hidesAnswers ? [strokeKey("equal penalty", PENALTY_COLOUR)] : []),
      path.key,
      ...beside.map(({ label, look }) => strokeKey(label, ink, look)),
    ],
    reading: ({ pointed }) => [
      others ? slice : "",
      path.isThinned ? THINNED_PATH : "",
      pointed
        ? `Under the pointer the mean loss is ${figures(lossAt([pointed[first], pointed[second]]))}.`
        : hint(payload, "Point at a place for its loss."),
    ],
  };
  return { ...explainer, beforeReveal: explainer };
}
