// @ts-check
// The player's text: the panels' headings, the table of errors, and the story of this update.
/** @import { Player } from "./player.js" */
import { find, write } from "../drawing/dom.js";
import { whole } from "../drawing/numbers.js";
import { keepsSecret } from "./replay.js";
import { describeStop, errorRate } from "./words.js";

/** What stays the same throughout a run. Each number's room is that of its widest text, so no heading wraps anew.
 * @param {Player} player */
export function writeTitles(player) {
  const { payload, replay } = player;
  const [train, test] = payload.sizes.map((size) => whole(size));
  player.parts(".panel").forEach((panel, k) => {
    const { model, updates } = replay.histories[k];
    const pinned = payload.pin?.models[model.name]?.errors ?? "not in that run";
    write(find(panel, ".title"), model.aside ? `${model.title} (${model.aside})` : model.title);
    write(find(panel, ".pinned"), payload.pin ? `pinned: ${pinned}` : "");
    find(panel, ".count").dataset.widest = `${train} of ${train} misclassified`;
    find(panel, ".tested").dataset.widest = `test: ${test} of ${test}`;
    find(panel, ".holds").dataset.widest = `from update ${whole(Math.max(10, updates[updates.length - 1]))}`;
  });
  player.parts(".failure p").forEach((reason, k) => {
    write(reason, payload.failures[k].reason);
  });
  player.parts(".scores thead th").forEach((cell, i) => {
    write(cell, ["Misclassified", `of ${train} training`, `of ${test} test`][i]);
  });
  write(player.part(".baseline th"), payload.baseline.title);
  write(player.part(".clock"), payload.updateApart ? "Change" : "Update");
  player.transport.slider.ariaLabel = payload.updateApart ? "Change: an update of any model" : "Update";
}

/** @param {Player} player */
export function writeCounts(player) {
  const { payload, replay, transport, ownLine } = player;
  const [{ sizes }, { stop }, states] = [payload, transport, replay.states(transport.stop)];
  const errors = replay.histories.map((history, k) => history.errors.map((counts) => counts[states[k]]));
  // The end of a run shows a result, and no event.
  const isLookedAt = stop > 0 && stop < replay.last;
  player.parts(".panel").forEach((panel, k) => {
    const { model, updates, times } = replay.histories[k];
    const isSwap =
      model.shows.includes("swaps") &&
      ((isLookedAt && times[states[k]] === replay.times[stop]) || performance.now() < player.glowUntil);
    const isCut = player.explaining.cutOff && k === player.chosen;
    const counts = keepsSecret(payload, model) ? null : isCut ? player.explaining.errors() : errors[k];
    const [train, test] = sizes.map((size, part) => `${counts ? whole(counts[part]) : "?"} of ${whole(size)}`);
    const holds = states[k] ? `from update ${whole(updates[states[k]])}` : "from the start";
    panel.classList.toggle("swapped", isSwap);
    write(find(panel, ".count span"), `${train} misclassified`);
    write(find(panel, ".tested span"), `test: ${test}`);
    write(find(panel, ".holds span"), isSwap ? "Swap!" : model.shows.includes("swaps") ? holds : "");
  });

  const own = ownLine.handles ? ownLine.judge().errors : [0, 0];
  const lines = [...errors, own, payload.baseline.errors];
  player.root.classList.toggle("drawing", Boolean(ownLine.handles));
  player.parts(".scores tbody td").forEach((cell, i) => {
    const [line, part] = [Math.floor(i / 2), i % 2];
    const isSecret = line < errors.length && keepsSecret(payload, payload.models[line]);
    write(cell, isSecret ? "?" : errorRate(lines[line][part], sizes[part] || 1));
  });
  const [happened, sum] = describeStop(payload, replay, stop);
  const told = happened && player.explaining.cutOff ? `At the cut-off 0: ${happened}` : happened;
  const isOnSlide = payload.place !== "page"; // which has no table
  write(
    player.part(".story .told"),
    ownLine.handles && isOnSlide ? `Your line misclassifies ${whole(own[0])} of ${whole(sizes[0])}.` : told,
  );
  write(player.part(".story .sum"), sum);
  player.story.grow();

  transport.slider.value = String(replay.positions[stop]);
  write(
    player.part(".position"),
    `${whole(replay.positions[stop])} of ${payload.isAsking ? "?" : whole(replay.positions[replay.last])}`,
  );
  find(player.root, "[data-action=undo]").disabled = !payload.points?.canUndo;
}
