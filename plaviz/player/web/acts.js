// @ts-check
// How a component tells the session's script what the visitor did. Components share no modules, so it takes events.

/** @param {string} control @param {unknown} value @param {boolean} isStep whether Back undoes it */
export function reportAct(control, value, isStep) {
  document.dispatchEvent(new CustomEvent("plaviz-act", { detail: { control, value, isStep } }));
}

/** @param {string} key "update" or "step" @param {number | null} position @param {number} screen the server's count of them */
export function reportPosition(key, position, screen) {
  document.dispatchEvent(new CustomEvent("plaviz-position", { detail: { position: position === null ? "" : `${key}=${position}`, screen } }));
}

/** @param {string} key */
export function positionInAddress(key) {
  const position = Number.parseInt(new URLSearchParams(location.search).get(key) ?? "", 10);
  return position >= 0 ? position : null;
}
