// @ts-check
// Every control carries this script, so it is short. The session's script defines the element: see controls.js.
/** @import { Component } from "../types" */

/** @param {Component} component */
export default function mountControl({ parentElement, data }) {
  parentElement.querySelector("plaviz-control")?.setAttribute("spec", new TextDecoder().decode(data));
}
