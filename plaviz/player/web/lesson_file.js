// @ts-check
// A lesson in an HTML file, which carries plotly.js and every scene's screens.
/** @import { Heading, Screen, Untyped } from "./types" */
import { drawFigure } from "./chart.js";
import { showHeading } from "./heading.js";
import { listenForKeys, sceneKey } from "./keys.js";
import { Player } from "./player.js";
import { showStepper } from "./stepper.js";

/** @type {(Heading & { screens: string[], position: number | null })[]} */
const scenes = JSON.parse(document.getElementById("payload")?.textContent ?? "");
const inPage = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const lesson = { scene: 0, chosen: [0], isAsking: false, openings: 0 };
/** @type {Player | undefined} */
let player;

/** @param {string} packed @returns {Promise<Screen>} */
function unpackScreen(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {number} scene */
function openScene(scene) {
  if (!scenes[scene]) return;
  Object.assign(lesson, { scene, chosen: scenes[scene].choices.map(({ chosen }) => chosen) });
  history.replaceState(null, "", `#${scene + 1}`);
  scrollTo(0, 0);
  showScene();
}

async function showScene() {
  const [scene, opening] = [scenes[lesson.scene], ++lesson.openings];
  const choices = scene.choices.map((choice, c) => ({ ...choice, chosen: lesson.chosen[c] }));
  showHeading(inPage(".plaviz-heading"), { ...scene, choices }, scenes.map(({ title }, k) => `${k + 1}/${scenes.length}\u2003\u2003${title}`), lesson.scene, {
    open: openScene,
    turn: (by) => openScene(lesson.scene + by),
    choose: (choice, option) => Object.assign(lesson.chosen, { [choice]: option }) && showScene(),
  });
  const screen = await unpackScreen(scene.screens[choices.reduce((index, { options, chosen }) => index * options.length + chosen, 0)]);
  if (opening !== lesson.openings) return;
  const isAsking = lesson.isAsking && Boolean(screen.player || screen.steps);
  Object.assign(inPage("[name=ask]"), { disabled: !screen.player && !screen.steps, textContent: !isAsking ? "Ask the class" : screen.steps ? "Stop asking" : "Reveal" });
  [inPage(".player").hidden, inPage(".steps").hidden] = [!screen.player, !screen.steps];
  inPage(".notes").textContent = isAsking ? "" : (screen.notes ?? []).join(" ");
  player?.transport.pause();
  showParts(isAsking ? { ...screen, sentence: "What will happen?" } : screen);
  if (screen.player) {
    const payload = { ...screen.player, isAsking, opening };
    fitPlayer();
    if (player) player.load(payload);
    else player = new Player(inPage(".plaviz-player"), payload, { opensAt: () => scenes[lesson.scene].position });
  }
  if (screen.steps) {
    const [steps, stepper, run] = [screen.steps, screen.stepper, String(opening)];
    const showStep = (/** @type {number} */ step, /** @type {boolean} */ isRevealed) => showParts(steps[step - stepper.first][Number(isRevealed)]);
    showStepper(inPage(".plaviz-stepper"), { ...stepper, run, isAsking, isRevealed: !isAsking }, ({ step, isRevealed }) => showStep(step, isRevealed));
    showStep(stepper.step, !isAsking);
  }
  document.body.dataset.shown = `${lesson.scene + 1} ${lesson.chosen}`.trim();
}

/** @param {Screen} parts */
function showParts({ sentence, charts = [], html = "" }) {
  inPage(".sentence").textContent = sentence ?? "";
  inPage(".tables").innerHTML = html; // Python has escaped every cell
  const figures = inPage(".figures");
  while (figures.children.length > charts.length) figures.lastElementChild?.remove();
  while (figures.children.length < charts.length) figures.append(/** @type {Untyped} */ (inPage("main > template")).content.firstElementChild.cloneNode(true));
  for (const [k, chart] of charts.entries()) drawFigure(/** @type {HTMLElement} */ (figures.children[k]), chart);
}

function fitPlayer() {
  const root = inPage(".plaviz-player");
  if (!document.fullscreenElement) root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrollY + 4}px`);
}

for (const name of ["return", "close"]) inPage(`[name=${name}]`).hidden = true;
inPage("[name=ask]").onclick = () => Object.assign(lesson, { isAsking: !lesson.isAsking }) && showScene();
listenForKeys({ a: "[name=ask]" });
addEventListener("resize", fitPlayer);
addEventListener("hashchange", () => openScene(Number(location.hash.slice(1)) - 1));
openScene(scenes[Number(location.hash.slice(1)) - 1] ? Number(location.hash.slice(1)) - 1 : 0);
addEventListener("keydown", (event) => {
  if (!sceneKey(event)) return;
  event.preventDefault();
  openScene(lesson.scene + sceneKey(event));
});
