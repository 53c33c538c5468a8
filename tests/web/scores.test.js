import assert from "node:assert/strict";
import { test } from "node:test";
import { countsAt, rocCurve } from "../../plaviz/web/explainers/scores.js";

const SCORES = { negatives: Float64Array.of(-2, 0, 1), positives: Float64Array.of(0, 3) };

test("the AUC is the share of pairs in the right order, with half for a tie", () => {
  assert.ok(Math.abs((rocCurve(SCORES)?.area ?? 0) - 4.5 / 6) < 1e-12);
  assert.equal(rocCurve({ ...SCORES, positives: new Float64Array() }), null);
});

test("a score at the cut-off follows the tie rule", () => {
  const errors = (tieClass) => {
    const { falsePositives, falseNegatives } = countsAt(SCORES, 0, tieClass);
    return [falsePositives, falseNegatives];
  };
  assert.deepEqual([1, -1, 0].map(errors), [
    [2, 0],
    [1, 1],
    [2, 1],
  ]);
});
