// @ts-check
// The one screen that a file carries.
import { element } from "../drawing/dom.js";
import { BlockList } from "../screen/blocks.js";
import { listenForKeys } from "../screen/keys.js";

export function showCarriedScreen() {
  const { blocks, opensAt } = JSON.parse(document.getElementById("payload")?.textContent ?? "");
  new BlockList(document.body.appendChild(element("main")), { opensAt: () => opensAt }).show(blocks, { place: "page", focus: "", isAsking: false, opening: 0 });
  listenForKeys([]);
}
