/** A drawn distribution over the stage: each blob's outline with its handles, or the curve and its band. */

import { range } from "d3-array";
import { pointer } from "d3-selection";
import { html, nothing, svg } from "lit";
import { Panel } from "../panels/panel.js";
import { isEdited } from "../scene/edits.js";
import { changeBlob, onOutline, removeBlob, stretched } from "../scene/truth-edits.js";
import { complain, currentClasses, currentTool, currentView, desk, store } from "../state.js";
import { placeAt } from "./brush.js";
import { ARROWS, STEP } from "./keyboard.js";
import { scalesOf } from "./view.js";

/**
 * @import { Place } from "../scene/edits.js"
 * @import { SceneData } from "../scene/schema.js"
 * @import { Blob } from "../scene/truth-edits.js"
 * @import { Pixel } from "./brush.js"
 */

/** @param {Place} place @returns {Pixel} */
function pixelOf(place) {
  const { x, y } = scalesOf(currentView(), desk.size);
  return [x(place.x), y(place.y)];
}

/** @param {Place[]} places */
const path = (places) =>
  `M${places.map((place) => pixelOf(place).map((value) => value.toFixed(1))).join("L")}`;

/** @param {NonNullable<SceneData["curve"]>} curve */
function curveAndBand({ x: [low, high], y, noise }) {
  /** @param {number} spreads */
  const line = (spreads) =>
    y.map((value, i) => ({
      x: low + ((high - low) * i) / (y.length - 1),
      y: value + spreads * noise[i],
    }));
  return svg`<path class="band" d="${path([...line(2), ...line(-2).reverse()])}Z"></path><path class="curve" d=${path(line(0))}></path>`;
}

/** @param {Blob} blob */
const outline = (blob) =>
  svg`<path style="stroke: var(--class-${blob.class})" d="${path(range(0, 360, 5).map((degrees) => onOutline(blob, degrees)))}Z"></path>`;

/** @param {number} index */
function remove(index) {
  try {
    store.set(removeBlob(store.scene, index));
  } catch (problem) {
    complain(problem);
  }
}

class TruthEditor extends Panel {
  /** @override */
  render() {
    const { data } = store.scene;
    if (isEdited(data) || currentTool() !== "shape") return nothing;
    return html`
      <svg aria-hidden="true">${data.curve ? curveAndBand(data.curve) : data.blobs?.map(outline)}</svg>
      ${data.blobs?.map((blob, index) => this.#handles(blob, index))}
    `;
  }

  /** @param {Blob} blob @param {number} index */
  #handles(blob, index) {
    const name = `blob ${index + 1}, of class ${currentClasses()[blob.class]}`;
    const [x, y] = blob.centre;
    const corner = pixelOf(onOutline(blob, 225));
    return html`
      ${this.#handle(index, `Move ${name}`, { x, y }, (place) => ({ centre: [place.x, place.y] }), "centre")}
      ${[0, 1].map((axis) => this.#handle(index, `Stretch and turn ${name}, along axis ${axis + 1}`, onOutline(blob, 90 * axis), (place) => stretched(blob, axis, place)))}
      <button class="handle remove" style="translate: ${corner[0]}px ${corner[1]}px" aria-label="Remove ${name}" title="Remove" @click=${() => remove(index)}></button>
    `;
  }

  /** @param {number} index @param {string} label @param {Place} place @param {(place: Place) => Partial<Blob>} changesAt */
  #handle(index, label, place, changesAt, kind = "end") {
    const [left, top] = pixelOf(place);
    /** @param {Pixel} pixel */
    const moveTo = (pixel) =>
      store.preview({
        ...changeBlob(store.scene, index, changesAt(placeAt(pixel))),
        view: currentView(),
      });
    /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
    const dragged = (event) =>
      event.currentTarget.hasPointerCapture(event.pointerId) && moveTo(pointer(event, this));
    /** @param {KeyboardEvent} event */
    const keyed = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      moveTo([left + arrow[0] * STEP, top + arrow[1] * STEP]);
      store.commit();
    };
    return html`
      <button
        class="handle ${kind}"
        style="translate: ${left}px ${top}px; color: var(--class-${store.scene.data.blobs?.[index].class})"
        aria-label=${label}
        @pointerdown=${(/** @type {PointerEvent & { currentTarget: HTMLElement }} */ event) => event.currentTarget.setPointerCapture(event.pointerId)}
        @pointermove=${dragged}
        @lostpointercapture=${() => store.commit()}
        @keydown=${keyed}
      ></button>
    `;
  }
}

customElements.define("truth-editor", TruthEditor);
