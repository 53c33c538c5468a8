import assert from "node:assert/strict";
import { test } from "node:test";
import { sliderStops } from "../../plaviz/web/app/slider.js";
import { placeLabels } from "../../plaviz/web/drawing/labels.js";
import { cutOfBox, mixOf } from "../../plaviz/web/player/space.js";
import { bandOf } from "../../plaviz/web/player/trend.js";

test("a slider stops at round numbers, and at whole ones where it must", () => {
  assert.deepEqual(sliderStops({ low: 0, high: 0.3, step: 0.1 }), [0, 0.1, 0.2, 0.3]);
  assert.deepEqual(sliderStops({ low: 1, high: 15, step: "factor" }, true), [1, 2, 3, 4, 5, 6, 8, 10, 12, 15]);
  assert.deepEqual(sliderStops({ low: 1e-4, high: 1.5e-4, step: "factor", hasZero: true }), [0, 1e-4, 1.2e-4, 1.5e-4]);
});

test("a plane cuts the box where its score is 0", () => {
  const scoreAt = ([x, y, z]) => x + y + z + 0.5;
  assert.deepEqual(cutOfBox(scoreAt).map(scoreAt), Array(6).fill(0));
  assert.deepEqual(
    cutOfBox(([x]) => x + 2),
    [],
  );
});

test("the height of a lift keeps the score, and doesn't flip with the classes", () => {
  assert.deepEqual(mixOf([3, 4]), [0.6, 0.8]);
  assert.deepEqual(mixOf([-3, -4]), [0.6, 0.8]);
  assert.deepEqual(mixOf([0]), [1]);
});

test("a jumpy curve becomes its median and its range, and a calm one stays", () => {
  const jumpy = Array.from({ length: 12 }, (_, x) => [x, [0, 10, 50][x % 3]]);
  assert.deepEqual(bandOf(jumpy, 12, 6), {
    median: "M2.5 10L8.5 10",
    range: "M0 0L5 0L6 0L11 0L11 50L6 50L5 50L0 50z",
  });
  assert.equal(
    bandOf(
      jumpy.map(([x]) => [x, x]),
      12,
      6,
    ),
    null,
  );
});

test("a label keeps off the examples and inside the frame", () => {
  const frame = { left: 0, top: 0, width: 300, height: 60, across: [0, 1], up: [0, 1] };
  const onTheLeft = Float64Array.from({ length: 600 }, (_, k) => (k % 2 ? (k * 7) % 60 : (k * 13) % 140));
  const label = { text: "margin", anchors: [[150, 5]], reach: 0 };
  const [, { at }] = placeLabels([label], onTheLeft, [], frame, { scale: 1 });
  assert.ok(at[0] > 160 && at[1] > 10);
});
