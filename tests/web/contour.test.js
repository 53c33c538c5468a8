import assert from "node:assert/strict";
import { test } from "node:test";
import { cutAt, gridOver, regions, scoreGrid } from "../../plaviz/web/drawing/contour.js";

const FRAME = { left: 0, top: 0, width: 100, height: 100, across: [0, 1], up: [0, 1] };
const LINEAR = {
  slopes: [1, 1],
  offsets: [0, 0],
  exponents: [
    [1, 0],
    [0, 1],
  ],
};
const pointsOf = (path) =>
  path
    .split(/[ML]/)
    .filter(Boolean)
    .map((point) => point.split(" ").map(Number));

function cut(weights, frame = FRAME, scoring = LINEAR) {
  const grid = gridOver(frame, scoring !== LINEAR);
  return cutAt(scoreGrid(scoring, weights, grid, frame), 0, grid);
}

test("vertical and horizontal boundaries are one segment each", () => {
  assert.deepEqual(pointsOf(cut([1, -2, 0]).edges).sort(), [
    [50, 0],
    [50, 100],
  ]);
  assert.deepEqual(pointsOf(cut([1, 0, -2]).edges).sort(), [
    [0, 50],
    [100, 50],
  ]);
});

test("a constant score has one colour and no boundary", () => {
  assert.deepEqual(cut([1, 0, 0]), { fills: ["", "M0 0H100V100H0z"], edges: "" });
});

test("axes of very different sizes are cut as exactly as any", () => {
  const frame = { ...FRAME, across: [0, 0.001], up: [0, 1e9] };
  assert.deepEqual(pointsOf(cut([-0.5, 1000, 1e-9], frame).edges).sort(), [
    [0, 50],
    [50, 100],
  ]);
});

test("a circle is traced to within a quarter of a pixel", () => {
  const squares = {
    slopes: [2, 2],
    offsets: [-1, -1],
    exponents: [
      [2, 0],
      [0, 2],
    ],
  };
  const points = pointsOf(cut([-0.6, 1, 1], FRAME, squares).edges);
  assert.ok(points.length > 50);
  for (const [x, y] of points) assert.ok(Math.abs(Math.hypot(x - 50, y - 50) - 50 * Math.sqrt(0.6)) < 0.25);
});

test("three classes meet exactly where their scores are equal", () => {
  const grid = gridOver(FRAME, false);
  const fields = [
    [0, 0, 0],
    [-0.3, 1, 0],
    [-0.4, 0, 1],
  ].map((weights) => scoreGrid(LINEAR, weights, grid, FRAME));
  assert.equal(pointsOf(regions(fields, grid).edges).filter(([x, y]) => x === 30 && y === 60).length, 3);
});
