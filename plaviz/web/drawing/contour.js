// @ts-check
// The one way to draw a boundary: score a grid, colour by the winner, and trace where the winner changes.
// Between grid points the scores are interpolated, which is exact for straight boundaries, so those need one cell.
/** @import { Frame, Grid, Kernel, Scoring } from "../types" */
import { expanded, formulaValue } from "./features.js";
import { kernelValue } from "./kernel.js";

const CELL_PIXELS = 5;
const MAX_KEPT_VALUES = 5e6;
const NO_WINNER = 255;

/** @param {Frame} frame @param {boolean} isCurved @returns {Grid} */
export function gridOver({ left, top, width, height }, isCurved) {
  const ticks = (/** @type {number} */ start, /** @type {number} */ length) => {
    const cells = isCurved ? Math.ceil(length / CELL_PIXELS) : 1;
    return Array.from({ length: cells + 1 }, (_, i) => start + (length * i) / cells);
  };
  return { xs: ticks(left, width), ys: ticks(top, height) };
}

/** @param {Scoring} scoring */
export const isCurved = ({ exponents, kernel, expansion, formulas }) =>
  Boolean(kernel || expansion || formulas?.length) || exponents.some(([p, q]) => p + q > 1);

/** A curve is traced in many short pieces, which can't be dashed. @param {Scoring} scoring @param {number[]} dash */
export const dashedIfStraight = (scoring, dash) => (isCurved(scoring) ? {} : { dash });

/** The score at each grid point. Along a grid row it is a polynomial in x, for Horner's rule.
 * @param {Scoring} scoring @param {ArrayLike<number>} weights @param {Grid} grid @param {Frame} frame */
export function scoreGrid(scoring, weights, { xs, ys }, { left, top, width, height, across, up }) {
  const { slopes, offsets, exponents, kernel, expansion, formulas = [] } = scoring;
  const inputsX = xs.map((x) => slopes[0] * (across[0] + ((x - left) / width) * (across[1] - across[0])) + offsets[0]);
  const inputsY = ys.map(
    (y) => (slopes[1] ?? 0) * (up[1] - ((y - top) / height) * (up[1] - up[0])) + (offsets[1] ?? 0),
  );
  if (kernel?.kind === "rbf" && String(exponents) === "1,0,0,1" && !formulas.length)
    return scoreByRbf(kernel, weights, inputsX, inputsY);
  if (kernel) return scoreByKernel(kernel, weights, scoring, inputsX, inputsY);
  if (expansion || formulas.length)
    return Float64Array.from(gridFeatures(scoring, inputsX, inputsY), (features) =>
      features.reduce((sum, value, j) => sum + value * weights[j + 1], weights[0]),
    );
  const [field, degree] = [new Float64Array(xs.length * ys.length), Math.max(...exponents.map(([p]) => p))];
  inputsY.forEach((inputY, row) => {
    const factors = new Float64Array(degree + 1).fill(weights[0], 0, 1);
    exponents.forEach(([p, q], j) => {
      factors[p] += weights[j + 1] * inputY ** q;
    });
    for (let i = 0; i < xs.length; i++) {
      let score = 0;
      for (let p = degree; p >= 0; p--) score = score * inputsX[i] + factors[p];
      field[row * xs.length + i] = score;
    }
  });
  return field;
}

/** The run's features at a point, from its scaled inputs. @param {Scoring} scoring @param {number} x
 * @param {number} y */
export function featuresAt({ exponents, formulas = [], columns = [] }, x, y) {
  const features = exponents.map(([p, q]) => x ** p * y ** q);
  const cellOf = (/** @type {string} */ name) =>
    name === columns[0].name ? (x - columns[0].offset) / columns[0].slope : (y - columns[1].offset) / columns[1].slope;
  for (const { tree, slope, offset } of formulas) features.push(slope * formulaValue(tree, cellOf) + offset);
  return features;
}

/** They stay the same while the weights change, so they are kept.
 * @type {WeakMap<Scoring, { grid: string, points: number[][] }>} */
const keptFeatures = new WeakMap();

/** Each grid point's, with any expansion. @param {Scoring} scoring @param {number[]} inputsX
 * @param {number[]} inputsY */
function gridFeatures(scoring, inputsX, inputsY) {
  const [grid, kept, { expansion }] = [String([inputsX, inputsY]), keptFeatures.get(scoring), scoring];
  if (kept?.grid === grid) return kept.points;
  const plain = inputsY.flatMap((y) => inputsX.map((x) => featuresAt(scoring, x, y)));
  const points = expansion ? plain.map((features) => expanded(expansion, features)) : plain;
  keptFeatures.set(scoring, { grid, points });
  return points;
}

/** In the plane the RBF kernel is a factor for the column times one for the row, which saves an exp at each point.
 * @param {Kernel & { centres: ArrayLike<number>[] }} kernel @param {ArrayLike<number>} weights
 * @param {number[]} inputsX @param {number[]} inputsY */
function scoreByRbf({ centres, gamma }, weights, inputsX, inputsY) {
  const field = new Float64Array(inputsX.length * inputsY.length).fill(weights[0]);
  for (const [j, centre] of centres.entries()) {
    if (!weights[j + 1]) continue;
    const [columns, rows] = [inputsX, inputsY].map((inputs, axis) =>
      inputs.map((input) => Math.exp(-gamma * (input - centre[axis]) ** 2)),
    );
    for (let row = 0, node = 0; row < rows.length; row++) {
      const factor = weights[j + 1] * rows[row];
      for (let i = 0; i < columns.length; i++) field[node++] += factor * columns[i];
    }
  }
  return field;
}

/** A remembered example's K over the grid stays the same while the weights change, so it is kept.
 * @type {WeakMap<Kernel, { grid: string, points: number[][], layers: Float64Array[] }>} */
const kernelLayers = new WeakMap();

/** @param {Kernel & { centres: ArrayLike<number>[] }} kernel @param {ArrayLike<number>} weights
 * @param {Scoring} scoring @param {number[]} inputsX @param {number[]} inputsY */
function scoreByKernel(kernel, weights, scoring, inputsX, inputsY) {
  const grid = String([inputsX, inputsY]);
  let kept = kernelLayers.get(kernel);
  if (kept?.grid !== grid) {
    kept = { grid, points: gridFeatures(scoring, inputsX, inputsY), layers: [] };
    kernelLayers.set(kernel, kept);
  }
  const [{ points, layers }, field] = [kept, new Float64Array(kept.points.length)];
  for (const [j, centre] of kernel.centres.entries()) {
    const weight = weights[j + 1];
    if (!weight) continue;
    const layer =
      layers[j] ?? new Float64Array(points.length).map((_, node) => kernelValue(kernel, centre, points[node]));
    if (j * points.length < MAX_KEPT_VALUES) layers[j] = layer;
    for (let node = 0; node < field.length; node++) field[node] += weight * layer[node];
  }
  return field.map((sum) => sum + weights[0]);
}

/** Where each field is the highest, the first of equals winning, and the edges between those regions, as paths.
 * Where a formula has no value, no field wins.
 * @param {Float64Array[]} fields @param {Grid} grid */
export function regions(fields, { xs, ys }) {
  const winners = new Uint8Array(fields[0].length);
  for (let k = 1; k < fields.length; k++) {
    for (let node = 0; node < winners.length; node++)
      if (fields[k][node] > fields[winners[node]][node]) winners[node] = k;
  }
  const last = fields[fields.length - 1];
  for (let node = 0; node < winners.length; node++) if (!Number.isFinite(last[node])) winners[node] = NO_WINNER;
  const found = { fills: fields.map(() => ""), edges: "" };
  for (let row = 0; row + 1 < ys.length; row++) {
    for (let i = 0, start = 0; i < xs.length; i++) {
      const node = row * xs.length + i;
      const [below, winner] = [node + xs.length, winners[node]];
      const isLast = i + 1 === xs.length;
      if (!isLast && winner === winners[node + 1] && winner === winners[below] && winner === winners[below + 1])
        continue;
      if (start < i && winner !== NO_WINNER)
        found.fills[winner] += `M${xs[start]} ${ys[row]}H${xs[i]}V${ys[row + 1]}H${xs[start]}z`;
      start = i + 1;
      if (isLast) break;
      const corners = [node, node + 1, below + 1, below];
      if (corners.some((at) => winners[at] === NO_WINNER)) continue;
      cutCell(
        corners.map((at) => [...fields.map((field) => field[at]), xs[at % xs.length], ys[Math.floor(at / xs.length)]]),
        found,
      );
    }
  }
  return found;
}

/** @param {number[][]} corners each with its scores, then x and y @param {{ fills: string[], edges: string }} found */
function cutCell(corners, found) {
  const x = found.fills.length;
  const place = (/** @type {number[]} */ corner) =>
    `${Math.round(corner[x] * 100) / 100} ${Math.round(corner[x + 1] * 100) / 100}`;
  found.fills.forEach((_, k) => {
    const polygon = found.fills.reduce((rest, _, j) => (j === k ? rest : keepWhereAhead(rest, k, j)), corners);
    if (polygon.length < 3) return;
    found.fills[k] += `M${polygon.map(place).join("L")}z`;
    polygon.forEach((here, i) => {
      const there = polygon[(i + 1) % polygon.length];
      if (here.slice(0, k).some((score, j) => score === here[k] && there[j] === there[k]))
        found.edges += `M${place(here)}L${place(there)}`;
    });
  });
}

/** The part of a polygon in which score k beats score j. @param {number[][]} polygon @param {number} k
 * @param {number} j */
function keepWhereAhead(polygon, k, j) {
  const wins = (/** @type {number[]} */ corner) => corner[k] > corner[j] || (corner[k] === corner[j] && k < j);
  return polygon.flatMap((here, i) => {
    const there = polygon[(i + 1) % polygon.length];
    const kept = wins(here) ? [here] : [];
    if (wins(here) === wins(there)) return kept;
    const share = (here[k] - here[j]) / (here[k] - here[j] - there[k] + there[j]);
    const crossing = here.map((value, at) => value + share * (there[at] - value));
    crossing[j] = crossing[k];
    return [...kept, crossing];
  });
}

/** The region in which a field is above a level (fills[1]) or not (fills[0]), and its edge.
 * @param {Float64Array} field @param {number} level @param {Grid} grid */
export const cutAt = (field, level, grid) => regions([new Float64Array(field.length).fill(level), field], grid);
