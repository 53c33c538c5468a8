// @ts-check
// A page's pictures as a row of tabs. One that the run lacks is dimmed, and leads to what it needs.
/** @import { Host, Part, PictureTab } from "../types" */
import { element } from "../drawing/dom.js";
import { pictureChange } from "./view.js";

/** @param {Host} host @returns {Part} */
export function tabsPart(host) {
  const root = element("nav", { className: "picture-tabs", ariaLabel: "Pictures" });
  /** They stay, so that one keeps the focus, and a click that is under way lands. @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  return {
    root,
    show({ tabs, chosen }, context) {
      const row = /** @type {PictureTab[]} */ (tabs).map(({ name, title, need }) => {
        const button = buttons.get(name) ?? element("button", { type: "button" }, title);
        buttons.set(name, button);
        const onclick = () => host.changeView(pictureChange(context, name));
        return Object.assign(button, {
          onclick,
          title: need,
          className: need ? "lacking" : "",
          ariaPressed: String(name === chosen),
        });
      });
      if (row.length !== root.children.length || row.some((button, k) => root.children[k] !== button))
        root.replaceChildren(...row);
      const button = buttons.get(chosen);
      if (button && chosen !== root.dataset.chosen)
        requestAnimationFrame(() =>
          root.scrollTo({ left: button.offsetLeft - root.offsetLeft - root.clientWidth / 3 }),
        );
      root.dataset.chosen = chosen;
    },
  };
}
