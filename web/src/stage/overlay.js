/** What the open view draws over the stage. */

import { nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Picture } from "../engine/picture.js";
import { Panel } from "../panels/panel.js";
import { complain, currentView, desk, screenFor, store } from "../state.js";

/** @type {{ surface: unknown, picture: Picture } | undefined} */
let latest;

/** The surface that the view shows in place of the model's, such as one member or an early round. */
export function overlayPicture() {
  const surface = desk.overlay?.surface;
  if (!surface) return null;
  if (latest?.surface !== surface) {
    const { scene } = store;
    const fit = { scene, error: null, notices: [], classes: surface.classes };
    const screen = { ...screenFor(scene), x: surface.x, y: surface.y };
    latest = { surface, picture: new Picture(fit, scene, screen, { ...surface, final: true }) };
  }
  return latest.picture;
}

class StageOverlay extends Panel {
  /** @type {typeof import("../dock/views/charts/overlay.js") | undefined} It comes with the views. */
  #charts;
  /** @type {unknown} */
  #loadingFor;

  /** @override */
  render() {
    const marks = desk.overlay?.marks;
    if (!marks?.length) return nothing;
    const charts = this.#charts;
    if (!charts) {
      this.#load(marks);
      return nothing;
    }
    return guard([marks, currentView(), desk.size], () =>
      charts.plotOverlay(marks, currentView(), desk.size),
    );
  }

  /** @param {unknown} marks It tries once for each set of them. */
  async #load(marks) {
    if (marks === this.#loadingFor) return;
    this.#loadingFor = marks;
    try {
      this.#charts = await import("../dock/views/charts/overlay.js");
      this.requestUpdate();
    } catch (problem) {
      complain(problem);
    }
  }
}

customElements.define("stage-overlay", StageOverlay);
