import assert from "node:assert/strict";
import { test } from "node:test";
import { Examples, lastAtMost } from "../../plaviz/web/player/replay.js";

const pack = (values) => ({ kind: "f8", bytes: Buffer.from(Float64Array.from(values).buffer).toString("base64") });
const one = (inputs, monomials, actual) => {
  const zero = pack([0]);
  return new Examples({
    inputs: pack(inputs),
    monomials,
    classes: pack([actual]),
    inTest: zero,
    numbers: zero,
    across: zero,
    up: zero,
  });
};

test("the last index at most a value is found, and 0 below all", () => {
  assert.deepEqual(
    [-1, 0, 4, 5, 99].map((value) => lastAtMost([0, 5, 9], value)),
    [0, 0, 0, 1, 2],
  );
});

test("monomials become features", () => {
  assert.deepEqual([...one([2, 3], [[0], [1], [0, 0], [0, 1, 1]], 0).of(0)], [2, 3, 4, 18]);
});

test("a tie of two classes follows the tie rule, and of many goes to the first", () => {
  const zeros = [0, 0];
  assert.deepEqual(
    [1, -1, 0].map((tie) => one([1], null, 1).judge(0, [zeros], tie).isWrong),
    [false, true, true],
  );
  assert.deepEqual(
    [0, 1, 2].map((actual) => one([1], null, actual).judge(0, [zeros, zeros, zeros], 1).isWrong),
    [false, true, true],
  );
});
