// @ts-check
// A still Plotly figure under a canvas for what moves.
/** @import { Figure, Frame, Pair, Scene, Theme, Untyped } from "./types" */
import { dressed, PLOT_CONFIG, plotly } from "./plotting.js";
import { paint } from "./shapes.js";

export class Stage {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    /** @type {Untyped} */
    this.plot = box.appendChild(document.createElement("div"));
    this.canvas = box.appendChild(document.createElement("canvas"));
    this.shown = "";
    this.ranges = "";
    /** @type {Scene} */
    this.scene = { clip: null, shapes: [] };
  }

  /** Plotly is slow, so it is called only for a change.
   * @param {Figure} figure @param {Theme} theme @param {object} config */
  show(figure, theme, config) {
    const { data, layout } = dressed(figure, theme, this.box);
    const hasRanks = Boolean(layout.yaxis.ticktext);
    const left = layout.yaxis.visible === false ? 8 : 64;
    layout.margin = { l: left * theme.scale, r: 10 * theme.scale, t: 6 * theme.scale, b: 42 * theme.scale };
    layout.showlegend = false;
    layout.xaxis.automargin = false;
    layout.xaxis.title.standoff = 2;
    layout.yaxis.ticklabelstandoff = 6;
    layout.yaxis.automargin = hasRanks || Math.max(...layout.yaxis.range.map(Math.abs)) >= 1000 || spanOf(layout.yaxis) < 0.1;
    const signature = JSON.stringify([data, layout, config]);
    if (signature === this.shown) return;
    this.shown = signature;
    // A zoom outlasts a change of size, theme or run, as long as the figure's own ranges stay.
    const ranges = String([layout.xaxis.range, layout.yaxis.range]);
    if (ranges === this.ranges) [layout.xaxis.range, layout.yaxis.range] = [this.frame.across, this.frame.up];
    this.ranges = ranges;
    plotly().react(this.plot, data, layout, { ...PLOT_CONFIG, doubleClick: false, ...config });
  }

  /** Read from Plotly's private layout, which also follows a pan while it is going on. @returns {Frame} */
  get frame() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [across, up] = [xaxis, yaxis].map((axis) => /** @type {Pair} */ ([...axis.range]));
    return { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length, across, up };
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixelOf(event) {
    const { left, top } = this.box.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Scene} scene @param {Theme} theme */
  draw(scene, theme) {
    const [width, height] = [this.plot.layout.width, this.plot.layout.height];
    const [pixelsAcross, pixelsUp] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== pixelsAcross || this.canvas.height !== pixelsUp) {
      Object.assign(this.canvas, { width: pixelsAcross, height: pixelsUp });
      Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    paint(pen, scene, theme);
    this.scene = scene;
  }
}

/** @param {{ range: Pair }} axis */
const spanOf = ({ range }) => range[1] - range[0];
