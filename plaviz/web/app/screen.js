// @ts-check
// Every screen carries this script, so it is short. The session's script defines the element: see screens.js.
/** @import { Component } from "../types" */

/** @param {Component} component */
export default function mountScreen({ parentElement, data }) {
  Object.assign(/** @type {Element} */ (parentElement.querySelector("plaviz-screen")), { data }).toggleAttribute(
    "changed",
  );
}
