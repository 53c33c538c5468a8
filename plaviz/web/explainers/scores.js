// @ts-check
// The scores of all the examples, drawn or not, and what a cut-off makes of them.
/** @import { Pair, Subject, Untyped } from "../types" */
import { unpack } from "../player/replay.js";
import { examplesIn } from "./parts.js";

const MAX_ROC_POINTS = 2_000;

/** Each class's, in rising order. @typedef {{ negatives: Float64Array, positives: Float64Array }} SortedScores */

/** The false and true positive rates as the cut-off comes down, and the area under them. Equal scores move together.
 * @param {SortedScores} scores */
export function rocCurve({ negatives, positives }) {
  if (!negatives.length || !positives.length) return null;
  /** @type {Pair[]} */
  const points = [[0, 0]];
  let [n, p, area] = [negatives.length, positives.length, 0];
  while (n || p) {
    const highest = Math.max(
      n ? negatives[n - 1] : Number.NEGATIVE_INFINITY,
      p ? positives[p - 1] : Number.NEGATIVE_INFINITY,
    );
    while (n && !(negatives[n - 1] < highest)) n--;
    while (p && !(positives[p - 1] < highest)) p--;
    const [[lastX, lastY], x, y] = [points[points.length - 1], 1 - n / negatives.length, 1 - p / positives.length];
    area += ((x - lastX) * (y + lastY)) / 2;
    points.push([x, y]);
  }
  const stride = Math.ceil(points.length / MAX_ROC_POINTS);
  return { points: points.filter((_, k) => k % stride === 0 || k === points.length - 1), area };
}

/** @param {Float64Array} sorted @param {(score: number) => boolean} isLow */
function countLow(sorted, isLow) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isLow(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A score at the cut-off is of the `tieClass`, or else an error. @param {SortedScores} scores @param {number} cutOff
 * @param {number} tieClass */
export function countsAt({ negatives, positives }, cutOff, tieClass) {
  const [below, upTo] = [
    (/** @type {number} */ score) => score < cutOff,
    (/** @type {number} */ score) => score <= cutOff,
  ];
  const trueNegatives = countLow(negatives, tieClass < 0 ? upTo : below);
  const falseNegatives = countLow(positives, tieClass > 0 ? below : upTo);
  const ties = [negatives, positives].reduce(
    (sum, sorted) => sum + countLow(sorted, upTo) - countLow(sorted, below),
    0,
  );
  return {
    trueNegatives,
    falseNegatives,
    falsePositives: negatives.length - trueNegatives,
    truePositives: positives.length - falseNegatives,
    ties,
  };
}

/** In the unit of the model's weights. Where the panels draw a sample, player/explainers.py sends the `parts`. */
export class AllScores {
  /** @param {Subject} subject */
  constructor({ spec, history }) {
    this.history = history;
    /** The training examples, and the test examples. */
    this.parts = spec.parts?.map((/** @type {Untyped} */ { isPositive, features, lastScores }) => ({
      isPositive: unpack(isPositive),
      features: features && !history.model.kernel ? unpack(features) : null,
      lastScores: unpack(lastScores[history.model.name]),
    }));
    /** For each part, its scores at the state that was last asked for.
     * @type {{ state: number, scores: ReturnType<typeof sortedByClass> | null }[]} */
    this.last = [];
  }

  /** @param {number} state @param {boolean} isTest */
  at(state, isTest) {
    const part = Number(isTest);
    if (this.last[part]?.state !== state) this.last[part] = { state, scores: this.#score(state, isTest) };
    return this.last[part].scores;
  }

  /** @param {number} state @param {boolean} isTest */
  #score(state, isTest) {
    const [{ examples, times }, [weights]] = [this.history, this.history.weights(state)];
    if (!this.parts) {
      const among = examplesIn(examples, isTest);
      return sortedByClass(
        Float64Array.from(among, (example) => examples.score(example, weights)),
        among.map((example) => examples.classes[example]),
      );
    }
    const { isPositive, features, lastScores } = this.parts[Number(isTest)];
    if (state === times.length - 1) return sortedByClass(lastScores, isPositive);
    if (!features) return null;
    const all = examples.withFeatures(features, examples.width);
    return sortedByClass(
      Float64Array.from(isPositive, (_, example) => all.score(example, weights)),
      isPositive,
    );
  }
}

/** @param {Float64Array} scores @param {ArrayLike<number>} isPositive */
function sortedByClass(scores, isPositive) {
  const [negatives, positives] = [0, 1].map((side) => scores.filter((_, k) => isPositive[k] === side).sort());
  return { negatives, positives, roc: rocCurve({ negatives, positives }) };
}
