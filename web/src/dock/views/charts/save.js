/** A chart as a file that stands alone: with its title, its legend and the theme's colours. */

import { create } from "d3-selection";
import { scale } from "../../../theme.js";
import { download } from "../../export/download.js";
import { currentPalette } from "../palette.js";

const MARGIN = 12;
const FONT_SIZE = 12;
const PNG_DENSITY = 3;

/** A copy that needs none of the page's styles. @param {SVGElement} original */
function resolved(original) {
  const copy = /** @type {SVGElement} */ (original.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  [original, ...original.querySelectorAll("*")].forEach((node, i) => {
    for (const name of /** @type {const} */ (["fill", "stroke"]))
      if (/^var|^currentColor/.test(node.getAttribute(name) ?? ""))
        copies[i].setAttribute(name, getComputedStyle(node)[name]);
  });
  copy.removeAttribute("aria-hidden");
  copy.style.color = getComputedStyle(original).color;
  for (const part of copy.querySelectorAll("style, [data-option]")) part.remove();
  return copy;
}

/** Every part goes where it is on the page. @param {HTMLElement} chart @param {string} title */
function compose(chart, title) {
  const { paper, ink } = currentPalette();
  const box = chart.getBoundingClientRect();
  const letter = FONT_SIZE * scale();
  const heading = MARGIN + 2 * letter;
  const [width, height] = [box.width + 2 * MARGIN, heading + box.height + MARGIN];
  const sheet = create("svg").attr("width", width).attr("height", height);
  sheet.attr("font-family", "system-ui, sans-serif").attr("font-size", letter).attr("fill", ink);
  sheet.append("rect").attr("width", width).attr("height", height).attr("fill", paper);
  sheet
    .append("text")
    .attr("x", MARGIN)
    .attr("y", MARGIN + letter)
    .attr("font-weight", 600)
    .text(title);
  for (const part of chart.querySelectorAll(".chart-legend li > *, .chart-area > svg")) {
    const { left, top } = part.getBoundingClientRect();
    const place = `translate(${left - box.left + MARGIN} ${top - box.top + heading})`;
    const group = sheet.append("g").attr("transform", place);
    if (part instanceof SVGElement) group.append(() => resolved(part));
    else group.append("text").attr("y", letter).text(part.textContent);
  }
  return new XMLSerializer().serializeToString(/** @type {Node} */ (sheet.node()));
}

/** @param {string} svg */
async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_DENSITY, image.height * PNG_DENSITY);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {HTMLElement} chart @param {string} title @param {"png" | "svg"} type */
export async function saveChart(chart, title, type) {
  const svg = compose(chart, title);
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "chart";
  const file = type === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  download(`${name.slice(0, 60)}.${type}`, file);
}
