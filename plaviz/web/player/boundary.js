// @ts-check
// A panel's decision boundary, with the shading of its sides and the other lines that go with it.
/** @import { Grid, Moment, Numbers, Pair, Panel, Scoring, Shape } from "../types" */
import { cutAt, dashedIfStraight, gridOver, isCurved, regions, scoreGrid } from "../drawing/contour.js";
import { arrow, polyline, toPixels } from "../drawing/shapes.js";

export const SHADE = 0.14;
const POINTED_COLOUR = "#d62728";
const PROBABILITIES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/** @type {Scoring} */
export const OWN_UNITS = {
  slopes: [1, 1],
  offsets: [0, 0],
  exponents: [
    [1, 0],
    [0, 1],
  ],
};

/** @param {Panel} panel @param {ArrayLike<number>[]} rows @param {Scoring} scoring */
function fieldsOf({ frame }, rows, scoring) {
  const grid = gridOver(frame, isCurved(scoring));
  return { grid, fields: rows.map((weights) => scoreGrid(scoring, weights, grid, frame)) };
}

/** @param {Panel} panel @param {ArrayLike<number>[]} rows @param {Scoring} scoring */
export function edgesOf(panel, rows, scoring) {
  const { grid, fields } = fieldsOf(panel, rows, scoring);
  return (fields.length > 1 ? regions(fields, grid) : cutAt(fields[0], 0, grid)).edges;
}

/** @param {Panel} panel @param {Numbers[]} weights @param {Moment} moment */
export function boundaryShapes(panel, weights, { state, cause, before, cutOff = 0, pointed, guide }) {
  const { payload, theme, frame, history } = panel;
  const [{ projection, classes, pin }, { model }] = [payload, history];
  const [isDistance, showsOwnLines] = [projection.kind === "distance", panel.showsOwnLines && !model.isAlwaysJoint];
  const length = weights.length > 1 ? 1 : history.lengthOf(state, weights, 0);
  const { grid, fields } = isDistance
    ? fieldsOf(panel, [[length ? 0 : weights[0][0], length, 0]], OWN_UNITS)
    : fieldsOf(panel, weights, history.scoring);
  const isFlat = !isDistance || !length ? weights.every((row) => !row.subarray(1).some(Boolean)) : false;
  const { fills, edges } = fields.length > 1 ? regions(fields, grid) : cutAt(fields[0], 0, grid);
  if (isFlat && weights.length === 1 && !weights[0][0])
    fills.splice(0, 2, ...[-1, 1].map((side) => (side === model.tieClass ? fills[0] : "")));
  /** @param {string} path @param {string} stroke @param {number} width @param {Shape} [more] @returns {Shape} */
  const pen = (path, stroke, width, more) => ({ path, stroke, width: width * theme.scale, isLine: true, ...more });
  const hasProbabilities = weights.length === 1 && model.shows.includes("probability");

  /** @type {Shape[]} */
  let shapes = fills.map((path, k) => ({ path, fill: classes[k].colour, opacity: SHADE }));
  if (isDistance && weights.length > 1) shapes = [{ path: fills[0], fill: theme.ink, opacity: 0.08 }];
  else if (showsOwnLines && fields.length > 1) {
    const own = fields.map((field) => cutAt(field, 0, grid));
    shapes = own.flatMap((cut, k) => [
      { path: cut.fills[1], fill: classes[k].colour, opacity: SHADE },
      pen(cut.edges, classes[k].colour, 2.5),
    ]);
  } else if (hasProbabilities) shapes = probabilityBands(panel, fields[0], cutOff, grid, fills);
  else if (weights.length === 1 && !cutOff && model.shows.includes("margin")) {
    const dashed = isDistance ? { dash: [3, 5] } : dashedIfStraight(history.scoring, [3, 5]);
    for (const level of [-1, 1])
      shapes.push(pen(cutAt(fields[0], level, grid).edges, model.colour, 1.8, { ...dashed, mark: "margin" }));
  }

  if (projection.parabola) {
    const parabola = polyline(projection.parabola.map(([x, y]) => toPixels(frame, x, y)));
    shapes.push(pen(parabola, theme.ink, 1, { opacity: 0.4, isLine: false }));
  }
  if (projection.truth) {
    const target = edgesOf(panel, [projection.truth.weights], projection.truth.scoring);
    shapes.push(pen(target, theme.ink, 6, { opacity: 0.2, mark: "target" }));
  }
  const pinned = pin?.models[model.name];
  if (pinned?.weights && pin?.scoring) {
    const path = edgesOf(panel, pinned.weights, { ...pin.scoring, kernel: pinned.kernel, expansion: pinned.expansion });
    shapes.push(pen(path, theme.ink, 2.5, { opacity: 0.45, mark: "pinned" }));
  }
  const hasCause = cause >= 0 && !isDistance;
  if (hasCause && before >= 0 && !cutOff) {
    const look = { ...dashedIfStraight(history.scoring, [8, 7]), opacity: 0.55, mark: "before" };
    shapes.push(pen(edgesOf(panel, history.weights(before), history.scoring), model.colour, 2, look));
  }
  const width = showsOwnLines || (hasProbabilities && projection.hasSigmoid) ? 1.5 : 3.5;
  // An edge of the page's colour sets it off from a shading of its own hue.
  shapes.push(pen(edges, theme.paper, width + 2, { isLine: false }), pen(edges, model.colour, width));
  if (hasProbabilities && projection.hasSigmoid)
    shapes.push(pen(sigmoidPath(panel, history.weights(state)[0]), model.colour, 4, { isLine: false }));
  if (guide && !isDistance) shapes.push(pen(edgesOf(panel, [guide], history.scoring), theme.ink, 1.5));
  if (pointed && !isDistance) shapes.push(pen(edgesOf(panel, [pointed], history.scoring), POINTED_COLOUR, 3.5));
  if (hasCause && edges && fields.length === 1 && showsTrueDirections(panel))
    shapes.push(weightArrow(panel, fields[0], edges));
  return { shapes, isInView: Boolean(edges), isFlat };
}

/** From the boundary outwards, the shading deepens at each tenth of probability.
 * @param {Panel} panel @param {Float64Array} field the score less the cut-off @param {number} cutOff @param {Grid} grid
 * @param {string[]} sides @returns {Shape[]} */
function probabilityBands({ payload: { classes } }, field, cutOff, grid, sides) {
  const levels = PROBABILITIES.map((p) => Math.log(p / (1 - p)) - cutOff).filter(Boolean);
  return [
    ...sides.map((path, k) => ({ path, fill: classes[k].colour, opacity: cutOff ? SHADE : 0.055 })),
    ...levels.map((level) => {
      const k = Number(level > 0);
      return { path: cutAt(field, level, grid).fills[k], fill: classes[k].colour, opacity: 0.055 };
    }),
  ];
}

/** The probability along a number line. @param {Panel} panel @param {Numbers} weights */
function sigmoidPath({ frame, history }, weights) {
  const xs = Array.from({ length: Math.ceil(frame.width) + 1 }, (_, k) => frame.left + k);
  const scores = scoreGrid(history.scoring, weights, { xs, ys: [0] }, frame);
  return polyline(xs.map((x, k) => [x, toPixels(frame, 0, 1 / (1 + Math.exp(-scores[k] * history.model.unit)))[1]]));
}

/** Whether a pixel is the same step in both features, as the weights see them. Only then is w at a right angle to a
 * straight boundary. @param {Pick<Panel, "frame" | "history">} panel */
export function showsTrueDirections({ frame: { across, up, width, height }, history: { scoring } }) {
  const [x, y = x] = scoring.slopes.map(
    (slope, j) => slope * (j ? (up[1] - up[0]) / height : (across[1] - across[0]) / width),
  );
  return !isCurved(scoring) && x > 0 && Math.abs(y / x - 1) < 0.01;
}

/** From the boundary's middle towards class +1.
 * @param {Panel} panel @param {Float64Array} field at the corners @param {string} edges @returns {Shape} */
function weightArrow({ theme: { scale }, frame, history }, field, edges) {
  const [x1, y1, x2, y2] = edges.split(/[ML ]/).filter(Boolean).map(Number);
  const angle = Math.atan2((field[2] - field[0]) / frame.height, (field[1] - field[0]) / frame.width);
  const [foot, at] = [0, 44 * scale].map(
    (far) => /** @type {Pair} */ ([(x1 + x2) / 2 + far * Math.cos(angle), (y1 + y2) / 2 + far * Math.sin(angle)]),
  );
  return { path: arrow(foot, at, 9 * scale), at, stroke: history.model.colour, width: 2.5 * scale, mark: "arrow" };
}
