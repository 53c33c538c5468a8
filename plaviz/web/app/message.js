// @ts-check
// Passes a message from the server on to the session's script, which may not have loaded yet.
/** @import { Component } from "../types" */

/** @param {Component} component */
export default function deliver({ data }) {
  window.plavizInbox = [...(window.plavizInbox ?? []), data];
  document.dispatchEvent(new Event("plaviz-message"));
}
