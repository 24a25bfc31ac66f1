/** Names each shaded region, so that its class does not rest on its colour alone. */

import { cross, greatest, least, range, sum } from "d3-array";
import { html } from "lit";
import { classMark } from "../panels/class-mark.js";
import { Panel } from "../panels/panel.js";
import { currentClasses, currentView, desk } from "../state.js";
import { scale } from "../theme.js";
import { currentPoints, shownPicture } from "./painter.js";
import { CELLS, clearances, codeAt, middleOf, regionsOf } from "./regions.js";
import { onRest } from "./rest.js";
import { invitesToDraw } from "./status.js";
import { scalesOf } from "./view.js";

/**
 * @import { Picture } from "../engine/picture.js"
 * @import { Label } from "../scene/schema.js"
 * @import { Region } from "./regions.js"
 * @typedef {{ label: Label, cell: number }} Name
 */

const REST_MS = 150;
const MOST_NAMES = 20;
const NAME_PX = { height: 20, mark: 28, letter: 8, longest: 144 }; // about as the styles make it
const HINT_ABOVE = 0.82; // a share of the height

/** The cells that hold a point, or lie under the hint. @param {Picture} picture */
function takenCells({ screen }) {
  const { x, y } = scalesOf(screen, { width: CELLS, height: CELLS });
  const taken = new Set();
  for (const point of currentPoints()) {
    const [column, row] = [Math.floor(x(point.x)), Math.floor(CELLS - y(point.y))];
    if (column >= 0 && column < CELLS) taken.add(row * CELLS + column);
  }
  if (invitesToDraw())
    for (let cell = CELLS * Math.floor(HINT_ABOVE * CELLS); cell < CELLS ** 2; cell++)
      taken.add(cell);
  return taken;
}

/** How many cells a name covers to each side, and above and below. @param {Label} label */
function reachOf(label) {
  const { height, mark, letter, longest } = NAME_PX;
  const width = Math.min(mark + letter * String(label).length, longest);
  /** @param {number} pixels @param {number} side */
  const halfInCells = (pixels, side) => Math.ceil((scale() * pixels * CELLS) / side / 2);
  return { across: halfInCells(width, desk.size.width), up: halfInCells(height, desk.size.height) };
}

/**
 * The cell where a name is furthest from points and edges, or where it was if that is nearly as good.
 * @param {Label} label @param {Region} region @param {Set<number>} taken @param {Name[]} before
 */
function clearPlace(label, region, taken, before) {
  const { across, up } = reachOf(label);
  const room = clearances(region, taken, across - 1);
  const [cell, most = 0] = greatest(room, ([, steps]) => steps) ?? [];
  if (most <= up) return undefined;
  const kept = before.find((name) => (room.get(name.cell) ?? 0) > Math.max(up, most / 2));
  return kept?.cell ?? cell;
}

/** The cell where a name hides the fewest points. @param {Label} label @param {Region} region @param {Set<number>} taken */
function crowdedPlace(label, region, taken) {
  const { across, up } = reachOf(label);
  const covered = cross(
    range(-up, up + 1),
    range(-across, across + 1),
    (row, column) => row * CELLS + column,
  );
  const fitting = [...clearances(region, new Set(), across - 1)].filter(([, steps]) => steps >= up);
  return least(fitting, ([cell]) =>
    sum(covered, (offset) => Number(taken.has(cell + offset))),
  )?.[0];
}

/** A name hides points only if its class would otherwise have none. @param {Picture} picture @param {Name[]} before */
function namesFor(picture, before) {
  const regions = regionsOf(picture.draft.surface).slice(0, MOST_NAMES);
  const taken = regions.length ? takenCells(picture) : new Set();
  /** @type {Name[]} */
  const names = [];
  for (const region of regions) {
    const label = picture.fit.classes?.[region.code] ?? "";
    const named = names.some((name) => name.label === label);
    const cell =
      clearPlace(label, region, taken, before) ??
      (named ? undefined : crowdedPlace(label, region, taken));
    if (cell !== undefined) names.push({ label, cell });
  }
  return names;
}

class RegionNames extends Panel {
  /** @type {Name[]} */
  #names = [];
  /** @type {Picture | null} The one that they were placed on. */
  #picture = null;

  /** @override */
  firstUpdated() {
    onRest(REST_MS, () => this.#place());
  }

  #place() {
    const picture = shownPicture();
    if (!picture || picture === this.#picture) return;
    this.#names = namesFor(picture, this.#names);
    this.#picture = picture;
    this.requestUpdate();
  }

  /** Between rests, a name shows only while it is still true. @override */
  render() {
    const [picture, view, classes] = [shownPicture(), currentView(), currentClasses()];
    const inView = `${picture?.screen.x} ${picture?.screen.y}` === `${view.x} ${view.y}`;
    return this.#names.map(({ label, cell }) => {
      const { across, up } = middleOf(cell);
      const holds =
        inView && picture?.fit.classes?.[codeAt(picture.draft.surface, across, up) ?? -1] === label;
      return html`<span ?hidden=${!holds} style="--across: ${across}; --up: ${up}">${classMark(classes.indexOf(label))}<b>${label}</b></span>`;
    });
  }
}

customElements.define("region-names", RegionNames);
