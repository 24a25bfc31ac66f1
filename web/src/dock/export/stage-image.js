/** The stage as a PNG. The plot is painted afresh, and the words around it are the page's own. */

import { findModel } from "../../catalogue.js";
import { Picture } from "../../engine/picture.js";
import { groupedFigures } from "../../numerals.js";
import { HEAT, heatRange } from "../../stage/heat.js";
import { currentPoints, Painter } from "../../stage/painter.js";
import { readPalette, SHAPES } from "../../stage/palette.js";
import { currentClasses, currentLayout, currentView, desk, engine, store } from "../../state.js";

/**
 * @import { Palette } from "../../stage/palette.js"
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{ words: string, mark?: (pen: Pen) => void, width?: number }} Entry A mark is drawn about (0, 0).
 * @typedef {{ at: number, label: string }} Tick
 */

const SCALE = 2;
const MARGIN = 16;
const LINE = 20;
const MARK = 18;
const FONT = "13px system-ui, sans-serif";

/** @param {{ signal: AbortSignal, onProgress: (share: number) => void }} options @returns {Promise<Blob>} */
export async function stageImage({ signal, onProgress }) {
  await engine.until(() => engine.settled);
  const { scene } = store;
  const { size } = desk;
  const [width, height] = [size.width, size.height].map((side) => Math.round(SCALE * side));
  const screen = { ...currentView(), width, height };
  const shown = engine.picture;
  const picture = shown && new Picture(shown.fit, scene, screen, shown.draft.surface);
  while (picture && !picture.sharp) {
    await picture.addBand((window) => engine.ask("stage.surface", { window }));
    signal.throwIfAborted();
    if (store.scene !== scene)
      throw new Error("The stage changed meanwhile. Save the image again.");
    onProgress((picture.bands.at(-1)?.firstRow ?? 0) / height);
  }
  // The theme's colours can be read only from an element in the page.
  const plot = document.body.appendChild(document.createElement("canvas"));
  const [painter, palette] = [new Painter(plot), readPalette(plot)];
  plot.remove();
  painter.paint(screen, picture);
  const framed = frame(plot, palette);
  return new Promise((resolve, reject) =>
    framed.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The image is too large.")))),
  );
}

/** @param {HTMLCanvasElement} plot @param {Palette} palette */
function frame(plot, palette) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [width, height] = [plot.width / SCALE, plot.height / SCALE];
  pen.font = FONT;
  const widest = Math.max(0, ...ticksOf("y").map(({ label }) => pen.measureText(label).width));
  const left = Math.ceil(MARGIN + LINE + widest + 8);
  const above = flow(pen, heading(), width);
  const below = flow(pen, legend(palette), width);
  const top = MARGIN + above.length * LINE + 6;
  const legendTop = top + height + 2 * LINE + 10;
  canvas.width = SCALE * (left + width + 2 * MARGIN);
  canvas.height = SCALE * (legendTop + below.length * LINE + MARGIN);

  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  Object.assign(pen, { font: FONT, textBaseline: "middle" });
  Object.assign(pen, { fillStyle: palette.ink, strokeStyle: palette.ink });
  pen.translate(left, 0);
  drawLines(pen, above, MARGIN, width);
  drawLines(pen, below, legendTop, width);
  pen.translate(0, top);
  pen.drawImage(plot, 0, 0, width, height);
  drawAxes(pen, width, height, MARGIN + LINE / 2 - left);
  return canvas;
}

/** @param {Pen} pen At the plot's corner. @param {number} width @param {number} height @param {number} nameAt Where the upright name goes. */
function drawAxes(pen, width, height, nameAt) {
  const [across, up] = currentLayout().axes;
  pen.lineWidth = 0.5;
  pen.strokeRect(0, 0, width, height);
  pen.textAlign = "right";
  for (const { at, label } of ticksOf("y")) {
    pen.fillRect(-4, at, 4, 0.5);
    pen.fillText(label, -8, at);
  }
  pen.textAlign = "center";
  for (const { at, label } of ticksOf("x")) {
    pen.fillRect(at, height, 0.5, 4);
    pen.fillText(label, at, height + 14);
  }
  pen.fillText(across.name, width / 2, height + 14 + LINE, width);
  pen.rotate(-Math.PI / 2);
  pen.fillText(up.name, -height / 2, nameAt, height);
}

/** @param {"x" | "y"} axis @returns {Tick[]} */
function ticksOf(axis) {
  return Array.from(document.querySelectorAll(`pyml-stage .axes .${axis} .tick`), (tick) => {
    const { e, f } = /** @type {SVGGElement} */ (tick).transform.baseVal[0].matrix;
    return { at: axis === "x" ? e : f, label: tick.textContent };
  });
}

/** @returns {Entry[]} */
function heading() {
  const scores = Array.from(document.querySelectorAll("score-strip .score"), (score) => ({
    words: `${score.querySelector(".name")?.textContent} ${score.querySelector("strong")?.textContent}`,
  }));
  const { title, variant } = findModel(store.scene.model.name) ?? {};
  return [{ words: `${[title, variant].filter(Boolean).join(" · ")}:` }, ...scores];
}

/** @param {Palette} palette @returns {Entry[]} */
function legend(palette) {
  const classify = store.scene.task === "classification";
  const classes = (classify ? currentClasses() : []).map((label, ink) => ({
    words: String(label),
    mark: (/** @type {Pen} */ pen) => {
      pen.fillStyle = palette.classes[ink];
      pen.scale(5, 5);
      pen.fill(new Path2D(SHAPES[ink]));
    },
  }));
  /** @param {number} radius */
  const circle = (radius) => new Path2D(`M${radius} 0a${radius} ${radius} 0 1 0 0 .01`);
  /** @type {Entry[]} */
  const marks = [
    { words: "Training", mark: (pen) => pen.fill(circle(4)) },
    { words: "Test", mark: (pen) => pen.stroke(circle(3.5)) },
  ];
  /** @param {Pen} pen */
  const ringed = (pen) => {
    pen.fill(circle(3));
    pen.stroke(circle(7));
  };
  if (classify) marks.push({ words: "Mistake", mark: ringed });
  if (currentLayout().kind === "curve") {
    const residual = (/** @type {Pen} */ pen) =>
      Object.assign(pen, { fillStyle: palette.classes[1] }).fillRect(-0.5, -7, 1, 14);
    marks.push(
      { words: "Prediction", mark: (pen) => pen.fillRect(-7, -1, 14, 2) },
      { words: "Residual", mark: residual },
    );
  }
  const { target } = store.scene.data;
  const remarks = Array.from(
    document.querySelectorAll("stage-legend :is(.shading, .plane)"),
    (span) => ({
      words: Array.from(span.childNodes, (node) => (node instanceof Text ? node.data : ""))
        .join("")
        .trim(),
    }),
  );
  return [
    ...(classify && target ? [{ words: `${target}:` }] : []),
    ...classes,
    ...(currentLayout().kind === "heat" ? [heatScale()] : []),
    ...marks,
    ...remarks,
  ];
}

/** @returns {Entry} */
function heatScale() {
  const [low, high] = heatRange(currentPoints()).map(groupedFigures);
  /** @param {Pen} pen */
  const mark = (pen) => {
    for (const [step, colour] of HEAT.entries())
      Object.assign(pen, { fillStyle: colour }).fillRect(step - 7, -5, 1, 10);
  };
  const words = `${store.scene.data.target ?? "y"} from ${low} to ${high}`;
  return { words, mark, width: HEAT.length + 6 };
}

/** @param {Entry} entry */
const indentOf = ({ mark, width = MARK }) => (mark ? width : 0);

/** Entries in lines, each with its place across. @param {Pen} pen @param {Entry[]} entries @param {number} width */
function flow(pen, entries, width) {
  /** @type {(Entry & { x: number })[][]} */
  const lines = [];
  let x = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    const needed = indentOf(entry) + pen.measureText(entry.words).width;
    if (x + needed > width) {
      lines.push([]);
      x = 0;
    }
    lines.at(-1)?.push({ ...entry, x });
    x += needed + MARGIN;
  }
  return lines;
}

/** @param {Pen} pen @param {ReturnType<typeof flow>} lines @param {number} top @param {number} width */
function drawLines(pen, lines, top, width) {
  for (const [row, line] of lines.entries()) {
    const y = top + (row + 0.5) * LINE;
    for (const entry of line) {
      pen.fillText(entry.words, entry.x + indentOf(entry), y, width - indentOf(entry));
      pen.save();
      pen.translate(entry.x + 7, y);
      entry.mark?.(pen);
      pen.restore();
    }
  }
}
