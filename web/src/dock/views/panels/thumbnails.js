/** Small pictures of the stage, each with another surface. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Picture } from "../../../engine/picture.js";
import { Backdrop } from "../../../stage/backdrop.js";
import { drawCurve } from "../../../stage/curve.js";
import { heatRange } from "../../../stage/heat.js";
import { Marks } from "../../../stage/marks.js";
import { currentPoints } from "../../../stage/painter.js";
import { scalesOf } from "../../../stage/view.js";
import { currentClasses, store } from "../../../state.js";
import { inkOf } from "../colours.js";
import { currentPalette } from "../palette.js";
import { scroller } from "../scroller.js";
import "./thumbnails.css";

/**
 * @import { Action, Host, PlacedSurface } from "../figure.js"
 * @typedef {{ caption: string, note: string, surface: PlacedSurface | null, action: Action | null, strong: boolean }} Item
 */

const SIZE = { width: 320, height: 240 };
const MOST_POINTS = 300;
const [backdrop, marks] = [new Backdrop(), new Marks()];

/** @param {PlacedSurface | null} surface @param {boolean} withPoints */
function paint(surface, withPoints) {
  const canvas = Object.assign(document.createElement("canvas"), SIZE);
  const context = canvas.getContext("2d");
  if (!surface || !context) return canvas;
  const [palette, points] = [currentPalette(), currentPoints()];
  const screen = { x: surface.x, y: surface.y, ...SIZE };
  const { scene } = store;
  const picture = new Picture({ scene, error: null, notices: [] }, scene, screen, surface);
  const heat = surface.values ? heatRange(points) : null;
  const look = { palette, density: 1, width: SIZE.width, classify: false, heat };
  if (surface.codes || surface.values) {
    const classes = currentClasses();
    const inks = surface.classes.map((label) => inkOf(label, classes));
    context.setTransform(1, 0, 0, -1, 0, SIZE.height);
    context.drawImage(backdrop.image(picture, palette, inks, heat ?? [0, 1], 1.25), 0, 0);
    context.resetTransform();
  }
  const stride = Math.ceil(points.length / MOST_POINTS);
  const shown = points.filter((point, i) => withPoints && !point.test && i % stride === 0);
  const scales = scalesOf(screen, screen);
  if (shown.length) marks.draw(context, shown, scales, look);
  if (surface.curve) drawCurve(context, picture, scales, { palette, density: 1.5 });
  return canvas;
}

/** @param {{ items: Item[], points: boolean, title: string }} panel @param {Host} host */
export function draw({ items, points, title }, host) {
  /** @param {Item} item */
  const tile = ({ caption, note, surface, action, strong }) => {
    const body = html`
      ${guard([surface, currentPalette()], () => paint(surface, points))}
      <span>${caption}</span>${note ? html`<small>${note}</small>` : nothing}
    `;
    return action
      ? html`<button class="thumbnail" aria-pressed=${strong} title=${action.label} @click=${() => host.act(action)}>${body}</button>`
      : html`<div class="thumbnail ${strong ? "strong" : ""}">${body}</div>`;
  };
  return scroller(title || "Pictures", items.map(tile));
}
