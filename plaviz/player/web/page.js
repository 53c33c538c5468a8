// @ts-check
// What every page of the app needs from the browser: its first address in full, and its keys.
import { listenForKeys } from "./keys.js";

const APP_KEYS = [
  ["P", "Present, or stop presenting"],
  ["Ctrl Z", "Undo an edit of your own points"],
];

/** @param {{ data: string }} component the query, as the server writes it */
export default function setUpPage({ data: query }) {
  if (document.body.dataset.plaviz) return;
  document.body.dataset.plaviz = "ready";
  const position = location.search.match(/[?&]((?:update|step)=\d+)/)?.[1];
  history.replaceState(history.state, "", `?${query}${position ? `&${position}` : ""}`);
  listenForKeys({ p: ".st-key-present button", a: ".st-key-ask button" }, APP_KEYS);
}
