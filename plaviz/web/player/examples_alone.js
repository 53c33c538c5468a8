// @ts-check
// The examples without any model, on a grid to draw on: the figure of a question.
/** @import { Numbers, Pair, Part, Payload, Untyped, View } from "../types" */
import { element } from "../drawing/dom.js";
import { discard, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { Stage } from "../drawing/stage.js";
import { hasEqualAxes } from "../screen/equal_axes.js";
import { exampleShapes, judgeAll, markerRadius } from "./example_marks.js";
import { exampleKeys, fillLegend } from "./legend.js";
import { placesOf } from "./places.js";
import { Replay } from "./replay.js";

const MAX_CELLS = 12;
const MAX_NUMBERED = 12;

/** @returns {Part} */
export function examplesPart() {
  const [stage, keys] = [new Stage(element("div")), element("ul", { className: "keys" })];
  const root = element("div", { className: "plaviz-examples" }, stage.box, keys);
  let redraw = () => {};
  const stopWatching = whenLookChanges(root, () => redraw());
  return {
    root,
    draw({ replay }, { view }) {
      redraw = () => drawExamples(stage, keys, replay, view);
      redraw();
    },
    remove() {
      stopWatching();
      discard(stage.plot);
    },
  };
}

/** @param {Stage} stage @param {HTMLElement} keys @param {Payload} payload @param {View} view */
function drawExamples(stage, keys, payload, view) {
  const [theme, [history]] = [themeOf(/** @type {HTMLElement} */ (keys.parentElement)), new Replay(payload).histories];
  const [{ examples }, { figure, kind }, hasEqualUnits] = [history, payload.projection, hasEqualAxes(payload, view)];
  const [across, up] = [examples.across, examples.up].map((values) =>
    endsOf(values.subarray(0, payload.examples.drawn)),
  );
  const steps = [gridStep(across), gridStep(up)];
  if (hasEqualUnits) steps.fill(Math.max(...steps));
  const xaxis = withGrid(figure.layout.xaxis, across, steps[0]);
  const yaxis = kind === "plane" ? withGrid(figure.layout.yaxis, up, steps[1]) : figure.layout.yaxis;
  fillLegend(keys, exampleKeys(payload), theme);
  stage.show({ ...figure, layout: { ...figure.layout, xaxis, yaxis } }, theme, null, { hasEqualUnits });

  const panel = { payload, theme, frame: stage.frame, history };
  const verdicts = judgeAll(panel, null, { state: 0, cause: -1, before: -1 });
  const places = placesOf(panel, [], 0, verdicts);
  const shapes = exampleShapes(panel, null, verdicts, places, () => true);
  const [radius, look] = [
    markerRadius(panel),
    { size: 15 * theme.scale, fill: theme.ink, stroke: theme.paper, width: 3 },
  ];
  for (const k of verdicts.drawn.length <= MAX_NUMBERED ? verdicts.drawn.keys() : []) {
    const [x, y] = places.of(k);
    shapes.push({ text: String(examples.numbers[k]), at: [x + radius, y - radius], ...look });
  }
  stage.draw({ clip: stage.frame, shapes }, theme);
}

/** @param {Numbers} values @returns {Pair} */
const endsOf = (values) => [Math.min(...values), Math.max(...values)];

/** Small whole numbers get a grid of ones. @param {Pair} ends */
function gridStep([low, high]) {
  const rough = (high - low || 1) / MAX_CELLS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  return Number.isInteger(low) && Number.isInteger(high) ? Math.max(1, step) : step;
}

/** It leaves one cell of room around the examples. @param {Untyped} axis @param {Pair} ends @param {number} step */
const withGrid = (axis, [low, high], step) => ({
  ...axis,
  range: [step * (Math.ceil(low / step) - 1.1), step * (Math.floor(high / step) + 1.1)],
  dtick: step,
  gridcolor: "#c4c8ce",
  zeroline: true,
  zerolinewidth: 2,
  zerolinecolor: "#5d636e",
});
