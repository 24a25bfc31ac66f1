/** The grid's header and rows. */

import { html, nothing } from "lit";
import { figures, percent } from "../../numerals.js";
import { classMark } from "../../panels/class-mark.js";
import { icon } from "../../panels/icons.js";

/**
 * @import { Label } from "../../scene/schema.js"
 * @import { Geometry, GridColumn } from "./geometry.js"
 * @import { Cell, Line, Sheet } from "./sheet.js"
 *
 * @typedef {object} Drawing
 * @property {Sheet} sheet
 * @property {Geometry} geometry
 * @property {{ position: number, column: number }} cursor The header is at position −1.
 * @property {number | undefined} chosen The row that the stage singles out.
 * @property {Map<string, number> | null} inks Each class's colour, or null for regression.
 *
 * @typedef {{ content?: unknown, look?: string, title?: string }} Face
 */

export const CURSOR_ID = "grid-cursor";

/** @param {Drawing} drawing */
export function headerRow(drawing) {
  const { sort, falling } = drawing.sheet.arrangement;
  const cells = cellsOf(drawing, -1, ({ key, name, ignored }) => ({
    content: html`<span>${name}</span>${key === sort && (key !== null || falling) ? icon(falling ? "down" : "up") : nothing}`,
    title: ignored ? `${name} (ignored by the model)` : name,
  }));
  return html`<div role="row" class="head" aria-rowindex="1">${cells}</div>`;
}

/** @param {Drawing} drawing @param {number} position @param {number} row */
export function bodyRow(drawing, position, row) {
  const { sheet, geometry, chosen, inks } = drawing;
  const line = leadingLine(drawing, row);
  const outcome = sheet.isCurrent(line) ? line : undefined;
  const cells = cellsOf(drawing, position, ({ key }) => {
    if (key === null) return { content: (row + 1).toLocaleString("en") };
    if (key === "use") return { content: line?.use, look: "quiet" };
    if (key === "prediction") return predictionFace(outcome, inks);
    if (key === "figure") return { content: figureOf(outcome?.figure, inks !== null) };
    return key ? cellFace(sheet.cell(row, Number(key))) : cellFace(line?.target, inks);
  });
  return html`
    <div role="row" class=${line?.use === "erased" ? "erased" : ""} aria-rowindex=${position + 2} aria-selected=${row === chosen} style="top: ${geometry.topOf(position)}px">${cells}</div>
  `;
}

/** The line from which a row's use, target and outcome are shown. @param {Pick<Drawing, "sheet" | "geometry">} drawing @param {number} row */
export function leadingLine({ sheet, geometry }, row) {
  const lines = placesOf(geometry).map((place) => sheet.line(row, place));
  return lines.find((line) => sheet.isCurrent(line)) ?? lines.find(Boolean);
}

/** The sheet's columns that are in view. @param {Geometry} geometry */
export function placesOf({ shown, columns }) {
  const places = shown.map((index) => Number(columns[index].key)).filter((place) => place > 0);
  return places.length ? places : [1];
}

/** @param {Drawing} drawing @param {number} position @param {(column: GridColumn) => Face} faceOf */
function cellsOf({ sheet, geometry, cursor }, position, faceOf) {
  const { sort, falling } = sheet.arrangement;
  return geometry.shown.map((index) => {
    const column = geometry.columns[index];
    const { content, look, title } = faceOf(column);
    const { pinned, gap } = geometry;
    const here = cursor.position === position && cursor.column === index;
    const looks = [
      look,
      column.numeric && "numeric",
      column.ignored && "quiet",
      index < pinned && "pinned",
      index === pinned - 1 && "last-pinned",
    ];
    const offset =
      index < pinned
        ? `left: ${column.left}px`
        : `margin-left: ${index === geometry.shown[pinned] ? gap : 0}px`;
    const order = falling ? "descending" : "ascending";
    return html`<div
      role=${position < 0 ? "columnheader" : index ? "gridcell" : "rowheader"}
      id=${here ? CURSOR_ID : nothing}
      class=${looks.filter(Boolean).join(" ")}
      style="width: ${column.width}px; ${offset}"
      title=${title ?? nothing}
      aria-colindex=${index + 1}
      aria-sort=${position < 0 && column.key === sort ? order : nothing}
      aria-readonly=${position >= 0 && typeof column.key !== "number" ? "true" : nothing}
    >${content}</div>`;
  });
}

/** @param {Cell | undefined} cell @param {Drawing["inks"]} [inks] @returns {Face} */
function cellFace(cell, inks) {
  if (!cell) return {};
  const [text, missing, edited] = cell;
  const notes = [missing && text && "counts as missing", edited && "edited"].filter(Boolean);
  return {
    content: html`${markOf(text, inks)}<span>${text || "missing"}</span>`,
    look: `${missing ? "missing" : ""} ${edited ? "edited" : ""}`,
    title: notes.length ? `${text} (${notes.join(", ")})` : text.length > 20 ? text : undefined,
  };
}

/** @param {Line | undefined} line @param {Drawing["inks"]} inks @returns {Face} */
function predictionFace(line, inks) {
  const value = line?.prediction ?? null;
  if (value === null) return {};
  if (!inks) return { content: figures(Number(value)) };
  const cross = html`<b role="img" aria-label="mistake">${icon("close")}</b>`;
  return {
    content: html`${markOf(value, inks)}<span>${value}</span>${line?.wrong ? cross : nothing}`,
    look: line?.wrong ? "wrong" : "",
  };
}

/** @param {Label} label @param {Drawing["inks"]} [inks] */
function markOf(label, inks) {
  const ink = inks?.get(String(label));
  return ink === undefined ? nothing : classMark(ink);
}

/** @param {number | null | undefined} figure @param {boolean} isShare */
function figureOf(figure, isShare) {
  if (figure === null || figure === undefined) return nothing;
  return isShare ? percent(figure) : figures(figure);
}
