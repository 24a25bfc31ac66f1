import { guard } from "lit/directives/guard.js";
import temml from "temml";
import { scroller } from "../scroller.js";
import "./formula.css";

/** @param {string} tex */
function typeset(tex) {
  const line = document.createElement("div");
  temml.render(tex, line, { displayMode: true, throwOnError: false });
  return line;
}

/** @param {{ lines: string[], title: string }} panel */
export function draw({ lines, title }) {
  const body = lines.map((tex) => guard([tex], () => typeset(tex)));
  return scroller(title || "Formulas", body);
}
