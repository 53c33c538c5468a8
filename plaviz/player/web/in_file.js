// @ts-check
// The player in the HTML file, which carries its own data and plotly.js.
import { listenForKeys } from "./keys.js";
import { Player } from "./player.js";

listenForKeys({});
const carried = JSON.parse(document.getElementById("payload")?.textContent ?? "");
new Player(/** @type {HTMLElement} */ (document.querySelector(".plaviz-player")), carried, { opensAt: () => carried.opensAt ?? null });
