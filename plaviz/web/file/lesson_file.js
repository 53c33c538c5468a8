// @ts-check
// A lesson in an HTML file, which carries plotly.js and every scene's decks.
/** @import { Deck, SlideEvent, StoredScene } from "../types" */
import { readStored, store } from "../app/storage.js";
import { element } from "../drawing/dom.js";
import { listenForKeys, presentingKeys, sceneKey } from "../screen/keys.js";
import { onChoice } from "../screen/menus.js";
import { Slide } from "../screen/slide.js";
import { choicesAmong, readView } from "../screen/view.js";
import { handout } from "./handout.js";
import { unpackText } from "./unpacking.js";

/** @type {StoredScene[]} */
const scenes = JSON.parse(document.getElementById("payload")?.textContent ?? "");
const STORED_KEY = `plaviz-slides ${location.pathname}`;
/** It outlasts a reload. */
const lesson = { index: 0, chosen: [0], view: readView(""), isAsking: false, isRevealed: false };
/** That of the lesson's scene and choices, once it is unpacked. @type {Deck | undefined} */
let shownDeck;
let unpackings = 0;
const slide = new Slide(
  {
    changeView(changes) {
      if (shownDeck) Object.assign(lesson.view, changes);
      showSlide();
    },
  },
  follow,
);

const isSecret = () => (lesson.isAsking || scenes[lesson.index].asks) && !lesson.isRevealed;

/** @param {number} index */
function turnTo(index) {
  if (!scenes[index]) return;
  const { choices, view } = scenes[index];
  Object.assign(lesson, {
    index,
    chosen: choices.map(({ chosen }) => chosen),
    view: readView(view),
    isRevealed: false,
  });
  history.replaceState(null, "", `#${index + 1}`);
  slide.root.scrollTo(0, 0);
}

/** @param {number} choice @param {number} option */
function chooseOption(choice, option) {
  if (lesson.chosen[choice] === option) return;
  const update = readView(scenes[lesson.index].view).update === "end" ? "end" : null;
  Object.assign(lesson, {
    chosen: lesson.chosen.with(choice, option),
    view: { ...readView(""), ...choicesAmong(lesson.view), update },
  });
}

/** The app does the same on its server: see ui/session/scenes.py. @param {SlideEvent} event */
function follow({ scene, by, choice, option = 0, asking }) {
  if (scene !== undefined || by !== undefined) turnTo(scene ?? lesson.index + (by ?? 0));
  if (choice !== undefined) chooseOption(choice, option);
  if (asking === "reveal" || (asking === "toggle" && isSecret())) lesson.isRevealed = true;
  else if (asking === "stop") lesson.isAsking = false;
  else if (asking) Object.assign(lesson, { isAsking: true, isRevealed: false });
  if (asking) showSlide();
  else unpackDeck();
}

/** @param {StoredScene} scene @param {number[]} chosen */
const unpackScreen = ({ choices, screens }, chosen) =>
  unpackText(screens[choices.reduce((index, { options }, c) => index * options.length + chosen[c], 0)]);

async function unpackDeck() {
  const unpacking = ++unpackings;
  shownDeck = undefined;
  const text = await unpackScreen(scenes[lesson.index], lesson.chosen);
  if (unpacking !== unpackings) return;
  shownDeck = JSON.parse(text);
  showSlide();
}

function showSlide() {
  if (!shownDeck) return;
  const { index, chosen, view, isAsking, isRevealed } = lesson;
  const { title, say, question, answer, choices, hasWordsAlone } = scenes[index];
  const scene = {
    title,
    say,
    question,
    answer,
    hasWordsAlone,
    choices: choices.map((choice, c) => ({ ...choice, chosen: chosen[c] })),
  };
  const titles = scenes.map((each) => each.title);
  slide.show(
    shownDeck,
    { view: { ...view }, isSecret: isSecret() },
    { scene, titles, index, isAsking: isAsking || isSecret(), isRevealed },
  );
}

const sceneInAddress = () => Number(location.hash.slice(1)) - 1;
const isReload =
  /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type === "reload";
const earlier = isReload && readStored("sessionStorage", STORED_KEY);
turnTo(scenes[sceneInAddress()] ? sceneInAddress() : 0);
// The file may have been made anew, with other choices.
const stillFits =
  earlier?.index === lesson.index &&
  scenes[lesson.index].choices.every(({ options }, c) => earlier.chosen[c] < options.length);
if (stillFits) Object.assign(lesson, earlier);
slide.root.classList.add("in-file");
document.body.append(element("main", {}, slide.root));
unpackDeck();

listenForKeys(presentingKeys(follow));
addEventListener("pagehide", () => store("sessionStorage", STORED_KEY, lesson));
addEventListener("hashchange", () => follow({ scene: sceneInAddress() }));
addEventListener("keydown", (event) => {
  if (!sceneKey(event)) return;
  event.preventDefault();
  follow({ by: sceneKey(event) });
});

/** The browser doesn't wait when it prints, so each scene's deck is unpacked beforehand. */
const printedDecks = await Promise.all(
  scenes.map((scene) =>
    unpackScreen(
      scene,
      scene.choices.map(({ chosen }) => chosen),
    ),
  ),
);
const printMenu = slide.frame.control("print");
onChoice(printMenu, () => print());
addEventListener("beforeprint", () => {
  const hasAnswers = printMenu.value ? printMenu.value === "with" : !lesson.isAsking;
  document.querySelector(".plaviz-print")?.remove();
  document.body.append(
    handout(
      document.title,
      scenes,
      printedDecks.map((text) => JSON.parse(text)),
      hasAnswers,
    ),
  );
});
addEventListener("afterprint", () => (printMenu.value = ""));
