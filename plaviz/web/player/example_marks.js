// @ts-check
// The examples in a panel: their markers, the rings around errors, and the marks on single ones.
/** @import { Moment, Numbers, Pair, Panel, PanelData, Places, Shape, Verdicts } from "../types" */
/** @import { History } from "./replay.js" */
import { circle, isInside, marker, markers, square } from "../drawing/shapes.js";

const CROWD = 250;
const MAX_RINGED_IN_ROWS = 50;
const RARE_SHARE = 0.1;
const RARE_SIZE = 1.8;
const FORGOTTEN_SIZE = 0.65;
const NO_VERDICT = { lead: 0, rival: 0, isWrong: false };

/** @param {Panel} panel */
export const markerRadius = ({ payload, theme, frame }) =>
  (payload.projection.markerSize / 2) * theme.scale * Math.min(1, 0.4 + frame.width / 600);

/** In the rows of a distance picture the errors lie apart already, and many rings would only bury them.
 * @param {PanelData} payload */
export const hasRings = ({ projection, examples }, isIn3d = false) =>
  isIn3d || projection.kind !== "distance" || examples.drawn <= MAX_RINGED_IN_ROWS;

/** Dotted, so that the solid rings are those that a panel's title counts. @param {string} ink @param {number} scale
 * @returns {Shape} */
export const testRingLook = (ink, scale) => ({ stroke: ink, width: 1.3 * scale, dash: [2, 3] });

/** Test examples are hollow. @param {string} colour @param {number} isTest @param {number} scale @returns {Shape} */
export const pointLook = (colour, isTest, scale) =>
  isTest ? { stroke: colour, width: 1.8 * scale } : { fill: colour };

/** @param {Panel} panel @param {Numbers[] | null} weights none while they are secret @param {Moment} moment
 * @returns {Verdicts} */
export function judgeAll({ history }, weights, { state, hidesErrors, cutOff }) {
  const { examples, model } = history;
  const of = (/** @type {number} */ example) => {
    const verdict = weights ? examples.judge(example, weights, model.tieClass) : NO_VERDICT;
    return hidesErrors ? { ...verdict, isWrong: false } : verdict;
  };
  const drawn = Array.from({ length: examples.packed.drawn }, (_, example) => of(example));
  const usual = weights && cutOff ? history.weights(state) : null;
  return {
    drawn,
    of: (example) => drawn[example] ?? of(example),
    areShown: Boolean(weights) && !hidesErrors,
    isFound: (example) =>
      usual !== null && !drawn[example].isWrong && examples.judge(example, usual, model.tieClass).isWrong,
  };
}

/** @param {Panel} panel @param {Numbers[] | null} weights @param {Verdicts} verdicts @param {Places} places
 * @param {(example: number) => boolean} isWanted */
export function exampleShapes(panel, weights, verdicts, places, isWanted) {
  const { payload, theme, frame, history } = panel;
  const [{ examples, model }, { scale, ink, paper }, count] = [history, theme, verdicts.drawn.length];
  const [radius, isRinged] = [markerRadius(panel), hasRings(payload, Boolean(panel.turn))];
  // In a crowd, wide rings would merge into a blot: there they are tight, and the correct examples step back.
  const isCrowded = count > CROWD;
  const gap = (isCrowded ? 0.5 : 2.5) * scale;
  const rare = isCrowded && payload.classes.length === 2 ? rareClassOf(examples.classes.subarray(0, count)) : -1;
  const alphas = weights ? sizesByAlpha(history, weights) : new Map();
  /** @type {Map<string, Shape>} */
  const groups = new Map();
  /** Markers that look alike are one shape. A look begins with its layer: halos, the correct examples, rings, the
   * misclassified ones, and on top a rare class. @param {string} look @param {Pair} place @param {() => Shape} make */
  const put = (look, place, make) => (groups.get(look) ?? groups.set(look, make()).get(look))?.places?.push(place);
  for (let example = 0; example < count; example++) {
    const [place, { isWrong }] = [places.of(example), verdicts.drawn[example]];
    if (!isInside(frame, place) || !isWanted(example)) continue;
    const [k, inTest] = [examples.classes[example], examples.inTest[example]];
    const { symbol, colour } = payload.classes[k];
    const byAlpha = history.remembered && weights ? (alphas.get(example) ?? FORGOTTEN_SIZE) : 1;
    const [size, layer] = [radius * byAlpha * (k === rare ? RARE_SIZE : 1), k === rare ? 7 : isWrong ? 4 : 1];
    const isFaint = isRinged ? (inTest ? isCrowded : payload.sizes[0] > CROWD) : verdicts.areShown;
    const opacity = isWrong || k === rare ? 1 : isFaint ? 0.5 : 0.85;
    const halo = (/** @type {number} */ more) => markers("circle", [], 1.3 * size + more);
    if (weights && history.isSupportVector?.[example]) {
      const look = { fill: model.colour, opacity: isCrowded ? 0.16 : 0.3, mark: "support" };
      put(`0 ${size}`, place, () => ({ ...halo(gap + 1.5 * scale), ...look }));
    }
    if (verdicts.isFound(example) && k === rare) {
      const look = { fill: paper, stroke: colour, width: 3 * scale, mark: "found" };
      put(`6 ${size}`, place, () => ({ ...halo(3 * scale), ...look }));
    }
    put(`${layer} ${k} ${inTest} ${size}`, place, () => ({
      ...markers(symbol, [], size),
      opacity,
      ...pointLook(colour, inTest, scale),
      ...(isWrong && !isRinged && !inTest && { stroke: ink, width: 0.6 * scale }),
      mark: alphas.has(example) ? "alpha" : undefined,
    }));
    if (isWrong && isRinged) {
      const ring = inTest ? testRingLook(ink, scale) : { stroke: ink, width: (isCrowded ? 1.3 : 2) * scale };
      const look = { ...ring, opacity: rare >= 0 && k !== rare ? 0.35 : 1, mark: "error" };
      put(`${inTest ? 2 : 3} ${k} ${size}`, place, () => ({ ...halo(gap), ...look }));
    }
  }
  return [...groups].sort(([one], [other]) => one.localeCompare(other)).map(([, shape]) => shape);
}

/** Of two, or −1. @param {Numbers} classes */
function rareClassOf(classes) {
  const share = classes.filter(Boolean).length / classes.length;
  return share < RARE_SHARE ? 1 : share > 1 - RARE_SHARE ? 0 : -1;
}

/** The example that caused the update has a square, and the one that is followed a ring with four ticks.
 * @param {Panel} panel @param {Places} places @param {Moment} moment @returns {Shape[]} */
export function pointedShapes(panel, places, { cause, followed = -1 }) {
  const { payload, theme, history } = panel;
  const [radius, { scale, paper, ink }] = [markerRadius(panel), theme];
  const size = radius * 1.3 + 6 * scale;
  const sight = (/** @type {Pair} */ [x, y]) =>
    `${circle(x, y, size)}M${x - size} ${y}h-7M${x + size} ${y}h7M${x} ${y - size}v-7M${x} ${y + size}v7`;
  return [cause, followed].flatMap((example, isFollowed) => {
    if (example < 0) return [];
    const [at, { symbol, colour }] = [places.of(example), payload.classes[history.examples.classes[example]]];
    const path = isFollowed ? sight(at) : square(...at, size);
    const own = isFollowed ? { stroke: ink, mark: "followed" } : { stroke: history.model.colour, mark: "cause" };
    return [
      { path: circle(...at, isFollowed ? size : 0), fill: paper },
      { path: marker(symbol, ...at, radius), ...pointLook(colour, history.examples.inTest[example], scale) },
      { path, stroke: paper, width: 5.5 * scale },
      { path, width: 3 * scale, at, size: size + 3 * scale, ...own },
    ];
  });
}

/** By example, its size as a multiple of the usual one: its area grows with its α. An α of 0 has no entry.
 * @param {History} history @param {Numbers[]} weights */
function sizesByAlpha({ remembered, model }, weights) {
  const alphas = (remembered ?? []).map((_, j) => Math.max(...weights.map((row) => Math.abs(row[j + 1]))));
  // An online learner counts mistakes, and its first must leave room to grow.
  const largest = alphas.reduce((most, alpha) => Math.max(most, alpha), model.stepAxis ? 6 : 0);
  const size = (/** @type {number} */ alpha) => 0.8 + Math.ceil(5 * Math.sqrt(alpha / largest)) / 5;
  return new Map((remembered ?? []).flatMap((example, j) => (alphas[j] ? [[example, size(alphas[j])]] : [])));
}
