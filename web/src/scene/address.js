/** Keeps the scene and the browser's address in step, so that a reload or a copied link holds it. */

import { fromFragment, publicPart, toFragment } from "./link.js";
import { parseScene } from "./schema.js";
import { memorise, recall } from "./tab-memory.js";

/**
 * @import { Scene } from "./schema.js"
 * @import { SceneStore } from "./store.js"
 */

const PAUSE_MS = 350; // Safari allows 100 changes of address in 30 s

export class Address {
  #store;
  /** @type {Scene | null} The scene that the address holds. */
  #written;
  /** @type {number | undefined} */
  #timer;

  /** @param {SceneStore} store @param {(problem: Error) => void} complain */
  constructor(store, complain) {
    this.#store = store;
    this.#written = store.scene;
    store.addEventListener("change", () => this.#writeSoon());
    addEventListener("pagehide", () => this.#stash());
    addEventListener("hashchange", async () => {
      try {
        const scene = await fromFragment(location.hash);
        if (scene) store.set(scene);
      } catch (problem) {
        complain(/** @type {Error} */ (problem));
        await this.write();
      }
    });
  }

  /** Open what the address holds, or what this tab had not yet put there when it was reloaded. */
  async restore() {
    const unsaved = recall("unsaved", ({ fragment, scene }) =>
      fragment === location.hash ? parseScene(scene) : undefined,
    );
    const scene = unsaved ?? (await fromFragment(location.hash));
    if (!scene) return;
    this.#store.replace(scene);
    if (!unsaved) this.#written = scene;
  }

  /** Bring the address up to date. Resolves to whether the scene fits in it. */
  async write() {
    const { scene } = this.#store;
    const fragment = await toFragment(scene);
    if (scene !== this.#store.scene) return fragment !== "";
    try {
      history.replaceState(null, "", location.href.split("#")[0] + fragment);
      this.#written = fragment && publicPart(scene) === scene ? scene : null;
      this.#stash();
    } catch {
      this.#writeSoon(); // the browser's rate limit
    }
    return fragment !== "";
  }

  #writeSoon() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(
      () => this.#written !== this.#store.scene && this.write(),
      PAUSE_MS,
    );
  }

  /** What the address lacks is kept in the tab: the last moment's edits, or a file's. */
  #stash() {
    const { scene } = this.#store;
    memorise("unsaved", this.#written === scene ? undefined : { fragment: location.hash, scene });
  }
}
