// @ts-check
// The keys to the panels and to the trend. Each fits a box of 24 by 24.
/** @import { PackedChart, LegendEntry, PanelData, Shape, Theme } from "../types" */
import { dashedIfStraight } from "../drawing/contour.js";
import { hasRings, pointLook } from "./example_marks.js";
import { gaussianKey } from "./gaussians.js";
import { pixelKeys } from "./pixels.js";
import { circle, marker, square, svgElement, toSvg } from "../drawing/shapes.js";

/** @param {string} label @param {string} colour @param {Shape} look @returns {LegendEntry} */
export const strokeKey = (label, colour, look = {}) => ({
  label,
  mark: look.mark,
  shapes: [{ path: "M0 12h24", stroke: colour, width: 3, ...look }],
});

/** @param {PanelData["classes"]} classes @returns {LegendEntry[]} */
export const classKeys = (classes) =>
  (classes.length === 2 ? classes.toReversed() : classes).map(({ title, colour, symbol }) => ({
    label: title,
    shapes: [{ path: marker(symbol, 12, 12, 6), ...pointLook(colour, 0, 1) }],
  }));

/** @param {PanelData} payload */
export function exampleKeys({ classes, sizes }) {
  const shapes = (classes.length === 2 ? classes.toReversed() : classes)
    .slice(0, 2)
    .map(({ colour, symbol }, i) => ({ path: marker(symbol, 6 + 12 * i, 12, 4.2), ...pointLook(colour, 1, 1) }));
  return [...classKeys(classes), ...(sizes[1] ? [{ label: "test example", shapes }] : [])];
}

/** @param {Theme} theme @returns {LegendEntry} */
export const errorKey = ({ ink }) => ({
  label: "misclassified",
  shapes: [{ path: circle(12, 12, 9), stroke: ink, width: 2 }],
});

/** With `causeLabel`, every model marks an example. A panel that `isLabelled` names most of its marks itself.
 * @param {PanelData} payload @param {Theme} theme @returns {LegendEntry[]} */
export function panelLegend(payload, theme, { causeLabel = "", isLabelled = false, isIn3d = false } = {}) {
  const [{ classes, models, projection }, { ink }] = [payload, theme];
  const entries = exampleKeys(payload);
  if (hasRings(payload, isIn3d)) entries.push({ ...errorKey(theme), mark: "error" });
  if (projection.pixels) entries.push(...pixelKeys());
  if (!isLabelled) entries.push(...labelledKeys(payload, theme, causeLabel, isIn3d));
  if (models.some(({ kernel }) => kernel))
    entries.push({
      label: "size: α",
      mark: "alpha",
      shapes: [{ path: circle(4, 12, 3) + circle(16, 12, 7.5), fill: ink, opacity: 0.6 }],
    });
  if (models.some(({ gaussians }) => gaussians)) entries.push(gaussianKey(theme));
  if (classes.length === 2 && !isIn3d && models.some(({ shows }) => shows.includes("probability"))) {
    const shapes = [0, 1, 2, 3].map((i) => ({
      path: `M${6 * i} 4H24V20H${6 * i}z`,
      fill: classes[1].colour,
      opacity: 0.14,
    }));
    entries.push({ label: "shade: probability", shapes });
  }
  return entries;
}

/** @param {PanelData} payload @param {Theme} theme @param {string} causeLabel @param {boolean} isIn3d
 * @returns {LegendEntry[]} */
function labelledKeys({ classes, models, projection, pin }, { ink }, causeLabel, isIn3d) {
  /** @type {LegendEntry[]} */
  const entries = [];
  const causing = causeLabel ? models.slice(0, 1) : models.filter(({ shows }) => shows.includes("causes"));
  if (causing.length) {
    const colour = causing.length > 1 ? ink : causing[0].colour;
    const shapes = [{ path: square(12, 12, 9), stroke: colour, width: 2.5 }];
    entries.push({ label: causeLabel || "caused this update", mark: "cause", shapes });
    const dashed = causing.every(({ kernel }) => kernel) ? {} : dashedIfStraight(projection.scoring, [7, 5]);
    if (projection.kind !== "distance" && !isIn3d)
      entries.push(strokeKey("boundary before", colour, { mark: "before", ...dashed, width: 2, opacity: 0.6 }));
  }
  for (const { colour, kernel } of classes.length === 2 ? models.filter(({ shows }) => shows.includes("margin")) : []) {
    const dashed = kernel && projection.kind !== "distance" ? {} : dashedIfStraight(projection.scoring, [3, 5]);
    if (!isIn3d) entries.push(strokeKey("margin", colour, { mark: "margin", ...dashed, width: 1.5 }));
    const shapes = [{ path: circle(12, 12, 11), fill: colour, opacity: 0.3 }];
    if (!kernel) entries.push({ label: "support vector", mark: "support", shapes });
  }
  if (projection.truth && !isIn3d) entries.push(strokeKey(projection.truth.title, ink, { width: 6, opacity: 0.2 }));
  if (pin?.scoring && !isIn3d) entries.push(strokeKey("pinned", ink, { width: 2.5, opacity: 0.45 }));
  return entries;
}

/** The models' colours are explained by the panels and the table. @param {PackedChart[]} charts @param {Theme} theme
 * @returns {LegendEntry[]} */
export function trendLegend(charts, { ink }, hasBands = false) {
  const curves = charts.flatMap((chart) => chart.curves);
  const colourOf = (/** @type {string} */ look) => curves.find((curve) => curve.look === look)?.colour;
  const [swaps, entries] = [colourOf("swaps"), colourOf("bars") ? [] : [strokeKey("training", ink, { width: 2.2 })]];
  if (hasBands) {
    const band = { path: "M0 3h24v18H0z", fill: ink, opacity: 0.2 };
    entries[0] = { label: "training: median and range", shapes: [band, ...entries[0].shapes] };
  }
  if (colourOf("test")) entries.push(strokeKey("test", ink, { dash: [4, 3], width: 1.6 }));
  if (swaps) entries.push({ label: "swap", shapes: [{ path: marker("diamond", 12, 12, 5.5), fill: swaps }] });
  if (charts.some(({ hasMixedLosses }) => hasMixedLosses))
    entries.push({ label: "different losses: don't compare heights", shapes: [] });
  if (colourOf("whole batches")) entries.push(strokeKey("all in one batch", ink, { width: 5, opacity: 0.45 }));
  if (colourOf("pinned")) entries.push(strokeKey("pinned", ink, { opacity: 0.3 }));
  return entries;
}

/** @param {HTMLElement} list @param {LegendEntry[]} entries @param {Theme} theme */
export function fillLegend(list, entries, { scale }) {
  const items = entries.map(({ label, shapes, mark }) => {
    const [item, size] = [document.createElement("li"), 20 * scale];
    const key = svgElement("svg", { viewBox: "0 0 24 24", width: size, height: size, "aria-hidden": "true" }, [
      toSvg({ clip: null, shapes }),
    ]);
    if (mark) item.dataset.mark = mark;
    item.append(...(shapes.length ? [key] : []), Object.assign(document.createElement("span"), { textContent: label }));
    item.classList.toggle("short", label.length < 3);
    return item;
  });
  list.replaceChildren(...items);
}

/** Hides the keys to marks that aren't in the picture. @param {HTMLElement} list @param {string[]} marks */
export function showKeysOf(list, marks) {
  for (const key of /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-mark]")))
    key.hidden = !marks.includes(key.dataset.mark ?? "");
}
