// @ts-check
// Decodes what is sent: the examples, each model's history, and the clock that they share. Nothing here trains.
/** @import { Numbers, Packed, PackedExamples, PackedModel, Payload } from "./types" */

const CHECKPOINT_STATES = 64;

/** @param {Packed} packed @returns {Numbers} */
export function unpack({ kind, bytes }) {
  const text = atob(bytes);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  return new { f8: Float64Array, i2: Int16Array, i4: Int32Array }[kind](raw.buffer);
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
 * @param {Payload} payload @param {PackedModel} model */
export const keepsSecret = ({ isAsking }, { pace }) => Boolean(isAsking) && !pace;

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

  /** The one arithmetic, as in learn/arithmetic.py. @param {number} example @param {Numbers} weights one row */
  score(example, weights) {
    let total = 0;
    for (let j = 0, first = example * this.width; j < this.width; j++) total += this.features[first + j] * weights[j + 1];
    return total + weights[0];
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
  /** @param {PackedModel} model @param {Examples} examples @param {Payload} payload */
  constructor(model, examples, { classes, hasBias }) {
    this.model = model;
    this.examples = examples;
    this.hasBias = hasBias;
    this.times = unpack(model.times);
    this.updates = unpack(model.updates);
    this.causes = unpack(model.causes);
    this.errors = model.errors.map(unpack);
    this.losses = model.losses && unpack(model.losses);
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

  /** A row for two classes, and one per class for more. @param {number} state @returns {Numbers[]} */
  weights(state) {
    const [width, checkpoint] = [this.examples.width + 1, Math.floor(state / CHECKPOINT_STATES)];
    for (let known = this.checkpoints.length; this.multiples && known <= checkpoint; known++) {
      this.checkpoints.push(this.#advance(known - 1, known * CHECKPOINT_STATES));
    }
    const all = this.multiples ? this.#advance(checkpoint, state) : this.checkpoints[0].subarray(state * this.rowCount * width);
    return Array.from({ length: this.rowCount }, (_, k) => all.subarray(k * width, (k + 1) * width));
  }

  /** @param {number} checkpoint @param {number} last */
  #advance(checkpoint, last) {
    const [weights, { features, width }] = [this.checkpoints[checkpoint].slice(), this.examples];
    for (let state = checkpoint * CHECKPOINT_STATES + 1; state <= last; state++) {
      for (let k = 0; k < this.rowCount; k++) {
        const [multiple, bias] = [/** @type {Numbers} */ (this.multiples)[(state - 1) * this.rowCount + k], k * (width + 1)];
        if (this.hasBias) weights[bias] += multiple;
        for (let j = 0; multiple && j < width; j++) weights[bias + 1 + j] += multiple * features[this.causes[state] * width + j];
      }
    }
    return weights;
  }
}

/** A stop is a time at which some model changes. Its position is the models' update, if they share one. */
export class Replay {
  /** @param {Payload} payload */
  constructor(payload) {
    this.id = payload.id;
    this.examples = new Examples(payload.examples);
    this.histories = payload.models.map((model) => new History(model, this.examples, payload));
    this.times = Float64Array.from(new Set(this.histories.flatMap(({ times }) => [...times]))).sort();
    this.last = this.times.length - 1;
    const updateAt = (/** @type {number} */ time) => Math.max(...this.histories.map((each) => each.updates[each.stateAt(time)]));
    this.positions = this.times.map((time, stop) => (payload.hasTwoPaces ? stop : updateAt(time)));
    this.swapping = this.histories.find(({ model }) => model.shows.includes("swaps"));
    this.swaps = Array.from(this.swapping?.times ?? [], (time) => lastAtMost(this.times, time));
  }

  /** Each model's state. @param {number} stop */
  states(stop) {
    return this.histories.map((history) => history.stateAt(this.times[stop]));
  }
}
