// @ts-check
// What each kind of control looks like, and which events it sends.
/** @import { EventLog } from "./event_log.js" */
/** @import { ControlSpec } from "../types" */
import { element, fillOptions } from "../drawing/dom.js";
import { onChoice } from "../screen/menus.js";
import { sliderUnder } from "./slider.js";

const TYPING_REST_MS = 700;
const LONG_MENU = 300;
const MAX_CHIPS = 100;

/** `isSure` is whether the event will be accepted, and will change something.
 * @typedef {{ spec: () => ControlSpec, value: () => any, emit: (value: unknown, expected?: unknown, isSure?: boolean)
 * => void, log: EventLog }} Owner */
/** @typedef {{ parts: HTMLElement[], field?: HTMLElement, show: (spec: ControlSpec) => void }} Widget */

/** @param {HTMLSelectElement} menu @param {[string, string][]} options @param {string | null} prompt */
function fillMenu(menu, options, prompt) {
  const isNew = fillOptions(menu, prompt === null ? options : [[prompt, prompt], ...options]);
  if (isNew && prompt !== null) Object.assign(menu.options[0], { disabled: true, hidden: true });
  if (isNew) menu.classList.remove("browsing");
  return isNew;
}

/** Laying out a wide table's thousands of columns takes seconds, so a long menu gets its options only once it is used.
 * @param {HTMLSelectElement} menu @param {() => void} redraw
 * @returns {(options: [string, string][], chosen?: string) => [string, string][]} those to put in the menu */
function optionsOnDemand(menu, redraw) {
  let [isInUse, isCut] = [false, false];
  for (const type of ["pointerdown", "focus"]) {
    menu.addEventListener(type, () => {
      isInUse = true;
      if (isCut) redraw();
    });
  }
  menu.addEventListener("blur", () => (isInUse = false));
  return (options, chosen) => {
    isCut = options.length > LONG_MENU && !isInUse;
    return isCut ? options.filter(([option]) => option === chosen) : options;
  };
}

/** @param {HTMLSelectElement} menu @param {NonNullable<ControlSpec["notes"]>} notes */
function groupOptions(menu, notes) {
  const groups = new Map(Object.values(notes).map(([label]) => [label, element("optgroup", { label })]));
  for (const option of [...menu.options].slice(1)) {
    const [heading, line] = notes[option.value];
    if (line) option.text += `: ${line}`;
    groups.get(heading)?.append(option);
  }
  menu.append(...[...groups.values()].filter((group) => group.children.length));
}

/** @param {Owner} host @returns {Widget} */
function menuWidget(host) {
  const field = element("select", { className: "box" });
  onChoice(field, (value) => host.emit(value, value, value !== host.value() || host.log.isStepPending));
  const needed = optionsOnDemand(field, () => show(host.spec()));
  const show = (/** @type {ControlSpec} */ { options: all, placeholder, value }) => {
    const options = needed(all, host.value());
    fillMenu(field, options, value === null ? placeholder : null);
    const index = options.findIndex(([option]) => option === host.value()) + Number(value === null);
    if (field.selectedIndex !== index && !field.matches(".browsing")) field.selectedIndex = index;
    field.title = field.selectedOptions[0]?.text ?? "";
  };
  return { parts: [field], field, show };
}

/** @param {Owner} host @returns {Widget} */
function chipsWidget(host) {
  const field = element("select");
  const chips = element("span", { className: "chips" });
  const add = (/** @type {string} */ option) => {
    const hadFocus = field.matches(":focus-visible");
    host.emit({ add: option }, [...host.value(), option]);
    if (hadFocus && field.hidden)
      /** @type {HTMLElement | null} */ (chips.querySelector(".chip:last-child button"))?.focus();
  };
  onChoice(field, add, { waitsForEnter: true });
  const needed = optionsOnDemand(field, () => show(host.spec()));
  const show = (/** @type {ControlSpec} */ { options, notes, placeholder, least = 0, most = options.length }) => {
    const [chosen, titles] = [/** @type {string[]} */ (host.value()), new Map(options)];
    const taken = new Set(chosen);
    const isNew = fillMenu(
      field,
      needed(options.filter(([option]) => !taken.has(option))),
      (!chosen.length && placeholder) || "Add",
    );
    if (isNew && notes) groupOptions(field, notes);
    if (!field.matches(".browsing")) field.selectedIndex = 0;
    field.hidden = chosen.length >= most;
    const content = JSON.stringify(chosen.map((option) => [option, titles.get(option)]));
    if (chips.dataset.content === content) return;
    chips.dataset.content = content;
    const chip = (/** @type {string} */ option) => {
      const title = titles.get(option) ?? option;
      // The next chip slides under the pointer, so a double click is one.
      const onclick = (/** @type {MouseEvent} */ { detail }) =>
        detail < 2 &&
        host.emit(
          { remove: option },
          chosen.filter((each) => each !== option),
        );
      const remove = element(
        "button",
        { type: "button", ariaLabel: `Remove ${title}`, hidden: chosen.length <= least, onclick },
        "×",
      );
      const look = notes ? { className: "plaviz-model", style: `--model: ${notes[option][2]}` } : {};
      return element("span", { className: "chip", title }, element("span", look, title), remove);
    };
    const hadFocus = chips.querySelector(":focus-visible");
    chips.replaceChildren(...chosen.slice(0, MAX_CHIPS).map(chip));
    if (chosen.length > MAX_CHIPS) chips.append(`and ${(chosen.length - MAX_CHIPS).toLocaleString("en")} more`);
    if (hadFocus) field.focus();
  };
  return { parts: [element("div", { className: "box multiple" }, chips, field)], field, show };
}

/** Typed text is the visitor's until it is sent. @param {Owner} host
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {(text: string) => void} send */
function typedInto(host, field, send) {
  const show = () => {
    field.placeholder = host.spec().placeholder;
    if (!field.matches(".typing") && field.value !== host.value()) field.value = host.value();
  };
  const finish = (/** @type {boolean} */ isKept) => {
    if (!field.matches(".typing")) return;
    field.classList.remove("typing");
    if (isKept) send(field.value);
    show();
  };
  const commit = () => finish(true);
  field.addEventListener("input", () => field.classList.add("typing"));
  field.addEventListener("blur", commit);
  field.addEventListener("keydown", (event) => {
    const { key, isComposing, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter" && !isComposing && (field instanceof HTMLInputElement || ctrlKey || metaKey)) field.blur();
    if (key === "Escape" && !isComposing) finish(!host.spec().isStep); // a lesson's words are not given up so easily
  });
  return { show, commit };
}

/** Whether the server will surely take this number. It reads other spellings too. @param {string} typed
 * @param {ControlSpec} spec */
function isPlainlyAllowed(typed, { least, most, isWhole }) {
  const isPlain = (isWhole ? /^\d+$/ : /^-?\d*\.?\d+$/).test(typed);
  return (
    isPlain &&
    Number(typed) >= (least ?? Number.NEGATIVE_INFINITY) &&
    Number(typed) <= (most ?? Number.POSITIVE_INFINITY)
  );
}

/** @param {Owner} host @returns {Widget} */
function textWidget(host) {
  const { lines } = host.spec();
  const field =
    lines > 1
      ? element("textarea", { className: "box", rows: lines })
      : element("input", { className: "box", autocomplete: "off" });
  const { show, commit } = typedInto(host, field, (text) => host.emit(text, text, false));
  let resting = 0;
  if (lines > 1)
    field.addEventListener("input", () => {
      clearTimeout(resting);
      resting = setTimeout(commit, TYPING_REST_MS);
    });
  return { parts: [field], field, show };
}

/** @param {Owner} host @returns {Widget} */
function numberWidget(host) {
  // A box of the type "number" would drop a typed comma, and 0,5 would be 5.
  const field = element("input", {
    role: "spinbutton",
    autocomplete: "off",
    inputMode: (host.spec().least ?? -1) >= 0 ? "decimal" : "text",
  });
  const typing = typedInto(host, field, (typed) => {
    const isNew = host.log.isStepPending || !host.value() || Number(typed) !== Number(host.value());
    if (typed.trim() || host.spec().canBeUnset)
      host.emit({ typed }, typed, isNew && isPlainlyAllowed(typed, host.spec()));
  });
  const isAtLimit = (/** @type {number} */ by) =>
    !host.log.isStepPending && host.spec().nearby.at(by > 0 ? -1 : 0) === host.value();
  const step = (/** @type {number} */ by) => {
    typing.commit();
    const { nearby } = host.spec();
    const index = nearby.indexOf(host.value());
    if (!isAtLimit(by)) host.emit({ by }, (index >= 0 && nearby[index + by]) || host.value());
  };
  const buttons = [-1, 1].map((by) => element("button", { type: "button", tabIndex: -1, onclick: () => step(by) }));
  field.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) event.preventDefault();
    if (by && !event.repeat) step(by);
  });
  const slider = sliderUnder(host, field);
  const show = (/** @type {ControlSpec} */ { label, isByFactor, isDisabled }) => {
    typing.show();
    slider.show();
    for (const [k, button] of buttons.entries()) {
      const [verb, textContent] = [["Lower", "Raise"][k], (isByFactor ? "÷×" : "−+")[k]];
      Object.assign(button, {
        ariaLabel: `${verb}: ${label}`,
        title: isByFactor ? `${verb} by a factor of about 3` : "",
        disabled: isDisabled,
      });
      if (button.textContent !== textContent) button.textContent = textContent;
    }
  };
  return { parts: [element("div", { className: "box number" }, field, ...buttons), slider.field], field, show };
}

/** @param {Owner} host @returns {Widget} */
function checkboxWidget(host) {
  const field = element("input", { type: "checkbox", onchange: () => host.emit(field.checked, field.checked) });
  return { parts: [field], field, show: () => Object.assign(field, { checked: host.value() }) };
}

/** @param {Owner} host @returns {Widget} */
function buttonWidget(host) {
  const onclick = (/** @type {MouseEvent} */ { detail }) => {
    if (detail > 1 && host.spec().once) return;
    host.emit(null);
    if (host.spec().forgetsFiles) host.log.forgetFiles();
  };
  const button = element("button", { type: "button", onclick });
  const show = (/** @type {ControlSpec} */ { label, help, type = "secondary", icon = "", isDisabled }) => {
    Object.assign(button, { className: `press ${type} ${icon}`, title: help ?? "", disabled: isDisabled });
    if (button.textContent !== label) button.textContent = label;
  };
  return { parts: [button], show };
}

/** The link to this screen, with its view. @param {Owner} host @returns {Widget} */
function linkWidget(host) {
  const field = element("input", { readOnly: true, onfocus: () => field.select() });
  const copy = () => {
    document.dispatchEvent(new Event("plaviz-pause")); // or the screen would leave the link behind
    host.log.browserHistory.show();
    field.value = host.log.browserHistory.address();
    field.select();
    // navigator.clipboard is missing without https, and refuses in another site's frame.
    button.textContent = document.execCommand("copy") ? "Copied" : "Ctrl C";
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  };
  const button = element("button", { type: "button", onclick: copy }, "Copy");
  return {
    parts: [element("div", { className: "box link" }, field, button)],
    field,
    show: () => Object.assign(field, { value: host.log.browserHistory.address() }),
  };
}

/** The links to the pages. Each has a true address too, for opening it in a new tab. @param {Owner} host
 * @returns {Widget} */
function pagesWidget(host) {
  const { log, spec } = host;
  const links = spec().options.map(([page, title]) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (log.isStepPending || page !== spec().value) host.emit(page, page);
    };
    return element("a", { onclick }, title);
  });
  const show = (/** @type {ControlSpec} */ { options }) => {
    for (const [k, [page]] of options.entries()) {
      links[k].href = log.browserHistory.address(log.tab.base && { ...log.tab.base, page, view: "" });
      links[k].ariaCurrent = page === host.value() ? "page" : null;
    }
  };
  const refresh = () => show(spec());
  return { parts: [element("nav", { ariaLabel: spec().label, onpointerover: refresh }, ...links)], show };
}

export const WIDGETS = {
  pages: pagesWidget,
  select: menuWidget,
  multiselect: chipsWidget,
  text: textWidget,
  textarea: textWidget,
  number: numberWidget,
  checkbox: checkboxWidget,
  button: buttonWidget,
  link: linkWidget,
};
