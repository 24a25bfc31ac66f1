/** The stage in words, for someone who cannot see it. */

import { extent, group, mean, sum } from "d3-array";
import { findExample, findModel, findTable } from "../catalogue.js";
import { figures, inRows, percent } from "../numerals.js";
import { currentScores } from "../panels/scores.js";
import { currentClasses, currentLayout, currentView, desk, engine, store } from "../state.js";
import { inWords } from "./axes.js";
import { currentPoints, shownPicture } from "./painter.js";
import { CELLS, middleOf, regionsOf } from "./regions.js";
import { scalesOf } from "./view.js";

/**
 * @import { Picture } from "../engine/picture.js"
 * @import { Point } from "./points.js"
 */

const PARTS = [
  ["lower left", "bottom", "lower right"],
  ["left", "middle", "right"],
  ["upper left", "top", "upper right"],
];

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ across: number, up: number }[]} places As shares of the stage's width and height. */
function whereabouts(places) {
  /** @param {"across" | "up"} way */
  const third = (way) => {
    const middle = mean(places, (place) => place[way]) ?? 0.5;
    return middle < 0.42 ? 0 : middle > 0.58 ? 2 : 1;
  };
  return `centred at the ${PARTS[third("up")][third("across")]}`;
}

function axes() {
  const [view, [across, up]] = [currentView(), currentLayout().axes];
  /** @param {typeof up} axis @param {[number, number]} range */
  const span = (axis, range) =>
    axis.kind === "category"
      ? `${axis.name}, in ${counted(axis.labels.length, "band")}`
      : `${axis.name}, from ${range.map((end) => inWords(axis, end, range)).join(" to ")}`;
  return `Across is ${span(across, view.x)}. Up is ${span(up, view.y)}.`;
}

/** @param {Point[]} points */
function classes(points) {
  const { x, y } = scalesOf(currentView(), { width: 1, height: 1 });
  const byLabel = group(points, ({ label }) => label);
  return currentClasses().flatMap((label) => {
    const own = byLabel.get(label);
    if (!own) return [];
    const places = own.map((point) => ({ across: x(point.x), up: 1 - y(point.y) }));
    const wrong = own.filter(({ fitted }) => fitted !== undefined && fitted !== label).length;
    return `Class ${label} has ${counted(own.length, "point")}, ${whereabouts(places)}, with ${counted(wrong, "mistake")}.`;
  });
}

/** @param {Picture} picture */
function regions({ draft, fit }) {
  return [...group(regionsOf(draft.surface), ({ code }) => code)].map(([code, own]) => {
    const share = percent(sum(own, ({ cells }) => cells.length) / CELLS ** 2);
    const where = whereabouts(own[0].cells.map(middleOf));
    return `${fit.classes?.[code]} is predicted on ${share} of the stage, in ${counted(own.length, "region")}${own.length > 1 ? ", the largest" : ""} ${where}.`;
  });
}

/** @param {Picture} picture */
function predictions({ draft: { surface } }) {
  const { curve, values } = surface;
  if (curve) {
    const samples = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(
      (eighth) => curve[Math.round((eighth * (curve.length - 1)) / 8)],
    );
    return `From left to right in equal steps, the prediction is ${samples.map(figures).join(", ")}.`;
  }
  if (!values) return [];
  /** @param {number} value */
  const at = (value) => {
    const pixel = values.indexOf(value);
    const [across, up] = [(pixel % surface.width) / surface.width, pixel / values.length];
    return `${figures(value)}, ${whereabouts([{ across, up }]).replace("centred ", "")}`;
  };
  const [low = 0, high = 0] = extent(values);
  return `The prediction runs from ${at(low)}, to ${at(high)}.`;
}

/** The model and the scores that the page shows. */
export function describeResult() {
  const { fit } = engine;
  if (!fit?.counts) return "";
  const scores = currentScores().flatMap(({ name, detail, score, shown }) =>
    shown && score !== "–" ? `${name}${detail && ` ${detail}`}: ${score}.` : [],
  );
  const model = findModel(store.scene.model.name)?.title;
  return [`${model}, trained on ${inRows(fit.counts.train)}.`, ...scores].join(" ");
}

/** The data, and what the model makes of it. */
export function describeStage() {
  const { task, data } = store.scene;
  const [points, picture] = [currentPoints(), shownPicture()];
  const source = (findExample(data.generator) ?? findTable(data.table))?.title;
  const tested = points.filter(({ test }) => test).length;
  return [
    `${source ? `${source}: ` : ""}${counted(points.length - tested, "training point")} and ${counted(tested, "test point")}.`,
    axes(),
    task === "classification" ? classes(points) : [],
    describeResult(),
    desk.overlay?.surface ? `The stage shows ${desk.overlay.shows}.` : [],
    picture ? [...regions(picture), predictions(picture)].flat() : [],
  ]
    .flat()
    .join(" ");
}
