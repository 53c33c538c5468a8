// @ts-check
// Where a boundary and the rows lie in the picture: figures/view.py and boundary.py, for weights that move.
/** @import { Frame, Numbers, Pair, Run } from "./types" */

/** (c, a, b) such that the score at the picture's point (x, y) has the sign of c + a·x + b·y.
 * @param {Run["view"]} view @param {Numbers} weights */
export function inPicture({ kind, slopes, offsets }, weights) {
  if (kind === "distance") return lengthOf(weights) ? [0, 1, 0] : [weights[0], 0, 0];
  const constant = offsets.reduce((sum, offset, j) => sum + offset * weights[j + 1], weights[0]);
  return [constant, weights[1] * slopes[0], kind === "plane" ? weights[2] * slopes[1] : 0];
}

/** The length of w, without the bias. @param {Numbers} weights */
export const lengthOf = (weights) => Math.hypot(...weights.subarray(1));

/** Walk round the window's corners, sorting them by their score's sign and adding each crossing.
 * @param {number[]} coefficients @param {Frame} frame @param {number} tieClass */
export function cutWindow([constant, a, b], { across, up }, tieClass) {
  /** @type {Pair[]} */
  const corners = [
    [across[0], up[0]],
    [across[1], up[0]],
    [across[1], up[1]],
    [across[0], up[1]],
  ];
  const hasLine = a !== 0 || b !== 0;
  /** @type {{ sides: [Pair[], Pair[]], line: Pair[], hasLine: boolean }} */
  const cut = { sides: [[], []], line: [], hasLine };
  const scores = corners.map(([x, y]) => (hasLine ? constant + a * x + b * y : constant || tieClass));
  corners.forEach(([x, y], i) => {
    const [here, there, [nextX, nextY]] = [scores[i], scores[(i + 1) % 4], corners[(i + 1) % 4]];
    if (here !== 0) cut.sides[here > 0 ? 0 : 1].push([x, y]);
    if (hasLine && (here === 0 || Math.sign(here) === -Math.sign(there))) {
      const share = here && here / (here - there);
      for (const found of [...cut.sides, cut.line]) found.push([x + share * (nextX - x), y + share * (nextY - y)]);
    }
  });
  return cut;
}
