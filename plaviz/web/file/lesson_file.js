// @ts-check
// A lesson in an HTML file, which carries plotly.js and every scene's slides.
/** @import { Deck, Heading, SlideEvent } from "../types" */
import { readStored, store } from "../app/storage.js";
import { element } from "../drawing/dom.js";
import { listenForKeys, presentingKeys, sceneKey } from "../screen/keys.js";
import { Slide } from "../screen/slide.js";
import { unpackText } from "./unpacking.js";

/** @type {(Heading & { screens: string[], position: number | null, focus: string })[]} */
const scenes = JSON.parse(document.getElementById("payload")?.textContent ?? "");
const STORED_KEY = `plaviz-lesson ${location.pathname}`;
/** It outlasts a reload. */
const lesson = { index: 0, chosen: [0], focus: "", position: /** @type {number | null} */ (null), isAsking: false, isRevealed: false, opening: 0 };
const slide = new Slide(
  {
    opensAt: () => lesson.position,
    onRest: (_key, position) => store("sessionStorage", STORED_KEY, Object.assign(lesson, { position })),
  },
  follow,
);
let showings = 0;

/** @param {number} index */
function turnTo(index) {
  if (!scenes[index]) return;
  const { choices, focus, position } = scenes[index];
  Object.assign(lesson, { index, chosen: choices.map(({ chosen }) => chosen), focus, position, isRevealed: false, opening: lesson.opening + 1 });
  history.replaceState(null, "", `#${index + 1}`);
  slide.root.scrollTo(0, 0);
}

/** The app does the same on its server: see ui/session/scenes.py. @param {SlideEvent} event */
function follow({ scene, by, choice, option = 0, focus, asking }) {
  if (scene !== undefined || by !== undefined) turnTo(scene ?? lesson.index + (by ?? 0));
  if (choice !== undefined) Object.assign(lesson, { chosen: lesson.chosen.with(choice, option), position: null });
  if (focus) lesson.focus = focus;
  const isSecret = lesson.isAsking && !lesson.isRevealed;
  if (asking === "reveal" || (asking === "toggle" && isSecret)) lesson.isRevealed = true;
  else if (asking === "stop") lesson.isAsking = false;
  else if (asking) Object.assign(lesson, { isAsking: true, isRevealed: false });
  showSlide();
}

async function showSlide() {
  const [scene, showing] = [scenes[lesson.index], ++showings];
  const choices = scene.choices.map((choice, c) => ({ ...choice, chosen: lesson.chosen[c] }));
  store("sessionStorage", STORED_KEY, lesson);
  /** @type {Deck} */
  const deck = JSON.parse(await unpackText(scene.screens[choices.reduce((index, { options, chosen }) => index * options.length + chosen, 0)]));
  if (showing !== showings) return;
  const state = { ...lesson, scene: { ...scene, choices }, titles: scenes.map(({ title }) => title) };
  slide.show(state, deck, deck.slides.map(({ focus }) => focus), { opening: lesson.opening });
}

const sceneInAddress = () => Number(location.hash.slice(1)) - 1;
const isReload = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type === "reload";
const earlier = isReload && readStored("sessionStorage", STORED_KEY);
turnTo(scenes[sceneInAddress()] ? sceneInAddress() : 0);
// The file may have been made anew, with other choices.
const stillFits = earlier?.index === lesson.index && scenes[lesson.index].choices.every(({ options }, c) => earlier.chosen[c] < options.length);
if (stillFits) Object.assign(lesson, earlier);
document.body.append(element("main", {}, slide.root));
showSlide();

listenForKeys(presentingKeys(follow));
addEventListener("hashchange", () => follow({ scene: sceneInAddress() }));
addEventListener("keydown", (event) => {
  if (!sceneKey(event)) return;
  event.preventDefault();
  follow({ by: sceneKey(event) });
});
