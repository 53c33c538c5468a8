// @ts-check
// The player in the HTML file, which carries its own data and plotly.js.
import { Player } from "./player.js";

const carried = JSON.parse(document.getElementById("payload")?.textContent ?? "");
new Player(/** @type {HTMLElement} */ (document.querySelector(".plaviz-player")), carried);
