// @ts-check
// A closed <select> reports a change for each arrow key and typed letter, on the way to the option that is meant.

const KEY_MS = 100; // a change this soon after a key is that key's doing
const BROWSING_REST_MS = 900;

/** Reports a pick from the open list at once. What the keys reach counts on Enter, on leaving, or after a rest.
 * While that waits, the menu has the class "browsing". Escape gives it up.
 * @param {HTMLSelectElement | HTMLInputElement} menu @param {(value: string) => void} choose
 * @param {{ waitsForEnter?: boolean }} manner */
export function onChoice(menu, choose, { waitsForEnter = false } = {}) {
  let [keyTime, resting, before] = [Number.NEGATIVE_INFINITY, 0, ""];
  const stopBrowsing = () => {
    clearTimeout(resting);
    const wasBrowsing = menu.classList.contains("browsing");
    menu.classList.remove("browsing");
    return wasBrowsing;
  };
  const commit = () => stopBrowsing() && choose(menu.value);
  menu.addEventListener("keydown", (event) => {
    const { key, timeStamp } = /** @type {KeyboardEvent} */ (event);
    keyTime = ["Enter", "Tab", "Escape"].includes(key) ? Number.NEGATIVE_INFINITY : timeStamp;
    if (!menu.classList.contains("browsing")) before = menu.value;
    else if (key === "Escape" && stopBrowsing()) menu.value = before;
    else if (key === "Enter") {
      event.preventDefault(); // it would open the list
      commit();
    }
  });
  menu.addEventListener("change", ({ timeStamp }) => {
    stopBrowsing();
    if (timeStamp - keyTime > KEY_MS) return choose(menu.value);
    menu.classList.add("browsing");
    if (!waitsForEnter) resting = setTimeout(commit, BROWSING_REST_MS);
  });
  menu.addEventListener("blur", commit);
}
