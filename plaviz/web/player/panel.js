// @ts-check
// One model's picture at one state, as shapes.
/** @import { Frame, Grid, Numbers, Pair, PanelData, Scoring, Shape, Theme } from "../types" */
/** @import { History } from "./replay.js" */
import { cutAt, dashedIfStraight, gridOver, isCurved, regions, scoreGrid } from "../drawing/contour.js";
import { keepsSecret, withCutOff } from "./replay.js";
import { arrow, isInside, marker, markers, polyline, square, toPixels } from "../drawing/shapes.js";
import { whole } from "../drawing/numbers.js";

const CROWD = 250;
const FORGOTTEN_SIZE = 0.65;
const SHADE = 0.14;
const POINTED_COLOUR = "#d62728";
const PROBABILITIES = [0.6, 0.7, 0.8, 0.9];
const NARROW_PANEL_PIXELS = 330;
/** @type {Record<string, string[]>} each in full, and for a narrow panel */
const PANEL_NOTES = {
  secret: ["Hidden until Reveal", "Hidden"],
  flat: ["No boundary: every point gets the same score", "No boundary"],
  outside: ["The boundary lies outside this view", "Boundary out of view"],
};
/** @type {Scoring} */
const OWN_UNITS = {
  slopes: [1, 1],
  offsets: [0, 0],
  exponents: [
    [1, 0],
    [0, 1],
  ],
};

/** @typedef {{ payload: PanelData, theme: Theme, frame: Frame, history: History, showsOwnLines?: boolean, isZoomed?:
 * boolean }} Panel */
/** `cause` is the example to mark, and `before` the state whose boundary is dashed; either may be −1. `pointed` and
 * `guide` are other weights to draw.
 * @typedef {{ state: number, cause: number, before: number, hidesErrors?: boolean, cutOff?: number, pointed?: number[]
 * | null, guide?: number[] }} Moment */

/** `marks` names those of the legend's marks that are in the picture. @param {Panel} panel @param {Moment} moment */
export function panelDrawing(panel, moment) {
  const { payload, theme, frame, history } = panel;
  const weights = withCutOff(history.weights(moment.state), (moment.cutOff ?? 0) / history.model.unit);
  const isSecret = keepsSecret(payload, history.model);
  const { shapes, edges, isFlat } = boundaryShapes(panel, weights, moment);
  const drawn = exampleShapes(panel, weights, moment, isSecret);
  if (isSecret) shapes.length = 0;
  shapes.push(...drawn.shapes);
  const marks = shapes.flatMap(({ mark, path, places }) => (mark && (places?.length ?? path) ? [mark] : []));
  const note = isSecret ? "secret" : isFlat ? "flat" : edges ? "" : "outside";
  const notes = note ? [PANEL_NOTES[note][frame.width < NARROW_PANEL_PIXELS * theme.scale ? 1 : 0]] : [];
  if (drawn.outside) notes.push(`${whole(drawn.outside)} outside this view`);
  notes.forEach((text, line) => {
    const at = /** @type {Pair} */ ([frame.left + frame.width / 2, frame.top + (line + 1) * 19 * theme.scale]);
    shapes.push({ text, at, align: "center", size: 15 * theme.scale, fill: theme.ink, stroke: theme.paper, width: 4 });
  });
  return {
    drawing: { clip: frame, shapes },
    marked: drawn.marked,
    pixels: drawn.pixels,
    weights: history.weights(moment.state),
    notes,
    marks,
  };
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

/** @param {Panel} panel @param {Numbers[]} weights @param {Moment} moment */
function boundaryShapes(panel, weights, { state, cause, before, cutOff = 0, pointed, guide }) {
  const { payload, theme, frame, history } = panel;
  const [{ projection, classes, pin }, { model }] = [payload, history];
  const isDistance = projection.kind === "distance";
  const length = weights.length > 1 ? 1 : history.lengthOf(state, weights, 0);
  const { grid, fields } = isDistance
    ? fieldsOf(panel, [[length ? 0 : weights[0][0], length, 0]], OWN_UNITS)
    : fieldsOf(panel, weights, history.scoring);
  const isFlat = !isDistance || !length ? weights.every((row) => !row.subarray(1).some(Boolean)) : false;
  const { fills, edges } = fields.length > 1 ? regions(fields, grid) : cutAt(fields[0], 0, grid);
  if (isFlat && weights.length === 1 && !weights[0][0])
    fills.splice(0, 2, ...[-1, 1].map((side) => (side === model.tieClass ? fills[0] : "")));
  /** @param {string} path @param {string} stroke @param {number} width @param {Shape} [more] @returns {Shape} */
  const pen = (path, stroke, width, more) => ({ path, stroke, width: width * theme.scale, ...more });

  /** @type {Shape[]} */
  let shapes = fills.map((path, k) => ({ path, fill: classes[k].colour, opacity: SHADE }));
  if (isDistance && weights.length > 1) shapes = [{ path: fills[0], fill: theme.ink, opacity: 0.08 }];
  else if (panel.showsOwnLines && fields.length > 1) {
    const own = fields.map((field) => cutAt(field, 0, grid));
    shapes = own.flatMap((cut, k) => [
      { path: cut.fills[1], fill: classes[k].colour, opacity: SHADE },
      pen(cut.edges, classes[k].colour, 2.5),
    ]);
  } else if (weights.length === 1 && model.shows.includes("probability"))
    shapes = probabilityBands(
      panel,
      fields[0].map((score) => score + cutOff),
      grid,
      cutOff ? cutAt(fields[0], -cutOff, grid).fills : fills,
    );
  else if (weights.length === 1 && !cutOff && model.shows.includes("margin")) {
    shapes.push(
      ...[-1, 1].map((level) =>
        pen(cutAt(fields[0], level, grid).edges, model.colour, 1.8, {
          ...(isDistance ? { dash: [3, 5] } : dashedIfStraight(history.scoring, [3, 5])),
          mark: "margin",
        }),
      ),
    );
  }

  if (projection.parabola)
    shapes.push(
      pen(polyline(projection.parabola.map(([x, y]) => toPixels(frame, x, y))), theme.ink, 1, { opacity: 0.4 }),
    );
  if (projection.targetLine)
    shapes.push(pen(edgesOf(panel, [projection.targetLine], OWN_UNITS), theme.ink, 6, { opacity: 0.2 }));
  const pinned = pin?.models[model.name]?.weights;
  if (pinned && pin?.scoring)
    shapes.push(
      pen(edgesOf(panel, pinned, { ...pin.scoring, kernel: pin.models[model.name].kernel }), theme.ink, 2.5, {
        opacity: 0.45,
      }),
    );
  const hasCause = cause >= 0 && !isDistance;
  if (hasCause && before >= 0 && !cutOff) {
    shapes.push(
      pen(edgesOf(panel, history.weights(before), history.scoring), model.colour, 2, {
        ...dashedIfStraight(history.scoring, [8, 7]),
        opacity: 0.55,
        mark: "before",
      }),
    );
  }
  shapes.push(pen(edges, model.colour, panel.showsOwnLines ? 1.5 : 3.5));
  if (guide && !isDistance) shapes.push(pen(edgesOf(panel, [guide], history.scoring), theme.ink, 1.5));
  if (pointed && !isDistance) shapes.push(pen(edgesOf(panel, [pointed], history.scoring), POINTED_COLOUR, 3.5));
  if (hasCause && edges && fields.length === 1 && !isCurved(history.scoring))
    shapes.push(...weightArrow(panel, fields[0], edges));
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
  const [[tipX, tipY], inset] = [along(58 * theme.scale), 10 * theme.scale];
  const x = Math.min(Math.max(tipX, frame.left + inset), frame.left + frame.width - inset);
  const y = Math.min(Math.max(tipY, frame.top + inset), frame.top + frame.height - inset);
  return [
    {
      path: arrow(along(0), along(44 * theme.scale), 9 * theme.scale),
      stroke: history.model.colour,
      width: 2.5 * theme.scale,
      mark: "arrow",
    },
    {
      text: "w",
      at: [x, y + 6 * theme.scale],
      align: "center",
      size: 18 * theme.scale,
      bold: true,
      fill: theme.ink,
      stroke: theme.paper,
      width: 3,
    },
  ];
}

/** @param {Panel} panel @param {Numbers[]} weights @param {Moment} moment @param {boolean} isSecret */
function exampleShapes({ payload, theme, frame, history, isZoomed }, weights, { state, cause, hidesErrors }, isSecret) {
  const [{ projection, classes }, { examples, model }] = [payload, history];
  const [radius, count] = [
    (projection.markerSize / 2) * theme.scale * Math.min(1, 0.4 + frame.width / 600),
    examples.packed.drawn,
  ];
  const isDistance = projection.kind === "distance";
  const lengths = isDistance
    ? weights.map((_, k) =>
        weights.map((_, other) => history.lengthOf(state, weights, k, weights.length > 1 ? other : undefined)),
      )
    : [];

  /** In a distance view, one beyond the window stays at its edge, which keeps its side. @param {number} example */
  const locate = (example) => {
    const verdict = isSecret ? { lead: 0, rival: 0, isWrong: false } : examples.judge(example, weights, model.tieClass);
    const length = weights.length > 1 ? lengths[examples.classes[example]]?.[verdict.rival] : lengths[0]?.[0];
    const [x, y] = toPixels(
      frame,
      isDistance ? verdict.lead / (length || 1) : examples.across[example],
      examples.up[example],
    );
    const within = (/** @type {number} */ value, /** @type {number} */ start, /** @type {number} */ size) =>
      isDistance && !isZoomed ? Math.min(Math.max(value, start + 1), start + size - 1) : value;
    return {
      x: within(x, frame.left, frame.width),
      y: within(y, frame.top, frame.height),
      isWrong: verdict.isWrong && !hidesErrors,
    };
  };

  // In a crowd, wide rings would merge into a blot: there they are tight, and the correct examples step back.
  const isCrowded = count > CROWD;
  const sizes = isSecret ? new Map() : sizesByAlpha(history, weights);
  /** @type {Map<string, Shape>} */
  const groups = new Map();
  /** Markers that look alike are one shape. @param {string} look @param {Pair} place @param {() => Shape} make */
  const put = (look, place, make) => (groups.get(look) ?? groups.set(look, make()).get(look))?.places?.push(place);
  const [gap, { scale, ink }] = [(isCrowded ? 0.5 : 2.5) * theme.scale, theme];
  const [marked, pixels] = [[0, 0], new Float64Array(2 * count)];
  let outside = 0;
  for (let example = 0; example < count; example++) {
    const [{ x, y, isWrong }, k, inTest] = [locate(example), examples.classes[example], examples.inTest[example]];
    pixels[2 * example] = x;
    pixels[2 * example + 1] = y;
    marked[inTest] += Number(isWrong);
    if (!isInside(frame, [x, y])) {
      outside++;
      continue;
    }
    const [{ symbol, colour }, size] = [
      classes[k],
      radius * (history.remembered && !isSecret ? (sizes.get(example) ?? FORGOTTEN_SIZE) : 1),
    ];
    const isFaint = inTest ? isCrowded : payload.sizes[0] > CROWD;
    const opacity = isWrong ? 1 : isFaint ? 0.5 : 0.85;
    // A look begins with its layer: halos, the correct examples, rings, and on top the misclassified ones.
    if (!isSecret && history.isSupportVector?.[example]) {
      put("0", [x, y], () => ({
        ...markers("circle", [], 1.3 * size + gap + 1.5 * scale),
        fill: model.colour,
        opacity: isCrowded ? 0.16 : 0.3,
        mark: "support",
      }));
    }
    put(`${isWrong ? 4 : 1} ${k} ${inTest} ${size}`, [x, y], () => ({
      ...markers(symbol, [], size),
      opacity,
      ...pointLook(colour, inTest, scale),
      mark: sizes.has(example) ? "alpha" : undefined,
    }));
    const ring = inTest
      ? { ...testRingLook(ink, scale), mark: "test error" }
      : { stroke: ink, width: (isCrowded ? 1.4 : 2) * scale, mark: "error" };
    if (isWrong)
      put(`${inTest ? 2 : 3} ${size}`, [x, y], () => ({ ...markers("circle", [], 1.3 * size + gap), ...ring }));
  }
  const shapes = [...groups].sort(([one], [other]) => one.localeCompare(other)).map(([, shape]) => shape);
  if (cause >= 0) {
    const [{ x, y }, { symbol, colour }] = [locate(cause), classes[examples.classes[cause]]];
    const path = square(x, y, radius * 1.3 + 6 * theme.scale);
    shapes.push({ path: marker(symbol, x, y, radius), fill: colour });
    shapes.push(
      { path, stroke: theme.paper, width: 5.5 * theme.scale },
      { path, stroke: model.colour, width: 3 * theme.scale, mark: "cause" },
    );
  }
  return { shapes, marked, pixels, outside };
}

/** By example, its size as a multiple of the usual one: its area grows with its α. An α of 0 has no entry.
 * @param {History} history @param {Numbers[]} weights */
function sizesByAlpha({ remembered, model }, weights) {
  const alphas = (remembered ?? []).map((_, j) => Math.max(...weights.map((row) => Math.abs(row[j + 1]))));
  // An online learner counts mistakes, and its first must leave room to grow.
  const largest = alphas.reduce((most, alpha) => Math.max(most, alpha), model.stepAxis ? 6 : 0);
  const size = (/** @type {number} */ alpha) => 0.8 + Math.ceil(5 * Math.sqrt(alpha / largest)) / 5;
  return new Map((remembered ?? []).flatMap((example, j) => (alphas[j] ? [[example, size(alphas[j])]] : [])));
}

/** Dotted, so that the solid rings are those that a panel's title counts. @param {string} ink @param {number} scale
 * @returns {Shape} */
export const testRingLook = (ink, scale) => ({ stroke: ink, width: 1.3 * scale, dash: [2, 3] });

/** Test examples are hollow. @param {string} colour @param {number} isTest @param {number} scale @returns {Shape} */
export const pointLook = (colour, isTest, scale) =>
  isTest ? { stroke: colour, width: 1.8 * scale } : { fill: colour };
