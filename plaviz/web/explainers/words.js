// @ts-check
// The words that count most for each class, and the text that caused the update.
/** @import { Cell, Explainer, Subject } from "../types" */
import { figures } from "../drawing/numbers.js";

const LISTED_WORDS = 10;
const MAX_LISTED_CLASSES = 4;
const LONGEST_TEXT = 160;

/** @param {Subject} subject @returns {Explainer} */
export function countingWords({ payload, spec, history }) {
  const { columns, texts } = history.examples.packed;
  const [places, messages] = [[...spec.words.keys()].filter((j) => spec.words[j]), texts[columns.indexOf(spec.column)]];
  const classes = payload.classes.length === 2 ? [1, 0] : [...payload.classes.keys()].slice(0, MAX_LISTED_CLASSES);
  /** For each class, its words with the largest weights. @param {number} state */
  const listsAt = (state) => {
    const rows = history.weights(state);
    return classes.map((k) => {
      const [weights, sign] = rows.length > 1 ? [rows[k], 1] : [rows[0], 2 * k - 1];
      const counting = places
        .filter((j) => sign * weights[j + 1] > 0)
        .sort((a, b) => sign * (weights[b + 1] - weights[a + 1]));
      return counting.slice(0, LISTED_WORDS).map((j) => ({ j, weight: weights[j + 1] * history.model.unit }));
    });
  };
  /** @type {Explainer} */
  const explainer = {
    charts: [],
    keys: () => [],
    table({ state }) {
      const [lists, cause] = [listsAt(state), history.causes[state]];
      const largest = Math.max(...lists.flat().map(({ weight }) => Math.abs(weight)));
      /** @param {number} rank @returns {Cell[]} */
      const line = (rank) =>
        lists.flatMap((list, column) => {
          if (!list[rank]) return ["\u00a0", ""];
          const [{ j, weight }, { colour }] = [list[rank], payload.classes[classes[column]]];
          const hasMoved = cause >= 0 && history.examples.of(cause)[j];
          return [
            `${spec.words[j]}${hasMoved ? " ◀" : ""}`,
            { text: figures(weight), colour, bar: Math.abs(weight) / largest, shade: null, image: "" },
          ];
        });
      return {
        head: classes.flatMap((k) => [`For “${payload.classes[k].name}”`, "weight"]),
        rows: Array.from({ length: LISTED_WORDS }, (_, rank) => line(rank)),
        caption: "",
        look: "bars",
      };
    },
    reading({ state }) {
      const [cause, left] = [history.causes[state], payload.classes.length - classes.length];
      const text = messages?.[cause] ?? "";
      const isListed = text && listsAt(state).some((list) => list.some(({ j }) => history.examples.of(cause)[j]));
      const told = `${history.model.title}: this update came from “${text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text}”, which is “${payload.classes[history.examples.classes[cause]]?.name}”.${isListed ? " ◀ marks its words." : ""}`;
      return [text ? told : "", left ? `The other ${left} classes are under “Weights”.` : ""];
    },
  };
  return { ...explainer, beforeReveal: explainer }; // it has only this update's weights
}
