// @ts-check
// The one screen that a file carries.
import { element } from "../drawing/dom.js";
import { PictureDialog } from "../paper/picture_dialog.js";
import { listenForKeys } from "../screen/keys.js";
import { Page } from "../screen/page.js";
import { readView } from "../screen/view.js";

export function showCarriedScreen() {
  const { deck, view, isAsking } = JSON.parse(document.getElementById("payload")?.textContent ?? "");
  const state = { view: readView(view), isSecret: isAsking };
  const change = (/** @type {Partial<typeof state>} */ changes) => {
    page.show(deck, Object.assign(state, changes));
    button.hidden = !state.isSecret;
  };
  const page = new Page({
    changeView: (changes) => change({ view: { ...state.view, ...changes } }),
    onSavePicture: () => new PictureDialog(document.body, deck, state),
  });
  const reveal = () => change({ isSecret: false });
  const button = element("button", { type: "button", className: "reveal", onclick: reveal }, "Reveal");
  document.body.append(element("main", {}, button, page.root));
  change({});
  listenForKeys(isAsking ? [["R, B, .", "Reveal the answer", reveal]] : []);
}
