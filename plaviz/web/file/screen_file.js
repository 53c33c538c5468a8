// @ts-check
// One screen in an HTML file, which carries its own data and plotly.js.
import { showCarriedScreen } from "./carried_screen.js";

showCarriedScreen();
