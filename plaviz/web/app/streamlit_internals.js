// @ts-check
// All that leans on Streamlit's undocumented parts, in the browser. ui/streamlit_internals.py has the server's.

/** Streamlit would add entries of its own, late, and answer Back with a request that names no event.
 * @param {() => void} onReturn is called after Back or Forward
 * @returns the browser's own two functions, which Streamlit no longer reaches */
export function takeOverHistory(onReturn) {
  const [pushState, replaceState] = [history.pushState.bind(history), history.replaceState.bind(history)];
  history.pushState = history.replaceState = () => {};
  const returned = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    onReturn();
  };
  addEventListener("popstate", returned, { capture: true });
  return { pushState, replaceState };
}
