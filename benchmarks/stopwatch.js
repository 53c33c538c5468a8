// @ts-check
// Runs in both pages: the time from the key Enter until the picture for that eta has been painted.

/** @param {string} eta @param {string | null | undefined} runBefore */
function isDrawn(eta, runBefore) {
  const titles = [...document.querySelectorAll(".gtitle")].filter((title) => title.textContent === `eta ${eta}`);
  return titles.length === 3 || currentRun() !== runBefore;
}

const currentRun = () => document.querySelector(".plaviz-player[data-run]")?.getAttribute("data-run");

document.addEventListener(
  "keydown",
  ({ key, target, timeStamp }) => {
    if (key !== "Enter") return;
    const [eta, runBefore] = [/** @type {HTMLInputElement} */ (target).value, currentRun()];
    const painted = new Promise((resolve) => {
      // A timer set in a frame's callback fires once that frame has been painted.
      const look = () =>
        isDrawn(eta, runBefore) ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
      look();
    });
    Object.assign(window, { painted });
  },
  true,
);
