// @ts-check
// What the player says at one moment.
/** @import { Numbers, Payload } from "../types" */
/** @import { History, Replay } from "./replay.js" */
import { countOf, equals, figures, vector, whole } from "../drawing/numbers.js";
import { keepsSecret } from "./replay.js";

const MAX_WRITTEN_FEATURES = 3;

/** @param {number} errors @param {number} size */
export const errorRate = (errors, size) => `${whole(errors)} (${((100 * errors) / size).toFixed(1)}%)`;

/** What happened at this stop, and its arithmetic. @param {Payload} payload @param {Replay} replay
 * @param {number} stop */
export function describeStop(payload, replay, stop) {
  if (payload.models.every(({ stepAxis }) => !stepAxis)) return [payload.isAsking ? "" : describeSolvers(payload), ""];
  const states = replay.states(stop);
  // Of the models that changed, the one with the most to tell.
  const rank = (/** @type {History} */ { model }) =>
    model.stepAxis ? ["swaps", "", "loss", "causes"].indexOf(model.shows[0] ?? "") : -2;
  const changed = replay.histories.filter((each, k) => each.times[states[k]] === replay.times[stop]);
  const history = changed.toSorted((a, b) => rank(b) - rank(a))[0];
  const state = history.stateAt(replay.times[stop]);
  if (keepsSecret(payload, history.model)) return ["", ""];
  return [whatHappened(payload, replay, stop, history), updateSum(payload, history, state)];
}

/** @param {Payload} payload */
const describeSolvers = ({ models }) =>
  models.flatMap(({ title, facts }) => (facts.length ? [`${title}: ${facts.join(", ")}.`] : [])).join("\n");

/** @param {Payload} payload @param {Replay} replay @param {number} stop @param {History} history */
function whatHappened({ classes, sizes }, replay, stop, history) {
  const [{ model, examples, losses }, state] = [history, history.stateAt(replay.times[stop])];
  const [cause, update, epoch] = [
    history.causes[state],
    whole(history.updates[state]),
    whole(Math.ceil(replay.times[stop] / sizes[0])),
  ];
  if (!state) return `${model.title} is at its start weights.`;
  if (cause < 0)
    return losses
      ? `${model.title}, ${update === epoch ? "" : `update ${update}, `}epoch ${epoch}: the loss is ${figures(losses[state])}.`
      : `${model.title}, at update ${update}.`;

  const [number, actual] = [examples.numbers[cause], examples.classes[cause]];
  if (!history.followsDirectly(state))
    return `${model.title}, update ${update}, epoch ${epoch}: it was caused by example ${number}, which is “${classes[actual].name}”.`;
  const before = history.weights(state - 1);
  const { lead, rival, isWrong } = examples.judge(cause, before, model.tieClass);
  let fault = `a class's own score ${examples.hasWrongSign(cause, before) ? "had the wrong sign" : "was too near 0"}`;
  if (classes.length === 2) fault = `scored ${lead ? figures(lead * model.unit) : "0, a tie"}`;
  else if (isWrong) fault = `“${classes[rival].name}” scored as high or higher`;
  return `${model.title}, update ${update}, epoch ${epoch}: example ${number} is “${classes[actual].name}” but ${fault}. ${swapDecision(replay, stop, history)}`;
}

/** @param {Replay} replay @param {number} stop @param {History} updated */
function swapDecision(replay, stop, updated) {
  const pocket = replay.swapping;
  if (!pocket || pocket.model.stepAxis !== updated.model.stepAxis) return "";
  const [time, isWeighted] = [replay.times[stop], Boolean(pocket.model.weightedErrors)];
  const [state, errors] = [pocket.stateAt(time), updated.countedErrors[updated.stateAt(time)]];
  const [kept, count] = [pocket.countedErrors[state], isWeighted ? figures : whole];
  const now = isWeighted ? `Now ${count(errors)} weighted errors` : `Now ${count(errors)} misclassified`;
  if (pocket.times[state] === time)
    return `${now}, fewer than ${count(pocket.countedErrors[state - 1])}: the pocket swaps.`;
  return errors < kept ? `${now}, but the pocket doesn't check here.` : `${now}; the pocket keeps its ${count(kept)}.`;
}

/** The weights; and if they are the last ones plus a multiple of an example, that sum.
 * @param {Payload} payload @param {History} history @param {number} state */
function updateSum({ hasBias, projection }, history, state) {
  const [{ examples, model }, [after, ...more]] = [history, history.weights(state)];
  if (history.remembered) {
    const count = history.remembered.filter((_, j) => [after, ...more].some((row) => row[j + 1])).length;
    const alpha = Math.abs(after[1 + history.remembered.indexOf(history.causes[state])] * model.unit);
    return `${history.causes[state] < 0 || more.length ? "" : `Its α is now ${figures(alpha)}. `}The model remembers ${countOf(count, "example")}.`;
  }
  if (more.length || examples.width > MAX_WRITTEN_FEATURES) return "";
  const shown = (/** @type {ArrayLike<number>} */ values, /** @type {number} */ unit) =>
    Array.from(values, (value) => value * unit).slice(hasBias ? 0 : 1);
  const [name, now] = [hasBias ? "(b, w)" : "w", shown(after, model.unit)];
  if (!history.multiples || !state) return `${name} ${equals(...now)} ${vector(now)}`;
  const [before, x] = [
    shown(history.weights(state - 1)[0], model.unit),
    shown([1, ...examples.of(history.causes[state])], 1),
  ];
  const multiple = history.multiples[state - 1] * model.unit;
  const isScaled = projection.scoring.slopes.some((slope, j) => slope !== 1 || projection.scoring.offsets[j]);
  const change = `${multiple < 0 ? "−" : "+"} ${figures(Math.abs(multiple))} × ${vector(x)}`;
  return `${name} ← ${vector(before)} ${change} ${equals(...before, ...x, ...now, multiple)} ${vector(now)}${isScaled ? ", x scaled" : ""}`;
}

/** @param {Payload} payload @param {History} history @param {number} example @param {Numbers[]} weights
 * @param {number} alsoHere */
export function describeExample({ classes }, { examples, model }, example, weights, alsoHere) {
  const { columns, texts, moreColumns } = examples.packed;
  const scores = weights.map((row) => examples.score(example, row) * model.unit);
  const best = scores.indexOf(Math.max(...scores));
  const isProbable = model.shows.includes("probability") && scores.length === 1;
  return [
    `Example ${examples.numbers[example]}, ${examples.inTest[example] ? "test" : "training"}: ${classes[examples.classes[example]].name}`,
    ...columns.map((column, j) => `${column}: ${texts[j][example]}`),
    moreColumns ? `and ${whole(moreColumns)} more columns` : "",
    scores.length > 1
      ? `predicted: ${classes[best].name}, with score ${figures(scores[best])}`
      : `score: ${figures(scores[0])}`,
    isProbable ? `probability of ${classes[1].name}: ${(100 / (1 + Math.exp(-scores[0]))).toFixed(1)}%` : "",
    alsoHere ? `${whole(alsoHere)} more at this spot` : "",
  ].filter(Boolean);
}

/** @param {Payload} payload @param {Replay} replay @param {number} stop */
export function describeErrors({ sizes, countsUpdates }, replay, stop) {
  const [states, epoch] = [replay.states(stop), whole(Math.ceil(replay.times[stop] / sizes[0]))];
  const lines = replay.histories.map(({ model, errors, losses }, k) => {
    const more =
      (sizes[1] ? `, test ${whole(errors[1][states[k]])}` : "") +
      (losses ? `, loss ${figures(losses[states[k]])}` : "");
    return `${model.title}: ${whole(errors[0][states[k]])} misclassified${more}`;
  });
  return [countsUpdates ? `Update ${whole(replay.positions[stop])}, epoch ${epoch}` : `Epoch ${epoch}`, ...lines];
}
