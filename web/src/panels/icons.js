import { html } from "lit";

/** Strokes on a 20 × 20 square. */
const PATHS = {
  pen: "M3.5 16.5l.9-3.9 9-9a1.4 1.4 0 0 1 2 0l1 1a1.4 1.4 0 0 1 0 2l-9 9zM12 5l3 3",
  spray:
    "M5 9h6v8H5zM6.5 9V5.5h3V9M13 5.5h.01M15.5 3.5h.01M15.5 7.5h.01M18 5.5h.01M18 1.8h.01M18 9.2h.01",
  move: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  erase: "M17 16.5H6.5L3 13l9-9.5 5.5 5.5-7.2 7.5M7 8.8l5.5 5.4",
  undo: "M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  help: "M10 17.5a7.5 7.5 0 1 0 0-15 7.5 7.5 0 0 0 0 15zM7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.4M10 14h.01",
  moon: "M16.5 12A7 7 0 0 1 8 3.5 7 7 0 1 0 16.5 12z",
  sun: "M10 13a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM10 2v2M10 16v2M2 10h2M16 10h2M4.3 4.3l1.4 1.4M14.3 14.3l1.4 1.4M4.3 15.7l1.4-1.4M14.3 5.7l1.4-1.4",
  select: "M5 3l10.5 6.5-4.6 1.2L8.6 15zM11 11l3.5 5",
  up: "M5 12.5l5-5 5 5",
  down: "M5 7.5l5 5 5-5",
  download: "M10 3.5v9M6.5 9l3.5 3.5L13.5 9M3.5 12.5v4h13v-4",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  frame: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  axes: "M4 3v13h13M4 7H2.5M4 11.5H2.5M8.5 16v1.5M13 16v1.5",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  file: "M10 12.5V3.5M6.5 7L10 3.5 13.5 7M3.5 12.5v4h13v-4",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  html`<svg class="glyph" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
