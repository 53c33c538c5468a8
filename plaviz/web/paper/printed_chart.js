// @ts-check
// A still figure for print, where colours may all be grey.
/** @import { Figure, Untyped } from "../types" */

const LINE_MARKERS = ["circle", "diamond", "square", "triangle-up", "x", "star", "triangle-down", "cross"];
const BAR_PATTERNS = ["", "/", ".", "x", "\\", "-", "+", "|"];
const MARKERS_ON_A_LINE = 8;

/** Lines and bars that only their colour tells apart get a marker or a pattern as well.
 * @param {Figure} figure @param {boolean} hasLegend @returns {Figure} */
export function printedChart({ data, layout }, hasLegend) {
  const isKeyed = (/** @type {Untyped} */ trace) => trace.name && trace.showlegend !== false;
  const lines = data.filter((trace) => isKeyed(trace) && trace.mode === "lines" && trace.x.length > 2);
  const bars = data.filter((trace) => isKeyed(trace) && ["bar", "histogram"].includes(trace.type));
  const lineColours = [...new Set(lines.map(({ line }) => line.color))];
  const marked = data.map((trace) => {
    if (lineColours.length > 1 && lines.includes(trace)) {
      const symbol = LINE_MARKERS[lineColours.indexOf(trace.line.color) % LINE_MARKERS.length];
      const marker = { symbol, size: 10, color: trace.line.color, maxdisplayed: MARKERS_ON_A_LINE };
      return { ...trace, mode: "lines+markers", marker };
    }
    if (bars.length < 2 || !bars.includes(trace)) return trace;
    const pattern = { shape: BAR_PATTERNS[bars.indexOf(trace) % BAR_PATTERNS.length], solidity: 0.4 };
    return { ...trace, marker: { ...trace.marker, pattern } };
  });
  const annotations = layout.annotations?.filter((/** @type {Untyped} */ { name }) => name !== "hidden");
  return { data: marked, layout: { ...layout, annotations, ...(!hasLegend && { showlegend: false }) } };
}
