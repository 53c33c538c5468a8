// @ts-check
// Plotly's axes under a canvas for what is drawn on them.
/** @import { Figure, Frame, Pair, Drawing, Theme, Untyped } from "../types" */
import { PLOT_CONFIG, plotly, themed } from "./plotting.js";
import { paint } from "./shapes.js";

export const LETTER_WIDTH = 0.52; // of the type's size, on average

// Equal units widen an axis, but only so far. Beyond that the plot gets narrower, down to this width for its height.
const MAX_WIDENING = 1.4;
const NARROWEST_SHAPE = 1.3;

/** What each stage's canvas shows, for a picture in vectors. @type {WeakMap<HTMLCanvasElement, Drawing[]>} */
export const drawingsOn = new WeakMap();

export class Stage {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    box.classList.add("plaviz-stage");
    /** @type {Untyped} */
    this.plot = box.appendChild(Object.assign(document.createElement("div"), { ariaHidden: "true" }));
    this.canvas = box.appendChild(Object.assign(document.createElement("canvas"), { role: "img" }));
    this.shown = "";
    /** The axes' titles, and the ranges that were last asked for. @type {{ titles: string, ranges: Pair[] } | null} */
    this.last = null;
    /** @type {Frame} */
    this.frame = { left: 0, top: 0, width: 1, height: 1, across: [0, 1], up: [0, 1] };
  }

  /** Plotly is slow, so it is called only for a change. Axes that are held keep their ranges for as long as they
   * keep their titles; those that may grow do so in a few large steps.
   * @param {Figure} figure @param {Theme} theme @param {{ across?: Pair, up?: Pair } | null} zoom */
  show(figure, theme, zoom, { hasLabels = true, hasEqualUnits = false, isHeld = false, mayGrow = false } = {}) {
    const { data, layout } = themed(figure, theme, this.box);
    let [across, up] = [zoom?.across ?? layout.xaxis.range, zoom?.up ?? layout.yaxis.range];
    const titles = `${layout.xaxis.title.text} ${layout.yaxis.title.text}`;
    if (isHeld && this.last?.titles === titles) {
      const wanted = [across, up];
      [across, up] = this.last.ranges.map((held, j) => (mayGrow ? grownToHold(held, wanted[j]) : held));
    }
    this.last = { titles, ranges: [across, up] };
    const margin = {
      l: (hasLabels ? labelRoom(figure.layout.yaxis, up) : 0) + 6,
      r: 8,
      t: 4,
      b: layout.xaxis.visible === false ? 4 : 40,
    };
    let [left, right, top, bottom] = [margin.l, margin.r, margin.t, margin.b].map((size) =>
      Math.round(size * theme.scale),
    );
    let [width, height] = [layout.width - left - right, layout.height - top - bottom];
    if (hasEqualUnits && width > 0 && height > 0) {
      const needed = Math.max(NARROWEST_SHAPE, (MAX_WIDENING * (across[1] - across[0])) / (up[1] - up[0])) * height;
      const spare = Math.max(0, Math.floor((width - needed) / 2));
      [left, right, width] = [left + spare, right + spare, width - 2 * spare];
      [across, up] = withEqualUnits(across, up, width, height);
    }
    layout.margin = { l: left, r: right, t: top, b: bottom, autoexpand: false };
    Object.assign(layout.xaxis, {
      range: [...across],
      automargin: false,
      title: { ...layout.xaxis.title, standoff: 2 },
    });
    Object.assign(
      layout.yaxis,
      { range: [...up], automargin: false, ticklabelstandoff: 4 },
      hasLabels ? {} : { title: null, showticklabels: false },
    );
    shrinkToFit(layout.xaxis.title, width + 2 * Math.min(left, right));
    shrinkToFit(layout.yaxis.title, height + 2 * top);
    if (layout.xaxis.tickformat === ",d" && across[1] - across[0] < 12)
      layout.xaxis.dtick = Math.ceil((across[1] - across[0]) / 8);
    this.frame = { left, top, width, height, across, up };
    const signature = JSON.stringify(layout);
    if (signature !== this.shown && this.isVisible)
      plotly().react(this.plot, data, layout, { ...PLOT_CONFIG, staticPlot: true });
    this.shown = this.isVisible ? signature : "";
  }

  get isVisible() {
    return this.frame.width > 0 && this.frame.height > 0;
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixelOf(event) {
    const { left, top } = this.box.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** `behind` is a picture that changes rarely. @param {Drawing} drawing @param {Theme} theme
   * @param {{ drawing: Drawing, canvas: HTMLCanvasElement }} [behind] */
  draw(drawing, theme, behind) {
    if (!this.isVisible) return;
    const pen = this.cleared(this.canvas);
    if (behind) pen.drawImage(behind.canvas, 0, 0, this.plot.layout.width, this.plot.layout.height);
    paint(pen, drawing, theme);
    drawingsOn.set(this.canvas, behind ? [behind.drawing, drawing] : [drawing]);
  }

  /** @param {HTMLCanvasElement} canvas */
  cleared(canvas) {
    const { width, height } = this.plot.layout;
    const [pixelsAcross, pixelsUp] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== pixelsAcross || canvas.height !== pixelsUp) {
      Object.assign(canvas, { width: pixelsAcross, height: pixelsUp });
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }
}

/** A title is centred on its plot, and a small plot would cut it. @param {Untyped} title @param {number} room */
function shrinkToFit(title, room) {
  if (title?.font)
    title.font = { ...title.font, size: Math.min(title.font.size, room / (LETTER_WIDTH * title.text.length)) };
}

/** @param {Pair} held @param {Pair} wanted @returns {Pair} */
function grownToHold([low, high], [from, to]) {
  const room = (to - from) / 2;
  return [from < low - room / 10 ? from : low, to > high ? to + room : high];
}

/** One of the ranges, widened around its middle. @param {Pair} across @param {Pair} up @param {number} width
 * @param {number} height */
function withEqualUnits(across, up, width, height) {
  const perPixel = Math.max((across[1] - across[0]) / width, (up[1] - up[0]) / height);
  const widened = (/** @type {Pair} */ [low, high], /** @type {number} */ pixels) => [
    (low + high - perPixel * pixels) / 2,
    (low + high + perPixel * pixels) / 2,
  ];
  return [widened(across, width), widened(up, height)];
}

/** The room for an upright axis's title and tick labels, in pixels. @param {Untyped} axis @param {Pair} range */
export function labelRoom(axis, [low, high] = axis.range) {
  if (axis.visible === false) return 0;
  const decimals = Math.max(0, Math.ceil(-Math.log10((high - low) / 5)));
  const digits = Math.min(7, Math.max(...[low, high].map((end) => end.toFixed(Math.min(decimals, 9)).length)));
  const longest = axis.ticktext ? Math.max(...axis.ticktext.map((/** @type {string} */ text) => text.length)) : digits;
  return 30 + 8 * Math.max(axis.type === "log" ? 5 : 3, longest + (axis.ticksuffix ? 1 : 0));
}
