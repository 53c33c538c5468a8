// @ts-check
// Any other figure as a Streamlit component, with the same plotly.js, theme and type as the player.
/** @import { Component, Figure } from "./types" */
import { BASE_FONT_SIZE, decoded, themed, PLOT_CONFIG, plotly, themeOf, whenLookChanges, whenPlotlyIsLoaded } from "./plotting.js";

/** @type {WeakMap<HTMLElement, Figure>} */
const charts = new WeakMap();

/** @param {HTMLElement} box */
function drawChart(box) {
  const figure = charts.get(box);
  if (!figure || !box.isConnected) return plotly().purge(box.firstElementChild);
  const { data, layout } = themed(figure, themeOf(box), box);
  // A finger's swipe should scroll the page, not zoom the chart.
  plotly().react(box.firstElementChild, data, layout, { ...PLOT_CONFIG, staticPlot: matchMedia("(pointer: coarse)").matches });
}

/** @param {HTMLElement} box @param {Figure} figure */
export function drawFigure(box, figure) {
  const isNew = !charts.has(box);
  charts.set(box, figure);
  box.ariaLabel = figure.description;
  box.style.height = `${figure.layout.height / BASE_FONT_SIZE}em`;
  whenPlotlyIsLoaded().then(() => (isNew ? whenLookChanges(box, () => drawChart(box)) : drawChart(box)));
}

/** @param {Component} component */
export default function mountChart({ parentElement, data }) {
  drawFigure(/** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-chart")), decoded(data));
}
