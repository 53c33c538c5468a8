// @ts-check
// Features that are computed from others.
/** @import { Expansion } from "../types" */

/** As in learn/expansion.py. @param {Expansion} expansion @param {ArrayLike<number>} x */
export function expanded({ origin, pairs, indicators }, x) {
  const features = origin.map((start, j) => x[j] - start);
  for (const [first, second] of pairs) features.push(features[first] * features[second]);
  for (const [j, low, high] of indicators) features.push(Number(low <= x[j] && x[j] < high));
  return features;
}
