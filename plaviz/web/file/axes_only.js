// @ts-check
// A player asks Plotly for nothing but empty axes. In a notebook this draws them, and saves 5 MB for each player.
/** @import { Pair, Shape, Untyped } from "../types" */
import { figures } from "../drawing/numbers.js";
import { svgElement, toPixels, toSvg } from "../drawing/shapes.js";

/** @param {string} escaped as figures/style.py escapes it for Plotly */
const unescaped = (escaped) => new DOMParser().parseFromString(escaped, "text/html").documentElement.textContent ?? "";

/** Each tick's place and label. @param {Untyped} axis @param {number} most @returns {[number, string][]} */
export function ticksOf({ range: [low, high], tickvals, ticktext, ticksuffix = "", dtick, nticks, type }, most) {
  const rough = (high - low) / Math.max(2, Math.min(most, nticks ?? most));
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(
    dtick ?? power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10),
    type === "log" ? 1 : 0,
  );
  const first = Math.ceil(low / step);
  /** @type {number[]} */
  const places =
    tickvals ?? Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step + 0);
  const label = (/** @type {number} */ value) =>
    type === "log" || Math.abs(value) >= 1e9 || step < 1e-6
      ? figures(type === "log" ? 10 ** value : value)
      : value.toLocaleString("en", { maximumFractionDigits: 7 }).replace("-", "−");
  return places.flatMap((place, k) =>
    place >= low && place <= high ? [[place, ticktext?.[k] ?? label(place) + ticksuffix]] : [],
  );
}

/** @param {Untyped} layout */
function axesOf({ width, height, margin, font, xaxis, yaxis }) {
  const frame = {
    left: margin.l,
    top: margin.t,
    width: width - margin.l - margin.r,
    height: height - margin.t - margin.b,
    across: xaxis.range,
    up: yaxis.range,
  };
  const [bottom, { size }] = [frame.top + frame.height, font];
  /** @param {string} text @param {Pair} at @param {Shape} look @returns {Shape} */
  const lettered = (text, at, look = {}) => ({
    text: unescaped(text),
    at,
    size,
    align: "center",
    fill: font.color,
    ...look,
  });
  /** @type {Shape[]} */
  const shapes = [xaxis, yaxis].flatMap((axis, isUpright) => {
    if (axis.visible === false) return [];
    const ticks = ticksOf(axis, isUpright ? frame.height / (2.5 * size) : frame.width / (4.5 * size)).flatMap(
      ([place, label]) => {
        const [x, y] = toPixels(frame, place, place);
        const stroke =
          axis.zeroline && !place ? axis.zerolinecolor : axis.showgrid === false ? undefined : axis.gridcolor;
        const text = isUpright
          ? lettered(label, [frame.left - 6, y + 0.35 * size], { align: "right" })
          : lettered(label, [x, bottom + 1.15 * size]);
        return [
          { path: isUpright ? `M${frame.left} ${y}h${frame.width}` : `M${x} ${frame.top}V${bottom}`, stroke },
          ...(axis.showticklabels === false ? [] : [text]),
        ];
      },
    );
    return [
      ...ticks,
      { path: `M${frame.left} ${bottom}${isUpright ? `V${frame.top}` : `h${frame.width}`}`, stroke: axis.linecolor },
    ];
  });
  shapes.push(lettered(xaxis.title.text, [frame.left + frame.width / 2, height - 0.3 * size]));
  const upright =
    yaxis.title && yaxis.visible !== false
      ? [lettered(yaxis.title.text, [-frame.top - frame.height / 2, size], { size: yaxis.title.font.size })]
      : [];
  const turned = svgElement("g", { transform: "rotate(-90)" }, [toSvg({ clip: null, shapes: upright })]);
  return svgElement("svg", { width, height, "font-family": font.family }, [toSvg({ clip: null, shapes }), turned]);
}

/** Those of Plotly's functions that a stage calls. */
export const AXES_ONLY = {
  /** @param {Untyped} plot @param {unknown} _data @param {Untyped} layout */
  react(plot, _data, layout) {
    Object.assign(plot, { layout }).replaceChildren(axesOf(layout));
  },
  purge: (/** @type {HTMLElement} */ plot) => plot.replaceChildren(),
};
