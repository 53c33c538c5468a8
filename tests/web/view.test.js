import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesAmong, readView, roundedWithin, viewParameters, writeView } from "../../plaviz/web/screen/view.js";

const QUERY =
  "view=cut-off&model=svm&scored-on=training&axes=equal&own-boundaries=true&example=12&turn=-30,15&cut-off=-0.25&zoom=1,2.5&trend-zoom=0,9&line=1,2,3,4&update=0&step=3";

test("a view is written as it was read, and the usual one as nothing", () => {
  assert.equal(writeView(readView(QUERY)), QUERY);
  assert.equal(writeView(readView("")), "");
});

test("a change to the default is sent as an empty value", () => {
  assert.deepEqual(viewParameters({ cutOff: 0, update: 0, step: null }), { "cut-off": "", update: "0", step: "" });
});

test("a place in a run is no choice", () => {
  assert.deepEqual(choicesAmong({ picture: "map", update: 5, line: [1, 2, 3, 4] }), { picture: "map" });
});

test("rounding keeps what tells the places in a range apart, however far out it lies", () => {
  assert.equal(roundedWithin(0.123456, [0, 1], 50), 0.12);
  assert.equal(roundedWithin(1_700_000_012.34, [1.7e9, 1.7e9 + 100], 1000), 1_700_000_012.3);
});
