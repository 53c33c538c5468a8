// @ts-check
// The session's script, which every page has: it logs what the visitor does, and takes the server's messages.
/** @import { Component } from "../types" */
import { saveFile } from "../drawing/dom.js";
import { EventLog } from "./event_log.js";
import { defineControls } from "./controls.js";
import { openPictureDialog } from "./saving.js";
import { defineScreens, sendSlideEvent, toggleSettings } from "./screens.js";
import { listenForKeys, presentingKeys, sceneKey } from "../screen/keys.js";

/** The transfers seen, each with whether the browser has put it away. @type {Map<string, boolean>} */
const transfers = new Map();

/** @param {EventLog} log @param {{ id: string, name: string, isDownload: boolean }} transfer @param {File} file */
async function takeTransfer(log, { id, name, isDownload }, file) {
  if (isDownload && !transfers.has(id)) saveFile(file, name);
  transfers.set(id, isDownload || (await log.files.add(id, file)));
  if (!log.tab.pending.some(({ value }) => value === id)) log.add("received", id);
}

/** @param {EventLog} log */
function readMessages(log) {
  for (const bytes of window.plavizInbox?.splice(0) ?? []) {
    const end = bytes.indexOf(10);
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (message.transfer) takeTransfer(log, message.transfer, new File([bytes.slice(end + 1)], message.transfer.name));
    else log.receive(message);
  }
}

const leaveTheControl = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();

/** Anywhere on the page, unless there is typing to undo. @param {EventLog} log @param {KeyboardEvent} event */
function undoEdit(log, event) {
  const isTyping = /** @type {Element} */ (event.target).matches(
    ".typing, textarea, input:not(plaviz-control *, [type=range], [type=radio], [type=checkbox])",
  );
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isTyping || !(log.answer?.canUndo || log.isStepPending))
    return;
  event.preventDefault();
  log.add("points", { undo: true }, "maybe");
}

/** The heading may not be there yet: Page Down can follow Start at once. @param {EventLog} log
 * @param {KeyboardEvent} event */
function turnScene(log, event) {
  const [by, { base }] = [sceneKey(event), log.tab];
  if (!by || !(base?.lesson || log.isStepPending)) return;
  event.preventDefault();
  leaveTheControl(); // what was being typed belongs to this scene
  const scene = (base?.scene ?? 0) + by;
  if (log.isStepPending || (scene >= 0 && scene < (log.answer?.scenes ?? 0))) log.add("scene", { by }, "surely");
}

/** @type {EventLog | undefined} */
let sessionLog;
/** @type {HTMLElement} */
let sessionElement;

/** @param {Component} component */
export default function mountSession({ setStateValue, parentElement }) {
  sessionElement = parentElement;
  const send = (/** @type {object} */ report) => setStateValue("report", report);
  if (sessionLog) {
    sessionLog.send = send;
    return;
  }
  const log = new EventLog(send);
  sessionLog = log;
  document.addEventListener("plaviz-message", () => readMessages(log));
  document.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).matches("[data-plaviz-picture]")) openPictureDialog(log, sessionElement);
  });
  addEventListener("keydown", (event) => turnScene(log, event));
  addEventListener("keydown", (event) => undoEdit(log, event), { capture: true });
  addEventListener("beforeunload", (event) => {
    leaveTheControl(); // what was being typed counts
    const { files = {}, isComplete = true } = log.tab.kept;
    if (!isComplete || !log.isLessonKept || Object.values(files).some((id) => transfers.get(id) === false))
      event.preventDefault();
  });
  listenForKeys(
    [
      ["P", "Present, or stop presenting", () => log.add("present", null)],
      [
        "S",
        "The pages and the settings, while presenting",
        () => document.querySelector(".plaviz-scene.slide") && toggleSettings(),
      ],
      ...presentingKeys(sendSlideEvent(log)),
      ["Ctrl Z", "Undo an edit of your own points"],
    ],
    ".st-key-session",
  );
  defineControls(log);
  defineScreens(log);
  readMessages(log);
}
