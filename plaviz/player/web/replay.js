// @ts-check
// The run's numbers at any frame. A frame is one update, or one of those kept of a thinned run.
/** @import { Numbers, Packed, PackedRows, Payload } from "./types" */

const CHECKPOINT_FRAMES = 64;

/** @param {Packed} packed @returns {Numbers} */
function unpack({ kind, bytes }) {
  const text = atob(bytes);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  return new { f8: Float64Array, i2: Int16Array, i4: Int32Array }[kind](raw.buffer);
}

/** The last index whose value is at most `value`. @param {ArrayLike<number>} sorted @param {number} value */
export function lastAtMost(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Rows {
  /** @param {PackedRows} packed @param {number} width */
  constructor(packed, width) {
    this.packed = packed;
    this.width = width;
    this.features = unpack(packed.features);
    this.labels = unpack(packed.labels);
    this.inTest = unpack(packed.inTest);
    this.numbers = unpack(packed.numbers);
    this.across = unpack(packed.across);
    this.up = unpack(packed.up);
    this.count = this.labels.length;
  }

  /** @param {number} row */
  of(row) {
    return this.features.subarray(row * this.width, (row + 1) * this.width);
  }

  /** The one arithmetic, as in learn/arithmetic.py. @param {number} row @param {Numbers} weights */
  score(row, weights) {
    let total = 0;
    for (let j = 0; j < this.width; j++) total += this.features[row * this.width + j] * weights[j + 1];
    return total + weights[0];
  }
}

export class Replay {
  /** @param {Payload} payload */
  constructor({ run, rows }) {
    this.run = run;
    this.start = unpack(run.start);
    this.rows = new Rows(rows, this.start.length - 1);
    this.epochs = unpack(run.epochs);
    this.errors = [unpack(run.trainErrors), unpack(run.testErrors)];
    this.last = this.epochs.length - 1;
    this.updates = run.updates ? unpack(run.updates) : Int32Array.from(this.epochs, (_, frame) => frame);
    this.causes = run.causes && unpack(run.causes);
    this.thinned = run.thinned && {
      after: unpack(run.thinned.after),
      before: unpack(run.thinned.before),
      causes: new Rows(run.thinned.causes, this.rows.width),
    };
    this.checkpoints = [this.start];
  }

  /** The frame whose weights are in the pocket. @param {number} frame */
  held(frame) {
    return this.run.swaps[lastAtMost(this.run.swaps, frame)];
  }

  /** The row that caused this frame's update. @param {number} frame */
  cause(frame) {
    if (frame === 0) return null;
    if (this.thinned) return { rows: this.thinned.causes, row: frame - 1 };
    return { rows: this.rows, row: /** @type {Numbers} */ (this.causes)[frame - 1] };
  }

  /** @param {number} frame @returns {Numbers} */
  weightsAfter(frame) {
    if (this.thinned) return this.#stored(this.thinned.after, frame);
    const checkpoint = Math.floor(frame / CHECKPOINT_FRAMES);
    for (let known = this.checkpoints.length; known <= checkpoint; known++) {
      this.checkpoints.push(this.#advance(known - 1, known * CHECKPOINT_FRAMES));
    }
    return this.#advance(checkpoint, frame);
  }

  /** @param {number} frame */
  weightsBefore(frame) {
    return this.thinned ? this.#stored(this.thinned.before, frame) : this.weightsAfter(frame - 1);
  }

  /** @param {number} score @param {number} label */
  isWrong(score, label) {
    return score === 0 ? label !== this.run.rule.tieClass : label * score < 0;
  }

  /** @param {Numbers} all @param {number} frame */
  #stored(all, frame) {
    return all.subarray(frame * this.start.length, (frame + 1) * this.start.length);
  }

  /** The update rule, from a checkpoint on. @param {number} checkpoint @param {number} frame */
  #advance(checkpoint, frame) {
    const weights = this.checkpoints[checkpoint].slice();
    const { features, labels, width } = this.rows;
    for (const row of /** @type {Numbers} */ (this.causes).subarray(checkpoint * CHECKPOINT_FRAMES, frame)) {
      const move = this.run.rule.step * labels[row];
      for (let j = 0; j < width; j++) weights[j + 1] += move * features[row * width + j];
      if (this.run.rule.bias) weights[0] += move;
    }
    return weights;
  }
}
