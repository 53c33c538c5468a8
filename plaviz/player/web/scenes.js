// @ts-check
// Everything that moves, as shapes: a model's panel, and the cursor on the trend.
/** @import { Frame, LegendEntry, Pair, Payload, Scene, Shape, Theme } from "./types" */
/** @import { Replay, Rows } from "./replay.js" */
import { cutWindow, inPicture, lengthOf } from "./geometry.js";
import { circle, marker, polyline, toPixels } from "./shapes.js";

const CROWD = 250;

/** @typedef {{ payload: Payload, replay: Replay, theme: Theme }} Show */

/** @param {string} colour @param {boolean} isTest @param {Theme} theme @returns {Shape} */
const pointLook = (colour, isTest, { scale }) =>
  isTest ? { stroke: colour, width: 1.8 * scale } : { fill: colour };

/**
 * @param {Show} show @param {Frame} frame @param {number} model 0 is the perceptron and 1 the pocket
 * @param {number} position the slider's frame
 */
export function panelScene({ payload, replay, theme }, frame, model, position) {
  const { rows, run } = replay;
  const weights = replay.weightsAfter(model ? replay.held(position) : position);
  const colour = payload.colours.models[model];
  const [radius, length] = [(run.view.markerSize / 2) * theme.scale, lengthOf(weights)];
  const trace = (/** @type {Pair[]} */ points) => polyline(points.map(([x, y]) => toPixels(frame, x, y)));
  const cutBy = (/** @type {number[]} */ line) => cutWindow(line, frame, run.rule.tieClass);

  /** @param {Rows} among @param {number} row @param {number} score */
  const locate = (among, row, score) => {
    const across = run.view.kind === "distance" ? length && score / length : among.across[row];
    return toPixels(frame, across, among.up[row]);
  };

  const cut = cutBy(inPicture(run.view, weights));
  /** @type {Shape[]} */
  const shapes = cut.sides.map((side, i) => ({ path: trace(side), fill: payload.colours.classes[i], opacity: 0.14 }));
  if (payload.pin?.lines) {
    const path = trace(cutBy(payload.pin.lines[model]).line);
    shapes.push({ path, stroke: colour, width: 3 * theme.scale, dash: [9, 6], opacity: 0.45 });
  }
  shapes.push({ path: trace(cut.line), stroke: colour, width: 3.5 * theme.scale });

  // In a crowd, wide rings would merge into a blot: there they are tight, and the right rows step back.
  const isCrowded = rows.count > CROWD;
  const [right, wrong] = [["", "", "", ""], ["", "", "", ""]];
  const [marked, pixels] = [[0, 0], new Float64Array(2 * rows.count)];
  let [rings, outside] = ["", 0];
  for (let row = 0; row < rows.count; row++) {
    const [score, label] = [rows.score(row, weights), rows.labels[row]];
    const [x, y] = locate(rows, row, score);
    const isWrong = replay.isWrong(score, label);
    pixels.set([x, y], 2 * row);
    marked[rows.inTest[row]] += Number(isWrong);
    if (!isInside(frame, [x, y])) outside++;
    else {
      (isWrong ? wrong : right)[2 * rows.inTest[row] + Number(label < 0)] += marker(label, x, y, radius);
      if (isWrong) rings += circle(x, y, radius * 1.3 + (isCrowded ? 0.5 : 2.5) * theme.scale);
    }
  }
  /** @param {string[]} groups @param {number} opacity */
  const points = (groups, opacity) =>
    groups.map((path, i) => ({ path, ...pointLook(payload.colours.classes[i % 2], i > 1, theme), opacity }));
  const ringLook = { stroke: theme.ink, width: (isCrowded ? 1.4 : 2) * theme.scale };
  shapes.push(...points(right, isCrowded ? 0.55 : 0.85), { path: rings, ...ringLook }, ...points(wrong, 1));

  const cause = model ? null : replay.cause(position);
  if (cause) {
    const [x, y] = locate(cause.rows, cause.row, cause.rows.score(cause.row, weights));
    const label = cause.rows.labels[cause.row];
    const path = square(x, y, radius * 1.3 + 6 * theme.scale);
    shapes.push(
      { path: marker(label, x, y, radius), fill: payload.colours.classes[Number(label < 0)] },
      { path, stroke: theme.paper, width: 5.5 * theme.scale },
      { path, stroke: colour, width: 3 * theme.scale },
    );
  }

  const lineNote = !cut.hasLine ? payload.notes.noLine : cut.line.length < 2 ? payload.notes.outside : "";
  const notes = [lineNote, outside ? `Rows outside this view: ${outside.toLocaleString("en")}` : ""].filter(Boolean);
  notes.forEach((text, line) => {
    const at = /** @type {Pair} */ ([frame.left + frame.width / 2, frame.top + (line + 1) * 19 * theme.scale]);
    shapes.push({ text, at, align: "center", size: 15 * theme.scale, fill: theme.ink, stroke: theme.paper, width: 4 });
  });
  return { scene: { clip: frame, shapes }, marked, pixels, weights, notes };
}

/** @param {Frame} frame @param {Pair} pixel */
export const isInside = ({ left, top, width, height }, [x, y]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

/** @param {number} x @param {number} y @param {number} half */
const square = (x, y, half) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;

/** @param {Show} show @param {Frame} frame @param {string} by @param {number} position @returns {Scene} */
export function cursorScene({ payload, replay, theme }, frame, by, position) {
  const across = (by === "update" ? replay.updates : replay.epochs)[position];
  const x = Math.max(frame.left, toPixels(frame, across, 0)[0]);
  /** @type {Shape[]} */
  const shapes = [{ path: `M${x} ${frame.top}v${frame.height}`, stroke: theme.ink, width: 1.5 * theme.scale }];
  // Within an epoch the errors aren't on the curve by epoch, so only the curve by update gets dots.
  for (const model of by === "update" ? [1, 0] : []) {
    const errors = replay.errors[0][model ? replay.held(position) : position];
    const [, y] = toPixels(frame, across, (100 * errors) / replay.run.sizes[0]);
    const path = circle(x, y, (model ? 6.5 : 4.5) * theme.scale);
    shapes.push({ path, fill: payload.colours.models[model], stroke: theme.paper, width: 1.5 });
  }
  return { clip: null, shapes };
}

/** Legend shapes fit a box of 24 by 24. @param {Show} show @returns {LegendEntry[]} */
export function panelLegend({ payload, theme }) {
  const { run, colours } = payload;
  const plain = { ...theme, scale: 1 };
  /** @type {LegendEntry[]} */
  const entries = [1, -1].map((label, i) => ({
    label: `${run.classes[i]} (${i ? "−1" : "+1"})`,
    shapes: [{ path: marker(label, 12, 12, 6), ...pointLook(colours.classes[i], false, plain) }],
  }));
  if (run.sizes[1]) {
    const hollow = (/** @type {number} */ i) => pointLook(colours.classes[i], true, plain);
    const shapes = [0, 1].map((i) => ({ path: marker(1 - 2 * i, 6 + 12 * i, 12 + i, 4.2), ...hollow(i) }));
    entries.push({ label: "test row", shapes });
  }
  entries.push(
    { label: "wrong", shapes: [{ path: circle(12, 12, 9), stroke: theme.ink, width: 2 }] },
    { label: "caused this update", shapes: [{ path: square(12, 12, 9), stroke: colours.models[0], width: 2.5 }] },
  );
  if (payload.pin?.lines) entries.push(stroke("pinned line", theme.ink, { dash: [7, 4], opacity: 0.45 }));
  return entries;
}

/** @param {Show} show @param {string} by @returns {LegendEntry[]} */
export function trendLegend({ payload, theme }, by) {
  const [perceptron, pocket] = payload.colours.models;
  const { isThinned } = payload.trends[by];
  const first = stroke(isThinned ? "Perceptron: mean, range" : "Perceptron", perceptron);
  if (isThinned) first.shapes.push({ path: "M0 4h24v16h-24z", fill: perceptron, opacity: 0.2 });
  const entries = [first];
  if (by !== "pace") {
    entries.push(stroke("Pocket", pocket), { label: "swap", shapes: [{ path: "M12 5l7 7l-7 7l-7-7z", fill: pocket }] });
    if (payload.run.sizes[1]) entries.push(stroke("test rows", theme.ink, { dash: [4, 3], width: 2 }));
  }
  if (payload.pin) entries.push(stroke("pinned", theme.ink, { opacity: 0.3 }));
  return entries;
}

/** @param {string} label @param {string} colour @param {Shape} look @returns {LegendEntry} */
function stroke(label, colour, look = {}) {
  return { label, shapes: [{ path: "M0 12h24", stroke: colour, width: 3, ...look }] };
}
