// @ts-check
// A screen in a notebook's frame. Each frame stands alone, so only one with a chart carries plotly.js, and that packed.
import { element } from "../drawing/dom.js";
import { AXES_ONLY } from "./axes_only.js";
import { showCarriedScreen } from "./carried_screen.js";
import { unpackText } from "./unpacking.js";

const packedPlotly = document.getElementById("packed-plotly")?.textContent;
if (packedPlotly) document.head.append(element("script", { text: await unpackText(packedPlotly) }));
else Object.assign(window, { Plotly: AXES_ONLY });
showCarriedScreen();
