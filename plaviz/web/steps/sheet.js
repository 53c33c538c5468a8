// @ts-check
// A small run as a student would work it: every visit, also those that change nothing.
/** @import { PackedSheet } from "../types" */
import { Examples, History, unpack } from "../player/replay.js";

const ROUNDING = 1e-12;
const RESIDUE = 1e-14;
const MAX_TERMS = 5;

/** What rounding leaves of a sum that is 0 on paper is written as 0. @param {number[]} values */
function withoutResidue(values) {
  const least = RESIDUE * Math.max(...values.map(Math.abs));
  return values.map((value) => (Math.abs(value) < least ? 0 : value));
}

/** @typedef {ReturnType<Sheet["step"]>} Step */

export class Sheet {
  /** @param {PackedSheet} sent */
  constructor(sent) {
    this.sent = sent;
    this.plain = new Examples(sent.examples);
    this.histories = sent.models.map((model) => new History(model, this.plain, sent));
    this.worked = this.histories[0];
    /** As the worked model sees them. */
    this.examples = this.worked.examples;
    this.visited = unpack(sent.visited);
    this.length = this.visited.length;
    this.hasTwoClasses = sent.classes.length === 2;
    this.factors = sent.gradient && unpack(sent.gradient.factors);
    this.pocket = sent.pocket && {
      checks: unpack(sent.pocket.checks),
      states: unpack(sent.pocket.states),
      errors: this.histories[1].countedErrors,
    };
  }

  /** Each row of weights as it is written: with the bias first, unless none is learned. @param {number} state */
  weights(state) {
    return this.worked
      .weights(state)
      .map((row) => this.#written(withoutResidue(Array.from(row, (weight) => weight * this.worked.model.unit))));
  }

  /** @param {number} example */
  input(example) {
    return this.#written([1, ...this.examples.of(example)]);
  }

  /** @param {number[]} withBias */
  #written(withBias) {
    return this.sent.hasBias ? withBias : withBias.slice(1);
  }

  /** @param {number} number counted from 1 */
  step(number) {
    const { examples, worked, pocket } = this;
    const [example, earlier, state] = [this.visited[number - 1], worked.stateAt(number - 1), worked.stateAt(number)];
    const [rows, x] = [worked.weights(earlier), [...examples.of(example)]];
    const scores = rows.map((row) => examples.score(example, row));
    const size = x.reduce((sum, value, j) => sum + Math.abs(value * rows[0][j + 1]), Math.abs(rows[0][0]));
    return {
      number,
      epoch: Math.ceil(number / this.sent.sizes[0]),
      example,
      actual: examples.classes[example],
      y: 2 * examples.classes[example] - 1,
      x: [...this.plain.of(example)],
      earlier,
      state,
      scores: scores.map((score) => score * worked.model.unit),
      isWrong: examples.judge(example, rows, worked.model.tieClass).isWrong,
      hasWrongSign: examples.hasWrongSign(example, rows),
      isUpdate: state > earlier,
      isTieOnPaper: scores[0] !== 0 && Math.abs(scores[0]) < ROUNDING * size,
      pocket: pocket && {
        isChecked: Boolean(pocket.checks[number - 1]),
        found: worked.countedErrors[state],
        before: pocket.errors[pocket.states[number - 1]],
        after: pocket.errors[pocket.states[number]],
      },
    };
  }

  /** The products that the score adds up, before the bias. Of many remembered examples, the largest, and the
   * rest as one.
   * @param {Step} step @returns {{ name: string, input: number, weight: number }[]} */
  terms({ example, earlier }, row = 0) {
    const [{ remembered }, inputs, weights] = [this.worked, [...this.examples.of(example)], this.weights(earlier)[row]];
    const names = remembered?.map((each) => `K with example ${this.examples.numbers[each]}`) ?? this.sent.features;
    const terms = inputs.map((input, j) => ({
      name: names[j],
      input,
      weight: weights[j + weights.length - inputs.length],
    }));
    if (!remembered) return terms;
    const known = terms.filter(({ weight }) => weight);
    if (known.length <= MAX_TERMS) return known;
    const ranked = known.toSorted((a, b) => Math.abs(b.input * b.weight) - Math.abs(a.input * a.weight));
    const rest = ranked.splice(MAX_TERMS - 1);
    return [
      ...ranked,
      {
        name: `the other ${rest.length} together`,
        input: rest.reduce((sum, { input, weight }) => sum + input * weight, 0),
        weight: 1,
      },
    ];
  }

  /** A gradient learner adds factor × x over the visits since its last update. @param {Step} step */
  gradient({ number, example, earlier }) {
    const [factors, since] = [/** @type {Float64Array} */ (this.factors), this.worked.times[earlier]];
    const plus = (/** @type {number[]} */ sum, /** @type {number} */ k) =>
      withoutResidue(this.input(this.visited[k]).map((value, j) => sum[j] + factors[k] * value));
    let before = this.input(example).fill(0);
    for (let k = since; k < number - 1; k++) before = plus(before, k);
    return { factor: factors[number - 1], before, after: plus(before, number - 1), count: number - since };
  }

  /** @param {number} number @returns {number | undefined} */
  nextUpdate(number) {
    return this.worked.times.find((time) => time > number);
  }
}
