import assert from "node:assert/strict";
import { test } from "node:test";
import { cutAt } from "../../plaviz/web/drawing/contour.js";
import { expanded, formulaValue } from "../../plaviz/web/drawing/features.js";
import { fisherCriterion } from "../../plaviz/web/explainers/fisher.js";
import { ellipseOf } from "../../plaviz/web/player/gaussians.js";

const COVARIANCE = [
  [2, 1],
  [1, 1],
]; // its inverse is [[1, -1], [-1, 2]]

test("an ellipse lies at its Mahalanobis distance from the mean", () => {
  for (const [x, y] of ellipseOf({ mean: [3, 0], covariance: COVARIANCE }, 2))
    assert.ok(Math.abs((x - 3) ** 2 - 2 * (x - 3) * y + 2 * y ** 2 - 4) < 1e-12);
});

test("Fisher's criterion is largest in the direction of the inverse covariance times the gap", () => {
  const { best, betweenMeans, at } = fisherCriterion(
    [
      [0, 0],
      [1, 0],
    ],
    COVARIANCE,
  );
  assert.deepEqual([best, betweenMeans, at(0).value, Number(at(best).value.toFixed(12))], [-45, 0, 0.5, 1]);
});

test("a formula and an expansion give their features", () => {
  assert.equal(
    formulaValue(["abs", ["-", "a", ["^", "b", 2]]], (name) => ({ a: 1, b: 3 })[name]),
    8,
  );
  assert.deepEqual(expanded({ origin: [10, 0], pairs: [[0, 1]], indicators: [[1, 2.5, 9]] }, [12, 3]), [2, 3, 6, 1]);
});

test("where a formula has no value, nothing is shaded and no boundary is drawn", () => {
  const field = Float64Array.from([Number.NaN, 1, 1, Number.NaN, 1, 1]);
  assert.deepEqual(cutAt(field, 0, { xs: [0, 5, 10], ys: [0, 5] }), { fills: ["", "M5 0H10V5H5z"], edges: "" });
});
