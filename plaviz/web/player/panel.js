// @ts-check
// One model's picture at one state, as shapes: its boundary, the examples, and labels beside them.
/** @import { Moment, Panel, Pair, Shape } from "../types" */
import { placeLabels, pointsAlong } from "../drawing/labels.js";
import { whole } from "../drawing/numbers.js";
import { boundaryShapes } from "./boundary.js";
import { exampleShapes, judgeAll, pointedShapes } from "./example_marks.js";
import { gaussianShapes } from "./gaussians.js";
import { errorZones, placesOf } from "./places.js";
import { keepsSecret, withCutOff } from "./replay.js";
import { spaceOf } from "./space.js";

const NARROW_PANEL_PIXELS = 330;
/** @type {Record<string, string[]>} each in full, and for a narrow panel */
const PANEL_NOTES = {
  secret: ["Hidden until Reveal", "Hidden"],
  flat: ["No boundary: every point gets the same score", "No boundary"],
  outside: ["The boundary lies outside this view", "Boundary out of view"],
};
/** By mark, in the order in which they get their places. @type {Record<string, string>} */
const MARK_LABELS = {
  cause: "caused this update",
  found: "now found",
  arrow: "w",
  support: "support vector",
  margin: "margin",
  before: "boundary before",
  pinned: "pinned",
};

/** `marks` names those of the legend's marks that are in the picture. @param {Panel} panel @param {Moment} moment */
export function panelDrawing(panel, moment) {
  const { payload, theme, frame, history } = panel;
  const weights = withCutOff(history.weights(moment.state), (moment.cutOff ?? 0) / history.model.unit);
  const isSecret = keepsSecret(payload, history.model);
  const verdicts = judgeAll(panel, isSecret ? null : weights, moment);
  const space = panel.turn && spaceOf(panel, isSecret ? null : weights[0], panel.turn);
  const places = space ? space.places : placesOf(panel, weights, moment.state, verdicts);
  const boundary = space || boundaryShapes(panel, weights, moment);
  const examples = (isOnThisSide = (/** @type {number} */ _example) => true) =>
    exampleShapes(panel, isSecret ? null : weights, verdicts, places, isOnThisSide);
  /** @type {Shape[]} */
  const shapes = space
    ? [...space.box, ...examples(space.isBehind), ...space.shapes, ...examples((example) => !space.isBehind(example))]
    : [...(isSecret ? [] : boundary.shapes), ...errorZones(panel, verdicts), ...examples()];
  if (!isSecret) shapes.push(...gaussianShapes(panel));
  shapes.push(...pointedShapes(panel, places, moment));

  const note = isSecret ? "secret" : boundary.isFlat ? "flat" : boundary.isInView ? "" : "outside";
  const isStamped = note && !(isSecret && "place" in payload && payload.place === "paper");
  const notes = isStamped ? [PANEL_NOTES[note][frame.width < NARROW_PANEL_PIXELS * theme.scale ? 1 : 0]] : [];
  if (places.outside) notes.push(`${whole(places.outside)} outside this view`);
  // The counts of a distance picture stand at the top of each row.
  const top = frame.top + (payload.projection.kind === "distance" && !space ? frame.height / 4 : 0);
  notes.forEach((text, line) => {
    const at = /** @type {Pair} */ ([frame.left + frame.width / 2, top + (line + 1) * 19 * theme.scale]);
    shapes.push({ text, at, align: "center", size: 15 * theme.scale, fill: theme.ink, stroke: theme.paper, width: 4 });
  });
  shapes.push(...placeLabels(labelsOf(panel, shapes, moment), places.pixels, shapes, frame, theme));
  const marked = [0, 0];
  for (const [example, { isWrong }] of verdicts.drawn.entries())
    marked[history.examples.inTest[example]] += Number(isWrong);
  return {
    drawing: { clip: frame, shapes },
    marked,
    pixels: places.pixels,
    weights: history.weights(moment.state),
    notes,
    marks: shapes.flatMap(({ mark, path, places }) => (mark && (places?.length ?? path) ? [mark] : [])),
  };
}

/** Labels would jump about in a moving picture, so there only the followed example and w keep theirs.
 * @param {Panel} panel @param {Shape[]} shapes @param {Moment} moment */
function labelsOf({ isLabelled, history, payload }, shapes, { followed = -1, isMoving }) {
  const texts = {
    ...(followed >= 0 && { followed: `example ${history.examples.numbers[followed]}` }),
    ...(isLabelled && !isMoving
      ? { ...MARK_LABELS, target: payload.projection.truth?.title ?? "" }
      : { arrow: MARK_LABELS.arrow }),
  };
  return Object.entries(texts).flatMap(([name, text]) => {
    const marked = shapes.filter(({ mark }) => mark === name);
    const anchors = marked.flatMap(({ places, at, path = "" }) => places ?? (at ? [at] : pointsAlong(path)));
    return anchors.length ? [{ text, anchors, reach: marked[0].size ?? 0, bold: name === "arrow" }] : [];
  });
}
