// @ts-check
// The element <plaviz-screen>: blocks on a page, a scene's words above a page, or a slide.
/** @import { EventLog } from "./event_log.js" */
/** @import { Host, Untyped, SlideEvent } from "../types" */
import { element, find } from "../drawing/dom.js";
import { BlockList } from "../screen/blocks.js";
import { Page } from "../screen/page.js";
import { SceneFrame } from "../screen/scene.js";
import { Slide } from "../screen/slide.js";
import { onAnotherRun, readView } from "../screen/view.js";

const TOP_EDGE_PIXELS = 6;
const SETTINGS_SHARE = 0.3; // of the screen's height: a pointer below that has left them

/** Streamlit's navigation and the row of settings lie over the slide: see presenting.css. */
export const toggleSettings = () => document.documentElement.classList.toggle("plaviz-settings-open");

/** A choice, or "Back to the scene", may change nothing. @param {EventLog} log
 * @returns {(event: SlideEvent) => void} */
export const sendSlideEvent = (log) => (event) => {
  if (event.asking) log.add("asking", event.asking);
  else log.add("scene", event, event.by === 0 || "choice" in event ? "maybe" : "surely");
};

/** @param {EventLog} log @param {Host} host */
function slideInApp(log, host) {
  const [slide, { classList }] = [new Slide(host, sendSlideEvent(log)), document.documentElement];
  classList.remove("plaviz-settings-open", "plaviz-settings-near");
  slide.root.classList.add("in-app");
  find(slide.root, ".lead").append(document.createElement("plaviz-control"));
  slide.frame.control("settings").onclick = toggleSettings;
  slide.frame.control("leave").onclick = () => log.add("present", null);
  slide.root.addEventListener("pointermove", ({ clientY }) => {
    if (clientY < TOP_EDGE_PIXELS || clientY > SETTINGS_SHARE * innerHeight)
      classList.toggle("plaviz-settings-near", clientY < TOP_EDGE_PIXELS);
  });
  return slide;
}

/** @param {EventLog} log */
export function defineScreens(log) {
  customElements.define(
    "plaviz-screen",
    class extends HTMLElement {
      static observedAttributes = ["changed"];
      /** What the server sent last, and what is on the page: a screen waits until the answer that names it is there.
       * @type {Untyped} */
      sent;
      /** @type {Untyped} */
      shown;
      view = readView("");
      /** @type {BlockList | Page | SceneFrame | Slide | undefined} */
      content;
      /** @type {Host} */
      host = {
        changeView: (changes) => {
          // An old screen can still be looked through while the next is made.
          if (!log.isCurrent(this.shown.screen)) {
            this.view = { ...this.view, ...changes };
            this.draw();
          }
          log.changeView(changes, this.shown.screen);
        },
        onEdit: (edit) => log.add("points", edit, "surely"),
        preview: log.preview,
        onOffer: (offer) => log.add("offer", offer, offer.starts_search ? "never" : "surely"),
      };

      follow = () => {
        const { sent } = this;
        if (!sent || !this.isConnected) return;
        const next = log.preview.over(sent);
        this.classList.toggle("behind", log.preview.isBehind && "screen" in sent);
        if (!next.isPreview && (sent.deck ? sent.screen !== log.answer?.screen : sent === this.shown)) return;
        [this.shown, this.view] = [next, next.isPreview ? onAnotherRun(log.view) : log.view];
        this.draw();
      };

      attributeChangedCallback() {
        this.read();
      }

      connectedCallback() {
        log.addEventListener("change", this.follow);
        this.read();
      }

      disconnectedCallback() {
        log.removeEventListener("change", this.follow);
        if (this.content && "remove" in this.content) this.content.remove();
        this.content = undefined;
      }

      read() {
        const { data } = /** @type {Untyped} */ (this);
        if (data && this.isConnected) this.sent = JSON.parse(new TextDecoder().decode(data));
        this.follow();
      }

      draw() {
        const { deck, blocks, state, messages, isSecret, hasQuestion, points, isPreview } = this.shown;
        const { view, host } = this;
        if (this.shown.isOnlyForExport) return;
        if (!this.content) {
          if (deck) this.content = state ? slideInApp(log, host) : new Page(host);
          else this.content = state ? new SceneFrame(sendSlideEvent(log)) : new BlockList(element("div"), host);
          this.replaceChildren(this.content.root);
        }
        const { content } = this;
        if (content instanceof Slide) {
          find(content.root, ".lead > plaviz-control").setAttribute("spec", JSON.stringify(this.shown.controls));
          content.show(deck, { view, isSecret, points, isPreview }, state, messages);
        } else if (content instanceof Page) content.show(deck, { view, isSecret, hasQuestion, points, isPreview });
        else if (content instanceof SceneFrame) content.show(state);
        else content.show(blocks, { place: "page", isAsking: false, view, pictures: [] });
      }
    },
  );
}
