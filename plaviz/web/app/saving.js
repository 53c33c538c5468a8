// @ts-check
// The Export menu's button for the picture.
/** @import { EventLog } from "./event_log.js" */
/** @import { Block, Convert, Deck, Side, Untyped } from "../types" */
import { PictureDialog } from "../paper/picture_dialog.js";

/** @param {EventLog} log @returns {Convert} */
const onServer = (log) => async (format, body, signal) => {
  const address = `./convert?${new URLSearchParams({ visitor: log.visitor ?? "", format })}`;
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => null);
  if (response?.ok) return response.blob();
  throw new Error(response?.status === 422 ? await response.text() : "The server can't be reached. Try again.");
};

/** Evaluate may have two decks, and Data has charts outside its deck. @param {Deck[]} decks @param {Block[]} charts
 * @returns {Deck} */
function joined(decks, charts) {
  const all = { ...decks[0], pictures: /** @type {Deck["pictures"]} */ ([]), blocks: /** @type {Block[]} */ ([]) };
  for (const { pictures, blocks } of decks) {
    const moved = (/** @type {Side} */ side) => ({ ...side, blocks: side.blocks.map((k) => k + all.blocks.length) });
    for (const picture of pictures.filter(({ name }) => !all.pictures.some((other) => other.name === name)))
      all.pictures.push({ ...picture, told: moved(picture.told), asked: moved(picture.asked) });
    all.blocks.push(...blocks);
  }
  for (const [k, chart] of charts.entries()) {
    const [title, side] = [descriptionOf(chart) ?? "", { sentence: "", blocks: [all.blocks.push(chart) - 1] }];
    all.pictures.push({ name: `chart ${k + 1}`, title, page: [], told: side, asked: side });
  }
  return all;
}

/** Of a chart, or of the first in a row. @param {Block} block @returns {string | undefined} */
const descriptionOf = ({ description, columns }) => description ?? columns?.flat().map(descriptionOf).find(Boolean);

/** @param {EventLog} log @param {Element} parent whose theme the dialog gets */
export function openPictureDialog(log, parent) {
  /** @type {Untyped[]} */
  const shown = [...document.querySelectorAll("plaviz-screen")].flatMap(
    (each) => /** @type {Untyped} */ (each).shown ?? [],
  );
  const screens = shown.filter(({ deck }) => deck);
  if (!screens.length) return;
  const charts = shown.flatMap(({ blocks }) => blocks ?? []).filter(descriptionOf);
  const deck = joined(
    screens.map((screen) => screen.deck),
    charts,
  );
  new PictureDialog(parent, deck, { view: log.view, isSecret: screens[0].isSecret }, onServer(log));
}
