// @ts-check
// The element <plaviz-control>: a menu, a box or a button. It shows the server's value, unless a newer is on its way.
/** @import { EventLog } from "./event_log.js" */
/** @import { Widget, Owner } from "./widgets.js" */
/** @import { ControlSpec, PanelSpec } from "../types" */
import { element } from "../drawing/dom.js";
import { WIDGETS } from "./widgets.js";
import { buildPanel } from "./panel.js";

/** A label above the field, with its explanation behind a question mark. @param {Widget} widget @param {string} id */
function labelFor({ field }, id) {
  const [label, tip] = [
    element("label", { htmlFor: id }),
    element("span", { className: "tip", role: "tooltip", id: `${id}-tip`, popover: "manual" }),
  ];
  const reveal = () => {
    tip.showPopover();
    const [{ left, bottom, top }, { offsetWidth, offsetHeight }] = [mark.getBoundingClientRect(), tip];
    tip.style.left = `${Math.max(8, Math.min(left - offsetWidth / 2, innerWidth - offsetWidth - 8))}px`;
    tip.style.top = `${top > offsetHeight + 12 ? top - offsetHeight - 6 : bottom + 6}px`;
  };
  const hide = () => tip.hidePopover();
  const mark = element(
    "span",
    { className: "mark", ariaHidden: "true", onpointerenter: reveal, onpointerleave: hide },
    "?",
  );
  const row = element("div", { className: "label" }, label, mark, tip);
  field?.setAttribute("id", id);
  field?.setAttribute("aria-describedby", tip.id);
  const show = (/** @type {ControlSpec} */ spec) => {
    [label.textContent, tip.textContent, mark.hidden] = [spec.label, spec.help, !spec.help];
    row.classList.toggle("unseen", spec.isLabelHidden);
    field?.toggleAttribute("disabled", spec.isDisabled);
  };
  return { row, show };
}

/** @param {EventLog} log */
export function defineControls(log) {
  /** By control: its last event, and the value that should come of it.
   * @type {Map<string, { number: number, expected: unknown }>} */
  const underWay = new Map();
  let count = 0;

  /** @param {HTMLElement} root @param {ControlSpec} first */
  function build(root, first) {
    let spec = first;
    /** @type {Owner} */
    const host = {
      log,
      spec: () => spec,
      value: () => {
        const last = underWay.get(spec.key);
        return last && last.number > spec.answered ? last.expected : spec.value;
      },
      emit: (value, expected, isSure = true) => {
        const stepping = !spec.isStep ? "never" : isSure ? "surely" : "maybe";
        underWay.set(spec.key, { number: log.add(spec.key, value, stepping), expected });
        show(spec);
      },
    };
    const widget = WIDGETS[first.kind](host);
    const label = widget.field && labelFor(widget, `plaviz-control-${++count}`);
    const show = (/** @type {ControlSpec} */ next) => {
      spec = next;
      widget.show(spec);
      label?.show(spec);
    };
    root.replaceChildren(...(label ? [label.row] : []), ...widget.parts);
    // A menu's content comes after the menu has opened, too late for Streamlit to give it the focus.
    if (first.takesFocus) requestAnimationFrame(() => widget.field?.focus());
    return show;
  }

  customElements.define(
    "plaviz-control",
    class extends HTMLElement {
      static observedAttributes = ["spec"];
      identity = "";
      /** @type {(spec: any) => void} */
      show = () => {};

      attributeChangedCallback() {
        const spec = /** @type {ControlSpec | PanelSpec} */ (JSON.parse(this.getAttribute("spec") ?? ""));
        if (this.identity !== `${spec.kind} ${spec.key}`) {
          this.identity = `${spec.kind} ${spec.key}`;
          Object.assign(this.dataset, { kind: spec.kind, key: spec.key });
          this.show = spec.kind === "panel" ? buildPanel(this, spec) : build(this, spec);
        }
        this.show(spec);
      }
    },
  );
}
