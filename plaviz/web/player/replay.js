// @ts-check
// Decodes what is sent: the examples, each model's history, and the clock that they share. Nothing here trains.
/** @import { Expansion, Kernel, Numbers, Packed, PackedExamples, PackedModel, Payload, PanelData, Scoring } from "../types" */
import { expanded } from "../drawing/features.js";
import { kernelValue } from "../drawing/kernel.js";

const CHECKPOINT_STATES = 64;

/** @param {Packed} packed @returns {Numbers} */
export function unpack({ kind, bytes }) {
  const text = atob(bytes);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  return new { f8: Float64Array, i1: Int8Array, i2: Int16Array, i4: Int32Array }[kind](raw.buffer);
}

/** The last index whose value is at most `value`, or 0. @param {ArrayLike<number>} sorted @param {number} value */
export function lastAtMost(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A solver's answer stands from the start, so while the class is asked it has to be hidden.
 * @param {PanelData} payload @param {PackedModel} model */
export const keepsSecret = ({ hidesAnswers }, { stepAxis }) => Boolean(hidesAnswers) && !stepAxis;

/** @param {PackedModel} model */
export const ownWindow = ({ across }) => ({ across });

/** A cut-off is a change of the bias. @param {Numbers[]} rows of two classes, unless the cut-off is 0
 * @param {number} cutOff */
export const withCutOff = (rows, cutOff) =>
  cutOff ? [Float64Array.from(rows[0], (weight, j) => (j ? weight : weight - cutOff))] : rows;

export class Examples {
  /** @param {PackedExamples} packed */
  constructor(packed) {
    this.packed = packed;
    this.classes = unpack(packed.classes);
    this.inTest = unpack(packed.inTest);
    this.numbers = unpack(packed.numbers);
    this.across = unpack(packed.across);
    this.up = unpack(packed.up);
    const [inputs, { monomials }] = [unpack(packed.inputs), packed];
    const count = inputs.length / this.classes.length;
    this.width = monomials?.length ?? count;
    this.features = !monomials
      ? inputs
      : Float64Array.from({ length: this.classes.length * this.width }, (_, cell) => {
          const first = Math.floor(cell / this.width) * count;
          return monomials[cell % this.width].reduceRight((product, j) => product * inputs[first + j], 1);
        });
  }

  /** @param {number} example */
  of(example) {
    return this.features.subarray(example * this.width, (example + 1) * this.width);
  }

  /** The same examples as a kernel model sees them: each by its K with those that the model remembers.
   * @param {Kernel} kernel @param {ArrayLike<number>[]} centres @returns {Examples} */
  throughKernel(kernel, centres) {
    const features = new Float64Array(this.classes.length * centres.length);
    for (let example = 0; example < this.classes.length; example++) {
      const x = this.of(example);
      for (let j = 0; j < centres.length; j++)
        features[example * centres.length + j] = kernelValue(kernel, centres[j], x);
    }
    return this.withFeatures(features, centres.length);
  }

  /** @param {Expansion} expansion @returns {Examples} */
  throughExpansion(expansion) {
    const width = this.width + expansion.pairs.length + expansion.indicators.length;
    const features = new Float64Array(this.classes.length * width);
    for (let example = 0; example < this.classes.length; example++)
      features.set(expanded(expansion, this.of(example)), example * width);
    return this.withFeatures(features, width);
  }

  /** @param {Numbers} features row by row @param {number} width @returns {Examples} */
  withFeatures(features, width) {
    return Object.assign(Object.create(this), { features, width });
  }

  /** Adds in the same order as learn/arithmetic.py. @param {number} example @param {Numbers} weights one row */
  score(example, weights) {
    let total = 0;
    for (let j = 0, first = example * this.width; j < this.width; j++)
      total += this.features[first + j] * weights[j + 1];
    return total + weights[0];
  }

  /** Of many classes: whether any one's own score has the wrong sign. @param {number} example
   * @param {Numbers[]} rows */
  hasWrongSign(example, rows) {
    return rows.some((row, k) => (k === this.classes[example] ? 1 : -1) * this.score(example, row) <= 0);
  }

  /** `lead` is the score; of many classes, how far the example's own is ahead of the best other, its `rival`.
   * @param {number} example @param {Numbers[]} rows @param {number} tieClass */
  judge(example, rows, tieClass) {
    const actual = this.classes[example];
    if (rows.length === 1) {
      const [lead, label] = [this.score(example, rows[0]), 2 * actual - 1];
      return { lead, rival: 1 - actual, isWrong: lead === 0 ? label !== tieClass : label * lead < 0 };
    }
    let rival = -1;
    let best = 0;
    for (let k = 0; k < rows.length; k++) {
      if (k === actual) continue;
      const score = this.score(example, rows[k]);
      if (rival < 0 || score > best) [rival, best] = [k, score];
    }
    const lead = this.score(example, rows[actual]) - best;
    return { lead, rival, isWrong: lead < 0 || (lead === 0 && rival < actual) };
  }
}

export class History {
  /** @param {PackedModel} model @param {Examples} examples @param {PanelData} payload */
  constructor(model, examples, { classes, hasBias, projection }) {
    this.model = model;
    /** A kernel model has a weight for each of these examples. */
    this.remembered = model.kernel && [...unpack(model.kernel.remembered)];
    this.products = model.kernel?.products && unpack(model.kernel.products);
    const kernel = model.kernel && {
      ...model.kernel,
      centres: (this.remembered ?? []).map((example) => examples.of(example)),
    };
    this.examples = kernel ? examples.throughKernel(kernel, kernel.centres) : examples;
    if (model.expansion) this.examples = examples.throughExpansion(model.expansion);
    /** @type {Scoring} */
    this.scoring = { ...projection.scoring, kernel, expansion: model.expansion };
    this.hasBias = hasBias;
    this.times = unpack(model.times);
    this.updates = unpack(model.updates);
    this.causes = unpack(model.causes);
    this.errors = model.errors.map(unpack);
    /** The training errors as the pocket counts them. */
    this.countedErrors = model.weightedErrors ? unpack(model.weightedErrors) : this.errors[0];
    this.losses = model.losses && unpack(model.losses);
    this.isSupportVector = model.isSupportVector && unpack(model.isSupportVector);
    this.multiples = model.multiples && unpack(model.multiples);
    this.rowCount = classes.length > 2 ? classes.length : 1;
    this.checkpoints = [unpack(model.weights)];
  }

  /** @param {number} time */
  stateAt(time) {
    return lastAtMost(this.times, time);
  }

  /** Whether the state before this one is known too. @param {number} state */
  followsDirectly(state) {
    return state > 0 && this.updates[state] === this.updates[state - 1] + 1;
  }

  /** The length of w, or of its difference from another row's.
   * @param {number} state @param {Numbers[]} rows @param {number} k @param {number} [other] */
  lengthOf(state, rows, k, other) {
    const { products, rowCount } = this;
    if (!products)
      return Math.sqrt(
        Array.from(rows[k]).reduce(
          (sum, weight, j) => (j ? sum + (weight - (other === undefined ? 0 : rows[other][j])) ** 2 : 0),
          0,
        ),
      );
    const product = (/** @type {number} */ a, /** @type {number} */ b) =>
      products[(state * rowCount + a) * rowCount + b];
    return Math.sqrt(
      Math.max(0, product(k, k) + (other === undefined ? 0 : product(other, other) - 2 * product(k, other))),
    );
  }

  /** What a panel shows of this state. @param {number} state */
  moment(state) {
    const cause = this.causes[state];
    return { state, cause, before: cause >= 0 && this.followsDirectly(state) ? state - 1 : -1 };
  }

  /** A row for two classes, and one per class for more. @param {number} state @returns {Numbers[]} */
  weights(state) {
    const [width, checkpoint] = [this.examples.width + 1, Math.floor(state / CHECKPOINT_STATES)];
    for (let known = this.checkpoints.length; this.multiples && known <= checkpoint; known++) {
      this.checkpoints.push(this.#advance(known - 1, known * CHECKPOINT_STATES));
    }
    const all = this.multiples
      ? this.#advance(checkpoint, state)
      : this.checkpoints[0].subarray(state * this.rowCount * width);
    return Array.from({ length: this.rowCount }, (_, k) => all.subarray(k * width, (k + 1) * width));
  }

  /** @param {number} checkpoint @param {number} last */
  #advance(checkpoint, last) {
    const [weights, { features, width }] = [this.checkpoints[checkpoint].slice(), this.examples];
    for (let state = checkpoint * CHECKPOINT_STATES + 1; state <= last; state++) {
      for (let k = 0; k < this.rowCount; k++) {
        const [multiple, bias] = [
          /** @type {Numbers} */ (this.multiples)[(state - 1) * this.rowCount + k],
          k * (width + 1),
        ];
        if (this.hasBias) weights[bias] += multiple;
        if (this.remembered && multiple) weights[bias + 1 + this.remembered.indexOf(this.causes[state])] += multiple;
        for (let j = 0; !this.remembered && multiple && j < width; j++)
          weights[bias + 1 + j] += multiple * features[this.causes[state] * width + j];
      }
    }
    return weights;
  }
}

/** A stop is a time at which some model changes. Its position is the models' update, if they share one. */
export class Replay {
  /** @param {Payload} payload */
  constructor(payload) {
    this.examples = new Examples(payload.examples);
    this.histories = payload.models.map((model) => new History(model, this.examples, payload));
    this.times = Float64Array.from(new Set(this.histories.flatMap(({ times }) => [...times]))).sort();
    this.last = this.times.length - 1;
    const updateAt = (/** @type {number} */ time) =>
      Math.max(...this.histories.map((each) => each.updates[each.stateAt(time)]));
    this.positions = this.times.map((time, stop) => (payload.updateApart ? stop : updateAt(time)));
    this.swapping = this.histories.find(({ model }) => model.shows.includes("swaps"));
    this.swaps = Array.from(this.swapping?.times ?? [], (time) => lastAtMost(this.times, time));
  }

  /** Each model's state. @param {number} stop */
  states(stop) {
    return this.histories.map((history) => history.stateAt(this.times[stop]));
  }
}
