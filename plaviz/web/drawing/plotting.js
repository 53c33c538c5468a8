// @ts-check
// Plotly: waiting for it, and giving a figure the page's theme.
/** @import { Figure, Theme, Untyped } from "../types" */

export const BASE_FONT_SIZE = 15;
const LENGTHS = ["size", "width", "xshift", "yshift"];
const globals = /** @type {Untyped} */ (globalThis);

export const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

/** @returns {Untyped} */
export const plotly = () => globals.Plotly;

/** Resolves once loader.js has done its work. @returns {Promise<unknown>} */
export const whenPlotlyIsLoaded = () =>
  plotly() ? Promise.resolve() : new Promise((resolve) => addEventListener("plaviz-plotly", resolve, { once: true }));

/** @param {HTMLElement} element @returns {Theme} */
export function themeOf(element) {
  const { color, backgroundColor, fontFamily, fontSize } = getComputedStyle(element);
  return { ink: color, paper: backgroundColor, font: fontFamily, scale: Number.parseFloat(fontSize) / BASE_FONT_SIZE };
}

/** Call back when the element's size or theme changes. Its CSS must give `color` a transition.
 * @param {HTMLElement} element @param {() => void} redraw @param {Element[]} watched */
export function whenLookChanges(element, redraw, watched = [element]) {
  const observer = new ResizeObserver(() => requestAnimationFrame(redraw));
  for (const each of watched) observer.observe(each);
  element.addEventListener("transitionend", redraw);
  const onResize = (/** @type {Event} */ { target }) => /** @type {Node} */ (target).contains(element) && redraw();
  document.addEventListener("plaviz-resize", onResize);
  return () => {
    observer.disconnect();
    document.removeEventListener("plaviz-resize", onResize);
  };
}

/** A copy for Plotly to own. The colours "ink" and "paper" become the theme's, and sizes follow its type.
 * @param {Figure} figure @param {Theme} theme @param {HTMLElement} box @returns {Figure} */
export function themed(figure, theme, box) {
  const { data, layout } = JSON.parse(JSON.stringify(figure), (key, value) => {
    if (key.endsWith("color") && (value === "ink" || value === "paper"))
      return value === "ink" ? theme.ink : theme.paper;
    return LENGTHS.includes(key) && typeof value === "number" ? value * theme.scale : value;
  });
  Object.assign(layout.font, { color: theme.ink, family: theme.font });
  return {
    ...figure,
    data,
    layout: { ...layout, width: Math.max(box.clientWidth, 10), height: Math.max(box.clientHeight, 10) },
  };
}

/** Plotly finishes a drawing in promises, which fail if the plot is purged before they have run.
 * @param {HTMLElement} plot */
export function discard(plot) {
  setTimeout(() => plotly().purge(plot));
}
