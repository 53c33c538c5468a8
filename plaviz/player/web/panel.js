// @ts-check
// One model's picture at one state, as shapes.
/** @import { Frame, Grid, Numbers, Pair, Payload, Scoring, Shape, Theme } from "./types" */
/** @import { History } from "./replay.js" */
import { cutAt, dashedIfStraight, gridOver, isCurved, regions, scoreGrid } from "./contour.js";
import { keepsSecret } from "./replay.js";
import { arrow, isInside, marker, markers, polyline, square, toPixels } from "./shapes.js";
import { whole } from "./words.js";

const CROWD = 250;
const SHADE = 0.14;
const PROBABILITIES = [0.6, 0.7, 0.8, 0.9];
const ON_THE_MARGIN = 1.001; // the SVM's solver stops within this
/** @type {Scoring} */
const OWN_UNITS = { slopes: [1, 1], offsets: [0, 0], exponents: [[1, 0], [0, 1]] };

/** @typedef {{ payload: Payload, theme: Theme, frame: Frame, history: History, showsOwnLines: boolean, isZoomed: boolean }} Panel */

/** @param {Numbers} weights @param {Numbers} [others] the length of w, or of its difference from another row's */
function lengthOf(weights, others) {
  let sum = 0;
  for (let j = 1; j < weights.length; j++) sum += (weights[j] - (others?.[j] ?? 0)) ** 2;
  return Math.sqrt(sum);
}

/** @param {Panel} panel @param {number} state */
export function panelScene(panel, state) {
  const { payload, theme, frame, history } = panel;
  const weights = history.weights(state);
  const isSecret = keepsSecret(payload, history.model);
  const { shapes, edges, isFlat } = boundaryShapes(panel, weights, state);
  const drawn = exampleShapes(panel, weights, history.causes[state], isSecret);
  if (isSecret) shapes.length = 0;
  shapes.push(...drawn.shapes);
  const note = isSecret ? "secret" : isFlat ? "noBoundary" : edges ? "" : "outside";
  const notes = note ? [(frame.width < 330 * theme.scale && payload.words[`${note}Short`]) || payload.words[note]] : [];
  if (drawn.outside) notes.push(`${whole(drawn.outside)} outside this view`);
  notes.forEach((text, line) => {
    const at = /** @type {Pair} */ ([frame.left + frame.width / 2, frame.top + (line + 1) * 19 * theme.scale]);
    shapes.push({ text, at, align: "center", size: 15 * theme.scale, fill: theme.ink, stroke: theme.paper, width: 4 });
  });
  return { scene: { clip: frame, shapes }, marked: drawn.marked, pixels: drawn.pixels, weights, notes };
}

/** @param {Panel} panel @param {ArrayLike<number>[]} rows @param {Scoring} scoring */
function fieldsOf({ frame }, rows, scoring) {
  const grid = gridOver(frame, isCurved(scoring));
  return { grid, fields: rows.map((weights) => scoreGrid(scoring, weights, grid, frame)) };
}

/** @param {Panel} panel @param {ArrayLike<number>[]} rows @param {Scoring} scoring */
function edgesOf(panel, rows, scoring) {
  const { grid, fields } = fieldsOf(panel, rows, scoring);
  return (fields.length > 1 ? regions(fields, grid) : cutAt(fields[0], 0, grid)).edges;
}

/** @param {Panel} panel @param {Numbers[]} weights @param {number} state */
function boundaryShapes(panel, weights, state) {
  const { payload, theme, frame, history } = panel;
  const [{ view, classes, pin }, { model }] = [payload, history];
  const isDistance = view.kind === "distance";
  const length = weights.length > 1 ? 1 : lengthOf(weights[0]);
  const { grid, fields } = isDistance
    ? fieldsOf(panel, [[length ? 0 : weights[0][0], length, 0]], OWN_UNITS)
    : fieldsOf(panel, weights, view.scoring);
  const isFlat = !isDistance || !length ? weights.every((row) => !lengthOf(row)) : false;
  const { fills, edges } = fields.length > 1 ? regions(fields, grid) : cutAt(fields[0], 0, grid);
  if (isFlat && weights.length === 1 && !weights[0][0]) fills.splice(0, 2, ...[-1, 1].map((side) => (side === model.tieClass ? fills[0] : "")));
  /** @param {string} path @param {string} stroke @param {number} width @param {Shape} [more] @returns {Shape} */
  const pen = (path, stroke, width, more) => ({ path, stroke, width: width * theme.scale, ...more });

  /** @type {Shape[]} */
  let shapes = fills.map((path, k) => ({ path, fill: classes[k].colour, opacity: SHADE }));
  if (isDistance && weights.length > 1) shapes = [{ path: fills[0], fill: theme.ink, opacity: 0.08 }];
  else if (panel.showsOwnLines && fields.length > 1) {
    const own = fields.map((field) => cutAt(field, 0, grid));
    shapes = own.flatMap((cut, k) => [{ path: cut.fills[1], fill: classes[k].colour, opacity: SHADE }, pen(cut.edges, classes[k].colour, 2.5)]);
  } else if (weights.length === 1 && model.shows.includes("probability")) shapes = probabilityBands(panel, fields[0], grid, fills);
  else if (weights.length === 1 && model.shows.includes("margin")) {
    shapes.push(...[-1, 1].map((level) => pen(cutAt(fields[0], level, grid).edges, model.colour, 1.8, isDistance ? { dash: [3, 5] } : dashedIfStraight(view.scoring, [3, 5]))));
  }

  if (view.parabola) shapes.push(pen(polyline(view.parabola.map(([x, y]) => toPixels(frame, x, y))), theme.ink, 1, { opacity: 0.4 }));
  if (view.targetLine) shapes.push(pen(edgesOf(panel, [view.targetLine], OWN_UNITS), theme.ink, 6, { opacity: 0.2 }));
  const pinned = pin?.models[model.name]?.weights;
  if (pinned && pin?.scoring) shapes.push(pen(edgesOf(panel, pinned, pin.scoring), theme.ink, 2.5, { opacity: 0.45 }));
  const hasCause = history.causes[state] >= 0 && !isDistance;
  if (hasCause && history.followsDirectly(state)) {
    shapes.push(pen(edgesOf(panel, history.weights(state - 1), view.scoring), model.colour, 2, { ...dashedIfStraight(view.scoring, [8, 7]), opacity: 0.55 }));
  }
  shapes.push(pen(edges, model.colour, panel.showsOwnLines ? 1.5 : 3.5));
  if (hasCause && edges && fields.length === 1 && !isCurved(view.scoring)) shapes.push(...weightArrow(panel, fields[0], edges));
  return { shapes, edges, isFlat };
}

/** The shading deepens at each tenth of probability.
 * @param {Panel} panel @param {Float64Array} field @param {Grid} grid @param {string[]} halves @returns {Shape[]} */
function probabilityBands({ payload }, field, grid, halves) {
  return payload.classes.flatMap(({ colour }, k) => {
    const surer = PROBABILITIES.map((p) => cutAt(field, (2 * k - 1) * Math.log(p / (1 - p)), grid).fills[k]);
    return [halves[k], ...surer].map((path) => ({ path, fill: colour, opacity: 0.055 }));
  });
}

/** Perpendicular to the boundary as it is drawn, from its middle towards class +1.
 * @param {Panel} panel @param {Float64Array} field at the corners @param {string} edges @returns {Shape[]} */
function weightArrow({ theme, frame, history }, field, edges) {
  const [x1, y1, x2, y2] = edges.split(/[ML ]/).filter(Boolean).map(Number);
  const angle = Math.atan2((field[2] - field[0]) / frame.height, (field[1] - field[0]) / frame.width);
  const along = (/** @type {number} */ distance) =>
    /** @type {Pair} */ ([(x1 + x2) / 2 + distance * Math.cos(angle), (y1 + y2) / 2 + distance * Math.sin(angle)]);
  const [x, y] = along(58 * theme.scale);
  return [
    { path: arrow(along(0), along(44 * theme.scale), 9 * theme.scale), stroke: history.model.colour, width: 2.5 * theme.scale },
    { text: "w", at: [x, y + 6 * theme.scale], align: "center", size: 18 * theme.scale, bold: true, fill: theme.ink, stroke: theme.paper, width: 3 },
  ];
}

/** @param {Panel} panel @param {Numbers[]} weights @param {number} cause @param {boolean} isSecret */
function exampleShapes({ payload, theme, frame, history, isZoomed }, weights, cause, isSecret) {
  const [{ view, classes }, { examples, model }] = [payload, history];
  const [radius, count] = [(view.markerSize / 2) * theme.scale * Math.min(1, 0.4 + frame.width / 600), examples.packed.drawn];
  const isDistance = view.kind === "distance";
  const lengths = isDistance ? weights.map((row) => weights.map((other) => lengthOf(row, weights.length > 1 ? other : undefined))) : [];

  /** In a distance view, one beyond the window stays at its edge, which keeps its side. @param {number} example */
  const locate = (example) => {
    const verdict = isSecret ? { lead: 0, rival: 0, isWrong: false } : examples.judge(example, weights, model.tieClass);
    const length = weights.length > 1 ? lengths[examples.classes[example]]?.[verdict.rival] : lengths[0]?.[0];
    const [x, y] = toPixels(frame, isDistance ? verdict.lead / (length || 1) : examples.across[example], examples.up[example]);
    const within = (/** @type {number} */ value, /** @type {number} */ start, /** @type {number} */ size) =>
      isDistance && !isZoomed ? Math.min(Math.max(value, start + 1), start + size - 1) : value;
    return { x: within(x, frame.left, frame.width), y: within(y, frame.top, frame.height), lead: verdict.lead, isWrong: verdict.isWrong };
  };

  // In a crowd, wide rings would merge into a blot: there they are tight, and the correct examples step back.
  const isCrowded = count > CROWD;
  /** @param {number} groups @returns {Pair[][]} */
  const empty = (groups) => Array.from({ length: groups }, () => []);
  const [right, wrong, rings, [supports]] = [2 * classes.length, 2 * classes.length, 2, 1].map(empty);
  const [marked, pixels] = [[0, 0], new Float64Array(2 * count)];
  let outside = 0;
  for (let example = 0; example < count; example++) {
    const [{ x, y, lead, isWrong }, k, inTest] = [locate(example), examples.classes[example], examples.inTest[example]];
    pixels[2 * example] = x;
    pixels[2 * example + 1] = y;
    marked[inTest] += Number(isWrong);
    if (!isInside(frame, [x, y])) outside++;
    else {
      (isWrong ? wrong : right)[2 * k + inTest].push([x, y]);
      if (isWrong) rings[inTest].push([x, y]);
      const isSupport = !isSecret && model.shows.includes("margin") && weights.length === 1 && !inTest && (2 * k - 1) * lead <= ON_THE_MARGIN;
      if (isSupport) supports.push([x, y]);
    }
  }
  /** @param {Pair[][]} groups @param {Pair} opacities in training and in test @returns {Shape[]} */
  const points = (groups, opacities) =>
    groups.map((places, i) => {
      const { symbol, colour } = classes[i >> 1];
      return { ...markers(symbol, places, radius), opacity: opacities[i % 2], ...pointLook(colour, i % 2, theme.scale) };
    });
  const [ring, diamond] = [radius * 1.3 + (isCrowded ? 0.5 : 2.5) * theme.scale, radius * 1.2 + (isCrowded ? 1 : 2.5) * theme.scale];
  /** @type {Shape[]} */
  const shapes = [
    { ...markers("diamond", supports, diamond), stroke: model.colour, width: (isCrowded ? 1.2 : 2) * theme.scale },
    ...points(right, [payload.sizes[0] > CROWD ? 0.55 : 0.85, isCrowded ? 0.45 : 0.85]),
    { ...markers("circle", rings[1], ring), ...testRingLook(theme.ink, theme.scale) },
    { ...markers("circle", rings[0], ring), stroke: theme.ink, width: (isCrowded ? 1.4 : 2) * theme.scale },
    ...points(wrong, [1, 1]),
  ];
  if (cause >= 0) {
    const [{ x, y }, { symbol, colour }] = [locate(cause), classes[examples.classes[cause]]];
    const path = square(x, y, radius * 1.3 + 6 * theme.scale);
    shapes.push({ path: marker(symbol, x, y, radius), fill: colour });
    shapes.push({ path, stroke: theme.paper, width: 5.5 * theme.scale }, { path, stroke: model.colour, width: 3 * theme.scale });
  }
  return { shapes, marked, pixels, outside };
}

/** Dotted, so that the solid rings are those that a panel's title counts. @param {string} ink @param {number} scale @returns {Shape} */
export const testRingLook = (ink, scale) => ({ stroke: ink, width: 1.3 * scale, dash: [2, 3] });

/** Test examples are hollow. @param {string} colour @param {number} isTest @param {number} scale @returns {Shape} */
export const pointLook = (colour, isTest, scale) => (isTest ? { stroke: colour, width: 1.8 * scale } : { fill: colour });
