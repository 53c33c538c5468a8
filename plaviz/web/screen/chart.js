// @ts-check
// A still figure, with the same plotly.js, theme and type as the player.
/** @import { Figure, Host, Part } from "../types" */
import { element } from "../drawing/dom.js";
import { BASE_FONT_SIZE, PLOT_CONFIG, discard, plotly, themed, themeOf, whenLookChanges } from "../drawing/plotting.js";
import { equalAxesBox, isEqualIn } from "./equal_axes.js";
import { roundedWithin } from "./view.js";

const AXES = ["xaxis", "yaxis"];

/** Plotly keeps a zoom or a hidden trace to itself, where no link would have it. So a chart has neither, unless it
 * `zooms` as the view says. @param {Host} host @returns {Part} */
export function chartPart(host) {
  const [plot, equalAxes] = [element("div", { role: "img" }), equalAxesBox(host)];
  const root = element("div", { className: "plaviz-chart" }, plot, equalAxes.root);
  /** @type {{ figure: Figure, zooms: boolean, zoom: number[] | null, isEqual: boolean } | undefined} */
  let shown;
  let drawn = "";
  const draw = () => {
    if (!shown || !root.isConnected) return;
    const [{ data, layout }, { zooms, zoom }] = [themed(shown.figure, themeOf(root), root), shown];
    layout.legend = { ...layout.legend, itemclick: false, itemdoubleclick: false };
    if (!zooms) layout.dragmode = false;
    if (layout.meta) layout.yaxis.scaleanchor = shown.isEqual && "x";
    AXES.forEach((axis, k) => {
      if (zoom && 2 * k < zoom.length && !layout[axis].fixedrange) layout[axis].range = zoom.slice(2 * k, 2 * k + 2);
    });
    const signature = JSON.stringify([data, layout]);
    if (signature === drawn) return;
    // A finger's swipe should scroll the page, not zoom the chart.
    const config = { ...PLOT_CONFIG, doubleClick: false, staticPlot: matchMedia("(pointer: coarse)").matches };
    plotly().react(plot, data, layout, config);
    if (!drawn) listen(plot);
    drawn = signature;
  };
  const listen = (/** @type {import("../types").Untyped} */ graph) => {
    graph.on("plotly_relayout", () => {
      const ranges = AXES.filter((axis) => !graph.layout[axis].fixedrange).map((axis) => graph.layout[axis].range);
      host.changeView({
        zoom: ranges.flatMap(([low, high]) => [low, high].map((end) => roundedWithin(end, [low, high], 1000))),
      });
    });
    graph.on("plotly_doubleclick", () => shown?.zoom && host.changeView({ zoom: null }));
  };
  const stopWatching = whenLookChanges(root, draw);
  return {
    root,
    show({ description, height }) {
      plot.ariaLabel = description;
      root.style.setProperty("--height", `${height / BASE_FONT_SIZE}em`);
    },
    draw({ figure, zooms }, { view }) {
      const zoom = zooms ? view.zoom : null;
      const isUsual = figure.layout.meta?.hasEqualAxes;
      const isEqual = isEqualIn(isUsual, view);
      equalAxes.show(isUsual, view);
      if (figure === shown?.figure && zoom === shown?.zoom && isEqual === shown?.isEqual) return;
      shown = { figure, zooms, zoom, isEqual };
      draw();
    },
    remove() {
      stopWatching();
      if (drawn) discard(plot);
    },
  };
}
