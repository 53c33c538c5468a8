// @ts-check
// Loads plotly.js once, from the app's own server. The address is relative, since a proxy may have put the app under
// any path.

/** @param {{ data: string }} component */
export default function loadPlotly({ data: src }) {
  if (document.getElementById("plaviz-plotly")) return;
  const onload = () => dispatchEvent(new Event("plaviz-plotly"));
  document.head.append(Object.assign(document.createElement("script"), { id: "plaviz-plotly", src, onload }));
}
