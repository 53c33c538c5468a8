// @ts-check
// The element <plaviz-screen>: blocks on a page, a scene's words above a page, or a slide.
/** @import { EventLog } from "./event_log.js" */
/** @import { Host, Untyped, SlideEvent } from "../types" */
import { element } from "../drawing/dom.js";
import { BlockList } from "../screen/blocks.js";
import { SceneFrame } from "../screen/scene.js";
import { Slide } from "../screen/slide.js";

const TOP_EDGE_PIXELS = 6;
const SETTINGS_SHARE = 0.3; // of the screen's height: a pointer below that has left them

/** Streamlit's navigation and the row of settings lie over the slide: see presenting.css. */
export const toggleSettings = () => document.documentElement.classList.toggle("plaviz-settings-open");

/** @param {EventLog} log @returns {(event: SlideEvent) => void} */
export const sendSlideEvent = (log) => (event) => (event.asking || event.focus ? log.add("slide", event) : log.add("scene", event, true));

/** @param {string} key */
function positionInAddress(key) {
  const position = Number.parseInt(new URLSearchParams(location.search).get(key) ?? "", 10);
  return position >= 0 ? position : null;
}

/** @param {EventLog} log @param {Host} host */
function slideInApp(log, host) {
  const [slide, { classList }] = [new Slide(host, sendSlideEvent(log)), document.documentElement];
  classList.remove("plaviz-settings-open", "plaviz-settings-near");
  slide.root.classList.add("in-app");
  slide.frame.control("settings").onclick = toggleSettings;
  slide.frame.control("leave").onclick = () => log.add("present", null);
  slide.root.addEventListener("pointermove", ({ clientY }) => {
    if (clientY < TOP_EDGE_PIXELS || clientY > SETTINGS_SHARE * innerHeight) classList.toggle("plaviz-settings-near", clientY < TOP_EDGE_PIXELS);
  });
  return slide;
}

/** @param {EventLog} log */
export function defineScreens(log) {
  customElements.define(
    "plaviz-screen",
    class extends HTMLElement {
      static observedAttributes = ["changed"];
      /** The server's count of screens, so that one that is out of date can't write to the address. */
      screen = 0;
      /** @type {BlockList | SceneFrame | Slide | undefined} */
      view;
      /** @type {Host} */
      host = {
        opensAt: positionInAddress,
        onRest: (key, position) => log.moveTo(position === null ? "" : `${key}=${position}`, this.screen),
        onFocus: (focus) => log.add("slide", { focus }),
        onEdit: (edit) => log.add("player", edit, true),
        onPending: () => log.add("solve", null),
        onOffer: (offer) => log.add("offer", offer, !offer.starts_search),
      };

      attributeChangedCallback() {
        this.show();
      }

      connectedCallback() {
        if (!this.view) this.show();
      }

      disconnectedCallback() {
        if (this.view && "remove" in this.view) this.view.remove();
        this.view = undefined;
      }

      show() {
        const { data } = /** @type {Untyped} */ (this);
        if (!data || !this.isConnected) return;
        const { screen, state, deck, foci, blocks, context } = JSON.parse(new TextDecoder().decode(data));
        this.screen = screen;
        if (!this.view) {
          if (deck) this.view = slideInApp(log, this.host);
          else this.view = state ? new SceneFrame(sendSlideEvent(log)) : new BlockList(element("div"), this.host);
          this.replaceChildren(this.view.root);
        }
        if (this.view instanceof Slide) this.view.show(state, deck, foci, context);
        else if (this.view instanceof SceneFrame) this.view.show(state);
        else this.view.show(blocks, context);
      }
    },
  );
}
