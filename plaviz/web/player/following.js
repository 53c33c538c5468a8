// @ts-check
// One example, followed: its row, its features, what each adds to its score, and when it caused updates.
/** @import { Cell, Payload } from "../types" */
/** @import { Player } from "./player.js" */
/** @import { Examples, History } from "./replay.js" */
import { element, find, write } from "../drawing/dom.js";
import { countOf, figures, signed, whole } from "../drawing/numbers.js";
import { tableElement } from "../screen/table.js";
import { lastAtMost, unpack, withCutOff } from "./replay.js";

const MAX_FEATURES = 100;
const MAX_OWN_TERMS = 10;
const MAX_LISTED_UPDATES = 12;
const MAX_ON_A_SLIDE = 5; // of each, since it doesn't scroll

/** As the view names it. @param {Payload} payload @param {Examples} examples @param {number} example */
export const nameOfExample = ({ hasTestFile }, { inTest, numbers }, example) =>
  `${hasTestFile && inTest[example] ? "test-" : ""}${numbers[example]}`;

/** The terms of a score, the bias first. With many classes, those of the actual class's lead over its best rival.
 * @param {History} history @param {number} state @param {number} example
 * @param {number[][]} [shown] weights to take them from, if others with the same scores are shown */
export function termsOf(history, state, example, cutOff = 0, shown = undefined) {
  const [{ examples, model }, rows] = [history, history.weights(state)];
  const verdict = examples.judge(example, withCutOff(rows, cutOff / model.unit), model.tieClass);
  const [own, rival] = rows.length > 1 ? [examples.classes[example], verdict.rival] : [0, -1];
  const weightAt = (/** @type {number} */ j) =>
    ((shown ?? rows)[own][j] - ((shown ?? rows)[rival]?.[j] ?? 0)) * model.unit;
  const total = (rows.length > 1 ? verdict.lead : examples.score(example, rows[0])) * model.unit;
  const terms = [1, ...examples.of(example)].map((x, j) => weightAt(j) * x + 0);
  // A category that no training example has is the one case in which those scores differ.
  if (shown) terms[0] += total - terms.reduce((sum, term) => sum + term);
  return { ...verdict, total, terms };
}

export class Following {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.root = player.part(".follow");
    /** Its place among the examples, or −1. */
    this.example = -1;
  }

  open() {
    const { payload, replay, root } = this.player;
    const name = payload.view.example;
    this.example = name
      ? replay.examples.numbers
          .subarray(0, payload.examples.drawn)
          .findIndex((_, example) => nameOfExample(payload, replay.examples, example) === name)
      : -1;
    root.classList.toggle("following", Boolean(name));
  }

  /** @param {number | undefined} example none ends it */
  choose(example) {
    const { payload, replay, host } = this.player;
    host.changeView({ example: example === undefined ? "" : nameOfExample(payload, replay.examples, example) });
  }

  /** The next one that the chosen model misclassifies; or, where none is known, simply the next. @param {number} by */
  next(by) {
    const [count, { payload }] = [this.player.payload.examples.drawn, this.player];
    const start = this.example < 0 && by < 0 ? 0 : this.example;
    const inTurn = Array.from({ length: count }, (_, k) => (start + by * (k + 1) + count) % count);
    const { history, state, cutOff } = this.#models()[this.player.chosen];
    const rows = withCutOff(history.weights(state), cutOff / history.model.unit);
    const isWrong = (/** @type {number} */ k) => history.examples.judge(k, rows, history.model.tieClass).isWrong;
    this.choose(inTurn.find((example) => !payload.isAsking && isWrong(example)) ?? inTurn[0]);
  }

  /** @param {number} onAPage */
  #most(onAPage) {
    return this.player.payload.place === "page" ? onAPage : MAX_ON_A_SLIDE;
  }

  #models() {
    const { replay, transport, explaining, chosen } = this.player;
    const states = replay.states(transport.stop);
    return replay.histories.map((history, k) => ({
      history,
      state: states[k],
      cutOff: k === chosen ? explaining.cutOff : 0,
    }));
  }

  /** While the class is asked it shows only the row and its features. */
  draw() {
    const [{ payload, replay }, { example, root }] = [this.player, this];
    if (!payload.view.example) return;
    const [told, table] = [find(root, ".about"), find(root, ".terms")];
    if (example < 0) {
      write(find(root, "b"), `Example ${payload.view.example.replace("test-", "")} isn't among those that are drawn.`);
      for (const part of [told, table]) part.replaceChildren();
      return;
    }
    const { numbers, inTest, classes } = replay.examples;
    const { name } = payload.classes[classes[example]];
    write(
      find(root, "b"),
      `Example ${numbers[example]} is “${name}”, a ${inTest[example] ? "test" : "training"} example.`,
    );
    const models = (payload.isAsking ? [] : this.#models()).map(({ history, state, cutOff }) => ({
      history,
      ...termsOf(history, state, example, cutOff, payload.againstReferences[history.model.name]),
    }));
    const text = payload.examples.texts[payload.examples.columns.indexOf(payload.explainers.words?.column)]?.[example];
    const focused = [...told.querySelectorAll("button")].findIndex((button) => button.matches(":focus"));
    told.replaceChildren(
      ...(text ? [element("p", {}, `“${text}”`)] : []),
      ...models.map((model) => this.#verdict(model)),
      ...models.flatMap(({ history }) => this.#updates(history)),
    );
    told.querySelectorAll("button")[focused]?.focus();
    const linear = models.filter(({ history }) => history.examples === replay.examples);
    const others = models.filter((model) => !linear.includes(model));
    table.replaceChildren(this.#featureTable(linear), ...others.map((model) => this.#ownFeatureTable(model)));
  }

  /** @typedef {ReturnType<typeof termsOf> & { history: History }} Scored */

  /** @param {Scored} scored */
  #verdict({ history: { model, examples }, total, terms, rival, isWrong }) {
    const { classes } = this.player.payload;
    const [actual, other] = [classes[examples.classes[this.example]].name, classes[rival].name];
    const said = `it says “${isWrong ? other : actual}”`;
    const lead = `the score of “${actual}” ${total < 0 ? "trails" : "leads"} that of “${other}” by ${figures(Math.abs(total))}`;
    const score = classes.length > 2 ? lead : `the score is ${figures(total)}`;
    const title = element("span", { className: "plaviz-model", style: `--model: ${model.colour}` }, model.title);
    const isTie = isWrong && !model.tieClass && classes.length === 2 && !total;
    return element(
      "p",
      {},
      title,
      `: ${score}, ${isTie ? "a tie" : `so ${said}`}. `,
      element("b", {}, isWrong ? "Misclassified." : "Correct."),
      isWrong && examples === this.player.replay.examples ? this.#culprits(terms, total) : "",
    );
  }

  /** The features that push a wrong score furthest. @param {number[]} terms @param {number} total */
  #culprits(terms, total) {
    const [{ features, place }, pushing] = [
      this.player.payload,
      [...terms.keys()].filter((j) => j && terms[j] * total > 0),
    ];
    const names = pushing.sort((a, b) => Math.abs(terms[b]) - Math.abs(terms[a])).map((j) => features.names[j - 1]);
    return place === "page" && terms.length > 3 && names.length
      ? ` Most misleading: ${names.slice(0, 2).join(", ")}.`
      : "";
  }

  /** Each is a button that goes there. @param {History} history */
  #updates({ model, causes, updates, times }) {
    const { replay, transport } = this.player;
    if (!model.shows.includes("causes") || replay.examples.inTest[this.example]) return [];
    const states = [...causes.keys()].filter((state) => causes[state] === this.example);
    const isThinned = updates[updates.length - 1] >= updates.length;
    const all = isThinned ? `the ${whole(updates.length - 1)} that are kept` : whole(updates[updates.length - 1]);
    const buttons = states.slice(0, this.#most(MAX_LISTED_UPDATES)).map((state) => {
      const onclick = () => transport.jump(lastAtMost(replay.times, times[state]));
      return element("button", { type: "button", title: "Go to this update", onclick }, whole(updates[state]));
    });
    const told = `${model.title}: it caused ${countOf(states.length, "update")} of ${all}${states.length ? ": " : "."}`;
    return [element("p", { className: "updates" }, told, ...buttons, states.length > buttons.length ? " …" : "")];
  }

  /** A term's bar has the colour of the class that it speaks for. @param {Scored} scored @param {number} term
   * @returns {Cell} */
  #bar({ history, terms, rival }, term) {
    const { classes } = this.player.payload;
    const [against, own] = classes.length > 2 ? [rival, history.examples.classes[this.example]] : [0, 1];
    const largest = terms.reduce((most, each) => Math.max(most, Math.abs(each)), Math.abs(term)) || 1;
    return {
      text: signed(term),
      colour: classes[term > 0 ? own : against].colour,
      bar: term / largest,
      shade: null,
      image: "",
    };
  }

  /** The largest terms first, then the rest as one, the bias and the sum.
   * @param {Scored[]} models @param {string[]} head @param {Map<number, string[]>} lines by place among the terms
   * @param {number} most */
  #termTable(models, head, lines, most) {
    const scales = models.map(({ terms }) => Math.hypot(...terms.slice(1)) || 1);
    const sizeOf = (/** @type {number} */ j) =>
      Math.max(0, ...models.map(({ terms }, k) => Math.abs(terms[j]) / scales[k]));
    const shown = [...lines.keys()].sort((a, b) => sizeOf(b) - sizeOf(a));
    const rest = shown.splice(this.#most(most));
    const blanks = head.slice(1).map(() => "");
    /** @param {string[]} cells @param {number[]} places */
    const row = (cells, places) => [
      ...cells,
      ...models.map((model) =>
        this.#bar(
          model,
          places.reduce((sum, j) => sum + model.terms[j], 0),
        ),
      ),
    ];
    const rows = shown.map((j) => row(lines.get(j) ?? [], [j]));
    if (rest.length) rows.push(row([`the other ${whole(rest.length)}`, ...blanks], rest));
    if (models.length && this.player.payload.hasBias) rows.unshift(row(["bias", ...blanks], [0]));
    const titles = models.map(({ history }) => `${history.model.title}: adds`);
    return tableElement({ head: [...head, ...titles], rows, caption: "", look: "grid" });
  }

  /** Of a column's categories or words, only those that the example has. @param {Scored[]} models */
  #featureTable(models) {
    const [{ payload, replay }, { example }] = [this.player, this];
    const { features, examples: sent } = payload;
    const [slopes, offsets, isOneHot] = [features.slopes, features.offsets, features.isOneHot].map(unpack);
    const [missing, width] = [unpack(features.missingCells), sent.columns.length + sent.moreColumns];
    const isText = (/** @type {number} */ column) => sent.columns[column] === payload.explainers.words?.column;
    const cellOf = (/** @type {number} */ input, /** @type {number} */ x) => {
      const column = features.columns[input];
      if (column < sent.columns.length) return isText(column) ? "" : sent.texts[column][example];
      if (missing.includes(example * width + column)) return "missing";
      return isOneHot[input] || !slopes[input]
        ? ""
        : figures(Number(((x - offsets[input]) / slopes[input]).toFixed(10)));
    };
    /** @type {Map<number, string[]>} */
    const lines = new Map();
    for (const [j, x] of replay.examples.of(example).entries()) {
      const [input, isProduct] = [sent.monomials?.[j][0] ?? j, (sent.monomials?.[j].length ?? 1) > 1];
      if (x || !isOneHot[input]) lines.set(j + 1, [features.names[j], isProduct ? "" : cellOf(input, x), figures(x)]);
    }
    return this.#termTable(models, ["feature", "in the table", "preprocessed"], lines, MAX_FEATURES);
  }

  /** @param {Scored} model */
  #ownFeatureTable(model) {
    const {
      remembered,
      examples,
      model: { featureNames },
    } = model.history;
    const names = featureNames ?? (remembered ?? []).map((example) => `example ${examples.numbers[example]}`);
    /** @type {Map<number, string[]>} */
    const lines = new Map();
    for (const [j, value] of examples.of(this.example).entries())
      if (model.terms[j + 1]) lines.set(j + 1, [names[j], figures(value)]);
    return this.#termTable([model], remembered ? ["remembered", "K"] : ["feature", "value"], lines, MAX_OWN_TERMS);
  }
}
