/** `window.pyml`: the page's verbs, for scripts. */

import { sameFit } from "./engine/results.js";
import { needsValidation } from "./engine/validator.js";
import { currentNotices } from "./panels/notice-list.js";
import { parseScene } from "./scene/schema.js";
import { address, desk, engine, store } from "./state.js";

/**
 * @param {() => void} paint Paints now, since a hidden tab gets no animation frames.
 * @param {Promise<void>} restoring Settles once the link's scene is in place.
 */
export function createApi(paint, restoring) {
  /** @param {() => boolean} done */
  async function once(done) {
    await restoring;
    while (desk.opening !== null) {
      await new Promise((resolve) => desk.addEventListener("change", resolve, { once: true }));
    }
    await engine.until(done);
    paint();
  }

  return {
    get ready() {
      return once(() => engine.current);
    },

    /** @param {unknown} given */
    async setScene(given) {
      const scene = parseScene(given);
      await restoring;
      store.set(scene);
      await Promise.all([once(() => engine.current), address.write()]);
    },

    getScene: () => JSON.parse(JSON.stringify(store.scene)),

    async getResults() {
      await once(() => engine.settled);
      const { fit } = engine;
      const { task, data } = store.scene;
      const validated = needsValidation(fit) && sameFit(fit?.scene, store.scene);
      return structuredClone({
        task,
        rows: fit?.rows ?? engine.rowsOf(store.scene)?.count ?? data.X?.length ?? 0,
        features: fit?.features ?? data.features ?? [],
        target: fit?.target ?? data.target ?? null,
        scores: {
          train: fit?.scores?.train ?? null,
          test: (validated ? engine.validator?.result?.score : fit?.scores?.test) ?? null,
        },
        baseline: (validated ? engine.validator?.result?.baseline : fit?.baseline?.test) ?? null,
        bestPossible: engine.best ?? null,
        crossValidated: validated,
        notices: [...currentNotices(), ...(desk.message ? [desk.message] : [])],
        error: fit?.error ?? null,
      });
    },

    /** @param {unknown} X */
    async predict(X) {
      return Array.isArray(X) && X.length === 0
        ? []
        : (await engine.ask("stage.predict", { X })).predictions;
    },
  };
}
