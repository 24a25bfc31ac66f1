/**
 * Where the panels go around the stage. They are moved, not reordered by the styles, so that the
 * keyboard and a screen reader meet them in the order in which they show.
 */

import { framed } from "../embed/framed.js";
import { store } from "../state.js";
import { isProjecting, onThemeChange } from "../theme.js";
import "./data-panel.js";
import "./draw-panel.js";
import "./model-panel.js";
import "./notice-list.js";

const wide = matchMedia("(width >= 56rem)");
const medium = matchMedia("(width >= 36rem)");

const [lesson, data, draw, model, notices] = [
  "lesson-pane",
  "data-panel",
  "draw-panel",
  "model-panel",
  "notice-list",
].map((name) => document.createElement(name));
lesson.hidden = true;

/** @param {string} className @param {Element[]} parts */
function box(className, ...parts) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...parts);
  return element;
}

/** What follows the stage. @satisfies {Record<string, (dock: Element) => Element[]>} */
const ARRANGEMENTS = {
  sides: (dock) => [box("side left", lesson, data, draw), box("side right", model, notices), dock],
  projector: (dock) => [
    box("side left", lesson, box("controls", model, data, draw)),
    notices,
    dock,
  ],
  frame: (dock) => [lesson, notices, box("under", data, draw), model, dock],
  stack: (dock) => [lesson, dock, notices, draw, model, data],
  // A table's columns matter more than the pen.
  tableStack: (dock) => [lesson, dock, notices, data, draw, model],
};

/** @param {HTMLElement} main It holds the stage's section and the dock, which never move. */
export function arrangePanels(main) {
  const [centre, dock] = main.children;
  // Reading `matches` just after a change would make Chromium drop the "change" event.
  const room = { wide: wide.matches, medium: medium.matches };

  function suitable() {
    if (room.wide) return isProjecting() ? "projector" : "sides";
    if (framed && room.medium) return "frame";
    return store.scene.data.table === undefined ? "stack" : "tableStack";
  }

  function arrange() {
    const name = suitable();
    if (name === main.dataset.arrangement) return;
    main.dataset.arrangement = name;
    const focused = document.activeElement;
    fill(main, [centre, ...ARRANGEMENTS[name](dock)]);
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  }

  for (const [name, query] of Object.entries({ wide, medium })) {
    query.addEventListener("change", ({ matches }) => {
      Object.assign(room, { [name]: matches });
      arrange();
    });
  }
  store.addEventListener("change", arrange);
  onThemeChange(arrange);
  arrange();

  // On a phone the stage stays in view, and what has the focus must not scroll under it.
  new ResizeObserver(([{ borderBoxSize }]) =>
    document.documentElement.style.setProperty("--stage-height", `${borderBoxSize[0].blockSize}px`),
  ).observe(centre);
}

/** Like `replaceChildren`, but it leaves alone those that are in place. @param {Element} parent @param {Element[]} children */
function fill(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    const there = parent.children.item(place);
    if (child !== there) parent.insertBefore(child, there);
  });
}
