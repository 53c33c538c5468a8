// @ts-check
// The numbers of one moment, put into the sentences that Python sent.
/** @import { Numbers, Payload } from "./types" */
/** @import { History, Replay } from "./replay.js" */
import { keepsSecret } from "./replay.js";

const MAX_WRITTEN_FEATURES = 3;
const DIGITS = 4;

export const whole = new Intl.NumberFormat("en").format;

/** @param {number} value */
const figures = (value) => String(Number(value.toPrecision(DIGITS))).replace("-", "−");

/** @param {number} value */
const isRounded = (value) => Math.abs(Number(value.toPrecision(DIGITS)) - value) > 1e-12 * Math.abs(value);

/** @param {number} errors @param {number} size */
export const errorRate = (errors, size) => `${whole(errors)} (${((100 * errors) / size).toFixed(1)}%)`;

/** @param {string} template @param {Record<string, string | number>} values */
const fill = (template, values) =>
  template.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? whole(values[name]) : values[name]));

/** What happened at this stop, and its arithmetic. @param {Payload} payload @param {Replay} replay @param {number} stop */
export function describeStop(payload, replay, stop) {
  const [{ words, classes, sizes }, states] = [payload, replay.states(stop)];
  // Of the models that changed, the one with the most to tell.
  const rank = (/** @type {History} */ { model }) => (model.pace ? ["swaps", "", "loss", "causes"].indexOf(model.shows[0] ?? "") : -2);
  const changed = replay.histories.filter((each, k) => each.times[states[k]] === replay.times[stop]);
  const history = changed.toSorted((a, b) => rank(b) - rank(a))[0];
  const [{ model, examples }, state] = [history, history.stateAt(replay.times[stop])];
  const [cause, epoch] = [history.causes[state], Math.ceil(replay.times[stop] / sizes[0])];
  const values = { model: model.title, update: history.updates[state], epoch, loss: figures(history.losses?.[state] ?? 0) };
  if (keepsSecret(payload, model)) return ["", ""];
  const sum = arithmetic(payload, history, state);
  if (cause < 0) return [fill(words[!model.pace ? "solved" : !state ? "start" : history.losses ? "step" : "held"], values), sum];

  const example = { ...values, example: examples.numbers[cause], actual: classes[examples.classes[cause]].name };
  if (!history.followsDirectly(state)) return [fill(words.thinned, example), sum];
  const { lead, rival, isWrong } = examples.judge(cause, history.weights(state - 1), model.tieClass);
  const hasWrongSign = history.weights(state - 1).some((row, k) => (k === examples.classes[cause] ? 1 : -1) * examples.score(cause, row) <= 0);
  const verdict = fill(words[classes.length === 2 ? "scored" : isWrong ? "outscored" : hasWrongSign ? "unsure" : "narrow"], {
    score: lead ? figures(lead * model.unit) : "0, a tie",
    rival: classes[rival].name,
  });
  return [`${fill(words.example, { ...example, verdict })} ${swapDecision(payload, replay, stop, history)}`, sum];
}

/** @param {Payload} payload @param {Replay} replay @param {number} stop @param {History} updated */
function swapDecision({ words }, replay, stop, updated) {
  const pocket = replay.swapping;
  if (!pocket || pocket.model.pace !== updated.model.pace) return "";
  const [state, errors] = [pocket.stateAt(replay.times[stop]), updated.errors[0][updated.stateAt(replay.times[stop])]];
  const [kept, before] = [pocket.errors[0][state], pocket.errors[0][state - 1]];
  return fill(words[pocket.times[state] === replay.times[stop] ? "swap" : errors < kept ? "unchecked" : "keep"], { errors, kept, before });
}

/** The weights; and if they are the last ones plus a multiple of an example, that sum.
 * @param {Payload} payload @param {History} history @param {number} state */
function arithmetic({ hasBias, view }, history, state) {
  const [{ examples, model }, [after, ...more]] = [history, history.weights(state)];
  if (more.length || examples.width > MAX_WRITTEN_FEATURES) return "";
  const shown = (/** @type {ArrayLike<number>} */ values, /** @type {number} */ unit) => Array.from(values, (value) => value * unit).slice(Number(!hasBias));
  const vector = (/** @type {number[]} */ values) => `(${values.map(figures).join(", ")})`;
  const [name, now] = [hasBias ? "(b, w)" : "w", shown(after, model.unit)];
  if (!history.multiples || !state) return `${name} ${now.some(isRounded) ? "≈" : "="} ${vector(now)}`;
  const [before, x] = [shown(history.weights(state - 1)[0], model.unit), shown([1, ...examples.of(history.causes[state])], 1)];
  const multiple = history.multiples[state - 1] * model.unit;
  const isScaled = view.scoring.slopes.some((slope, j) => slope !== 1 || view.scoring.offsets[j]);
  const equals = [...before, ...x, ...now, multiple].some(isRounded) ? "≈" : "=";
  return `${name} ← ${vector(before)} ${multiple < 0 ? "−" : "+"} ${figures(Math.abs(multiple))} × ${vector(x)} ${equals} ${vector(now)}${isScaled ? ", x scaled" : ""}`;
}

/** @param {Payload} payload @param {History} history @param {number} example @param {Numbers[]} weights @param {number} alsoHere */
export function describeExample({ classes }, { examples, model }, example, weights, alsoHere) {
  const { columns, texts, moreColumns } = examples.packed;
  const scores = weights.map((row) => examples.score(example, row) * model.unit);
  const best = scores.indexOf(Math.max(...scores));
  const isProbable = model.shows.includes("probability") && scores.length === 1;
  return [
    `Example ${examples.numbers[example]}, ${examples.inTest[example] ? "test" : "training"}: ${classes[examples.classes[example]].name}`,
    ...columns.map((column, j) => `${column}: ${texts[j][example]}`),
    moreColumns ? `and ${whole(moreColumns)} more columns` : "",
    scores.length > 1 ? `predicted: ${classes[best].name}, with score ${figures(scores[best])}` : `score: ${figures(scores[0])}`,
    isProbable ? `probability of ${classes[1].name}: ${(100 / (1 + Math.exp(-scores[0]))).toFixed(1)}%` : "",
    alsoHere ? `${whole(alsoHere)} more at this spot` : "",
  ].filter(Boolean);
}

/** @param {Payload} payload @param {Replay} replay @param {number} stop */
export function describeErrors({ sizes, countsUpdates }, replay, stop) {
  const [states, epoch] = [replay.states(stop), whole(Math.ceil(replay.times[stop] / sizes[0]))];
  const lines = replay.histories.map(({ model, errors, losses }, k) => {
    const more = (sizes[1] ? `, test ${whole(errors[1][states[k]])}` : "") + (losses ? `, loss ${figures(losses[states[k]])}` : "");
    return `${model.title}: ${whole(errors[0][states[k]])} misclassified${more}`;
  });
  return [countsUpdates ? `Update ${whole(replay.positions[stop])}, epoch ${epoch}` : `Epoch ${epoch}`, ...lines];
}
