// @ts-check
// Two buttons that step a number by factors: 0.01, 0.03, 0.1, 0.3, 1. Quick clicks build on each other.
/** @import { Component } from "./types" */
import { decoded } from "./plotting.js";

/** @type {WeakMap<Element, { id: string, number: number }>} */
const lastSent = new WeakMap();

/** @param {Component} component */
export default function mountFactor({ parentElement, data, setStateValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plaviz-factor"));
  const { label, number, least, most, answered } = decoded(data);
  const ladder = Array.from({ length: 38 }, (_, i) => Number(`${i % 2 ? 3 : 1}e${(i >> 1) - 9}`)).filter((each) => each >= least && each <= most);
  for (const button of root.querySelectorAll("button")) {
    button.title = `${button.name === "up" ? "Raise" : "Lower"} by a factor of about 3`;
    button.ariaLabel = `${button.name === "up" ? "Raise" : "Lower"}: ${label}`;
    button.onclick = () => {
      const sent = lastSent.get(root);
      const now = sent && sent.id !== answered ? sent.number : number;
      const next = (button.name === "up" ? ladder.find((each) => each > now) : ladder.findLast((each) => each < now)) ?? now;
      lastSent.set(root, { id: String(Math.random()), number: next });
      setStateValue("value", lastSent.get(root));
    };
  }
}
