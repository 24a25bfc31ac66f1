/** For a projector a plot is laid out small and then magnified, so that text and marks grow alike. */

import * as Plot from "@observablehq/plot";
import { scale } from "../../../theme.js";

/** @typedef {{ width: number, height: number }} Size */

/** The room to lay a plot out in. @param {Size} size On the screen. */
export const unscaled = ({ width, height }) => ({
  width: width / scale(),
  height: height / scale(),
});

/** Screen readers skip it, and get words instead. @param {Plot.PlotOptions & Size} options */
export function magnified(options) {
  const plot = Plot.plot(options);
  plot.setAttribute("width", String(options.width * scale()));
  plot.setAttribute("height", String(options.height * scale()));
  plot.ariaHidden = "true";
  return plot;
}
