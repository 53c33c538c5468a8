// @ts-check
// A still figure, with the same plotly.js, theme and type as the player.
/** @import { Figure, Part } from "../types" */
import { element } from "../drawing/dom.js";
import { BASE_FONT_SIZE, PLOT_CONFIG, discard, plotly, themed, themeOf, whenLookChanges } from "../drawing/plotting.js";

/** @returns {Part} */
export function chartPart() {
  const plot = element("div");
  const root = element("div", { className: "plaviz-chart", role: "img" }, plot);
  /** @type {Figure | undefined} */
  let shown;
  let drawn = "";
  const draw = () => {
    if (!shown || !root.isConnected) return;
    const { data, layout } = themed(shown, themeOf(root), root);
    const signature = JSON.stringify([data, layout]);
    // A finger's swipe should scroll the page, not zoom the chart.
    if (signature !== drawn)
      plotly().react(plot, data, layout, { ...PLOT_CONFIG, staticPlot: matchMedia("(pointer: coarse)").matches });
    drawn = signature;
  };
  const stopWatching = whenLookChanges(root, draw);
  return {
    root,
    show({ description, height }) {
      root.ariaLabel = description;
      root.style.setProperty("--height", `${height / BASE_FONT_SIZE}em`);
    },
    draw({ figure }) {
      if (figure === shown) return;
      shown = figure;
      draw();
    },
    remove() {
      stopWatching();
      if (drawn) discard(plot);
    },
  };
}
