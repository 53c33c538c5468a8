// @ts-check
// What the explainers share: their axes, the shading by errors, and the path of the weights.
/** @import { Figure, Frame, LegendEntry, Pair, Shape, Subject, Theme, Untyped } from "../types" */
/** @import { Examples, History } from "../player/replay.js" */
import { countOf, whole } from "../drawing/numbers.js";
import { circle, marker, markers, polyline, square, toPixels } from "../drawing/shapes.js";
import { strokeKey } from "../player/legend.js";
import { keepsSecret } from "../player/replay.js";

const SOLUTION_COLOUR = "#f2c200";
const MAX_BANDS = 6;
const DARKEST_BAND = 0.75;
const MAX_VISITS = 3_000;
const MAX_JOINED = 60;
const RECENT_STEPS = 8;

/** @param {Figure} frame @param {[string, Pair, Untyped?]} across a title, a range, and more for Plotly
 * @param {[string, Pair, Untyped?]} up
 * @returns {Figure} */
export function figureWith({ layout }, across, up) {
  const titled = (/** @type {Untyped} */ axis, /** @type {typeof up} */ [text, range, more]) => ({
    ...axis,
    title: { ...axis.title, text },
    range,
    nticks: 6,
    tickangle: 0,
    ...more,
  });
  return { data: [], layout: { ...layout, xaxis: titled(layout.xaxis, across), yaxis: titled(layout.yaxis, up) } };
}

/** @param {number[]} values @param {number} share of their spread, on either side @returns {Pair} */
export function rangeOf(values, share) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const room = share * (high - low) || Math.abs(high) / 10 || 1;
  return [low - room, high + room];
}

/** The drawn ones. @param {Examples} examples */
export const examplesIn = (examples, isTest = false) =>
  Array.from({ length: examples.packed.drawn }, (_, k) => k).filter((k) => Boolean(examples.inTest[k]) === isTest);

/** @param {History} history @param {number[]} among @param {ArrayLike<number>} weights */
export const errorsOf = ({ examples, model }, among, weights) =>
  among.filter((k) => examples.judge(k, [Float64Array.from(weights)], model.tieClass).isWrong).length;

/** As they are shown, with the bias first. @param {History} history @param {number} state */
export const trueWeights = (history, state) =>
  Array.from(history.weights(state)[0], (weight) => weight * history.model.unit);

/** Nobody can point at paper. @param {Subject["payload"]} payload @param {string} text */
export const hint = ({ place }, text) => (place === "paper" ? "" : text);

/** @param {Subject} subject @param {number[]} among @param {number[] | null} pointed */
export const pointedReading = ({ history, payload }, among, pointed) =>
  pointed
    ? `The red boundary misclassifies ${whole(errorsOf(history, among, pointed))}.`
    : hint(payload, "Point at a place to see its boundary.");

/** Counts of errors in bands. They are narrow near the fewest, which is where it matters. */
export class ErrorBands {
  /** @param {number} least @param {number} most */
  constructor(least, most) {
    const isFew = most - least < MAX_BANDS;
    const tops = Array.from({ length: MAX_BANDS }, (_, k) =>
      Math.min(most, least + (isFew || !k ? k : Math.max(k, Math.round((most - least) ** (k / (MAX_BANDS - 1)))))),
    );
    this.least = least;
    this.tops = [...new Set(tops)];
  }

  /** @param {number} errors */
  of(errors) {
    return this.tops.findIndex((top, band) => errors <= top || band === this.tops.length - 1);
  }

  /** @param {number} band @param {Theme} theme @returns {Shape} */
  look(band, { ink }) {
    const lightest = this.least ? 0 : 0.22; // in grey, the solutions' yellow must stay the lightest
    return this.tops[band]
      ? { fill: ink, opacity: lightest + ((DARKEST_BAND - lightest) * band) / Math.max(1, this.tops.length - 1) }
      : { fill: SOLUTION_COLOUR, opacity: 0.6 };
  }

  /** @param {Theme} theme @returns {LegendEntry[]} */
  keys(theme) {
    return this.tops.map((top, band) => {
      const from = band ? this.tops[band - 1] + 1 : this.least;
      const label = band ? `${from < top ? `${whole(from)}–` : ""}${whole(top)}` : countOf(top, "error");
      return {
        label,
        shapes: [
          { path: square(12, 12, 10), ...this.look(band, theme) },
          { path: square(12, 12, 10), stroke: theme.ink, width: 0.6 },
        ],
      };
    });
  }
}

/** Where one model's weights have been, in some plane. */
export class Path {
  /** `placeOf` gives nothing for weights that have no place. @param {History} history
   * @param {(weights: number[]) => Pair | null} placeOf */
  constructor(history, placeOf) {
    this.history = history;
    this.placeAt = (/** @type {number} */ state) => placeOf(trueWeights(history, state));
    this.stride = Math.ceil(history.times.length / MAX_VISITS);
    this.visits = Array.from({ length: Math.ceil(history.times.length / this.stride) }, (_, k) =>
      this.placeAt(k * this.stride),
    );
    this.isSwapping = history.model.shows.includes("swaps");
    // Hundreds of the perceptron's jumps would be a tangle, so only its last few are joined.
    this.isJoined =
      this.stride === 1 && (history.times.length <= MAX_JOINED || !history.model.shows.includes("causes"));
  }

  get places() {
    return [...this.visits, this.placeAt(this.history.times.length - 1)].filter((place) => place !== null);
  }

  get isThinned() {
    return (
      this.stride > 1 ||
      (!this.isSwapping && this.history.updates[this.history.updates.length - 1] >= this.history.times.length)
    );
  }

  /** Up to this state. @param {Frame} frame @param {Theme} theme @param {number} state
   * @param {number} longestStep across @returns {Shape[]} */
  shapes(frame, { scale, paper, ink }, state, longestStep = Number.POSITIVE_INFINITY) {
    const [{ colour }, pixelOf] = [this.history.model, (/** @type {Pair} */ place) => toPixels(frame, ...place)];
    const visited = this.visits
      .slice(0, Math.floor(state / this.stride) + 1)
      .flatMap((place) => (place ? [pixelOf(place)] : []));
    const now = this.placeAt(state);
    if (this.isSwapping) {
      const kept = visited.map((pixel, k) => marker("diamond", ...pixel, (k === visited.length - 1 ? 9 : 5.5) * scale));
      return [{ path: kept.join(""), fill: colour, stroke: paper, width: 1.2 * scale }];
    }
    const joined = this.isJoined
      ? this.visits.slice(0, state + 1)
      : Array.from({ length: Math.min(state, RECENT_STEPS) + 1 }, (_, k) => this.placeAt(state - k));
    const steps = joined.slice(1).map((to, k) => {
      const from = joined[k];
      return from && to && Math.abs(to[0] - from[0]) < longestStep ? polyline([pixelOf(from), pixelOf(to)]) : "";
    });
    const isCrowded = this.visits.length > MAX_JOINED;
    return [
      { ...markers("circle", visited, (isCrowded ? 2.2 : 3.5) * scale), fill: colour },
      { path: steps.join(""), stroke: paper, width: (isCrowded ? 2.6 : 3.8) * scale },
      { path: steps.join(""), stroke: colour, width: (isCrowded ? 1.4 : 2.2) * scale },
      { path: now ? circle(...pixelOf(now), 6.5 * scale) : "", fill: colour, stroke: ink, width: 1.8 * scale },
    ];
  }

  /** @returns {LegendEntry} */
  get key() {
    const { title, colour, stepAxis } = this.history.model;
    if (this.isSwapping)
      return { label: `${title}'s swaps`, shapes: [{ path: marker("diamond", 12, 12, 7), fill: colour }] };
    return {
      label: title,
      shapes: [
        ...(stepAxis ? strokeKey("", colour, { width: 2 }).shapes : []),
        { path: circle(12, 12, 5.5), fill: colour },
      ],
    };
  }
}

/** Of all the models that the view can show, but for solvers while the class is asked.
 * @param {Subject} subject @param {(weights: number[]) => Pair | null} placeOf */
export function pathsOf({ payload, replay, spec }, placeOf) {
  const shown = [...replay.histories.entries()].filter(
    ([, { model }]) => spec.models.includes(model.name) && !keepsSecret(payload, model),
  );
  const paths = shown.map(([model, history]) => ({ model, path: new Path(history, placeOf) }));
  // A few swaps must stand out from a crowd of updates, but not hide a short walk.
  return paths.every(({ path }) => path.isJoined)
    ? paths.toSorted((a, b) => Number(b.path.isSwapping) - Number(a.path.isSwapping))
    : paths;
}

export const THINNED_PATH = "A long path is drawn at evenly spaced updates.";
