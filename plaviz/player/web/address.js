// @ts-check
// The update or step that a link opens at. It replaces the address, so that Back skips it.

/** Browsers limit how often the address may change, so it waits for a pause. */
const REST_MS = 250;
let waiting = 0;

/** @param {string} key */
export function positionInAddress(key) {
  const position = Number.parseInt(new URLSearchParams(location.search).get(key) ?? "", 10);
  return position >= 0 ? position : null;
}

/** @param {string} key @param {number | null} position */
export function putPositionInAddress(key, position) {
  const without = () => location.pathname + location.search.replace(new RegExp(`&${key}=[^&]*|(?<=\\?)${key}=[^&]*&?`), "");
  const address = without();
  clearTimeout(waiting);
  waiting = setTimeout(() => {
    const separator = address.endsWith("?") ? "" : "&";
    if (without() === address) history.replaceState(history.state, "", position === null ? address : `${address}${separator}${key}=${position}`);
  }, REST_MS);
}
