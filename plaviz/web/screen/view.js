// @ts-check
// The view: how a run is looked at. It travels as a link's query, with the fields and keys of plaviz/view.py.
/** @import { Context, Frame, Pair, View } from "../types" */

const readNumbers = (/** @type {string} */ text) => text.split(",").map(Number);

/** Each field's key, how it is read, and its default.
 * @type {Record<keyof View, [string, (text: string) => unknown, unknown]>} */
const VIEW_FIELDS = {
  picture: ["view", String, ""],
  model: ["model", String, ""],
  scoredOn: ["scored-on", String, ""],
  axes: ["axes", String, ""],
  ownBoundaries: ["own-boundaries", (text) => text === "true", false],
  example: ["example", String, ""],
  turn: ["turn", readNumbers, null],
  cutOff: ["cut-off", Number, 0],
  zoom: ["zoom", readNumbers, null],
  trendZoom: ["trend-zoom", readNumbers, null],
  line: ["line", readNumbers, null],
  update: ["update", (text) => (text === "end" ? text : Number(text)), null],
  step: ["step", Number, null],
};
/** These mean the same in any run. The others are places in one run. */
const CHOICES = ["picture", "model", "scoredOn", "axes", "ownBoundaries", "example", "turn"];

/** @param {string} query @returns {View} */
export function readView(query) {
  const parameters = new URLSearchParams(query);
  const entries = Object.entries(VIEW_FIELDS).map(([name, [key, read, usual]]) => {
    const text = parameters.get(key);
    return [name, text ? read(text) : usual];
  });
  return Object.fromEntries(entries);
}

/** By a link's keys. A field at its default is empty. @param {Partial<View>} changes
 * @returns {Record<string, string>} */
export function viewParameters(changes) {
  const given = Object.entries(VIEW_FIELDS).filter(([name]) => name in changes);
  const entries = given.map(([name, [key, , usual]]) => {
    const value = changes[/** @type {keyof View} */ (name)];
    return [key, value === usual ? "" : String(value)];
  });
  return Object.fromEntries(entries);
}

/** @param {View} view */
export function writeView(view) {
  const given = Object.entries(viewParameters(view)).filter(([, text]) => text);
  return String(new URLSearchParams(given)).replaceAll("%2C", ",");
}

/** @param {Partial<View>} changes @returns {Partial<View>} */
export const choicesAmong = (changes) =>
  Object.fromEntries(Object.entries(changes).filter(([name]) => CHOICES.includes(name)));

/** As the server's does after a change of the settings. @param {View} view @returns {View} */
export const onAnotherRun = (view) => ({ ...view, update: null, step: null, cutOff: 0, trendZoom: null });

/** To the power of ten that is a little less than one of so many `parts` of the range.
 * @param {number} value @param {Pair} range @param {number} parts */
export function roundedWithin(value, [low, high], parts) {
  const step = 10 ** Math.floor(Math.log10((high - low) / parts));
  return Number((Math.round(value / step) * step).toPrecision(15)) + 0;
}

/** With no more digits than a pixel needs, so that a link stays short. @param {Frame} frame @param {Pair} point
 * @returns {Pair} */
export const roundedIn = ({ across, up }, [x, y]) => [roundedWithin(x, across, 1000), roundedWithin(y, up, 1000)];

/** The usual picture needs no name in the address. @param {Pick<Context, "pictures">} context @param {string} name */
export const pictureChange = ({ pictures }, name) => ({
  picture: name === pictures[0].name ? "" : name,
  cutOff: 0,
  turn: null,
  trendZoom: null,
});
