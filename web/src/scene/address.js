/** Keeps the scene and the browser's address in step, so that a reload or a copied link holds it. */

import { followFileLink, framed, namesFile } from "../embed/framed.js";
import { loadLessons, namesLesson } from "../lessons/entry.js";
import { fromFragment, publicPart, toFragment } from "./link.js";
import { parseScene } from "./schema.js";
import { historyState, memorise, recall } from "./tab-memory.js";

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
  /** @type {{ fragment: string, leave: () => void } | null} What it holds in place of the scene. */
  #detour = null;
  /** @type {string | undefined} The fragment that a reload under way will open, whatever is written meanwhile. */
  #leftAt;

  /** @param {SceneStore} store @param {(problem: Error) => void} complain */
  constructor(store, complain) {
    this.#store = store;
    this.#written = store.scene;
    let { steps } = store;
    store.addEventListener("change", () => {
      this.#writeSoon();
      // At once, because a tab that crashes gives no notice, and by `pagehide` it is too late for
      // what storage refuses.
      if (store.steps !== steps) this.#stash();
      steps = store.steps;
    });
    addEventListener("beforeunload", () => {
      this.#leftAt = location.hash;
    });
    addEventListener("pagehide", () => this.#stash());
    addEventListener("hashchange", async ({ newURL }) => {
      try {
        const { hash } = new URL(newURL); // `write` may have replaced the address since
        if (namesLesson(hash)) return await (await loadLessons()).course.follow(hash);
        if (namesFile(hash)) return await followFileLink(hash);
        const scene = await fromFragment(hash);
        if (this.#detour) {
          this.#detour.leave();
          if (hash === (await toFragment(store.scene))) return; // the browser's Back
        }
        if (scene) store.set(scene);
      } catch (problem) {
        complain(/** @type {Error} */ (problem));
        await this.write();
      }
    });
  }

  /** Open what the address holds, or what this tab had not yet put there when it was reloaded. */
  async restore() {
    if (namesLesson(location.hash)) return (await loadLessons()).course.follow(location.hash, true);
    const unsaved = recall("unsaved", ({ fragment, leftAt, scene }) =>
      fragment === location.hash || leftAt === location.hash ? parseScene(scene) : undefined,
    );
    const { hash } = location;
    const scene = unsaved ?? (await fromFragment(hash));
    if (scene) this.#store.replace(scene);
    if (scene && !unsaved) this.#written = scene;
    if (namesFile(hash)) {
      this.#written = this.#store.scene; // so the address names the file until it is open
      await followFileLink(hash);
    }
  }

  /** The open lesson's link, if there is one. */
  get detour() {
    return this.#detour?.fragment;
  }

  /** Hold a lesson's link, or with null the scene again. @param {{ fragment: string, leave: () => void } | null} detour */
  divert(detour) {
    this.#detour = detour;
    this.#written = null;
    this.write();
  }

  /** Bring the address up to date. Resolves to whether the scene fits in it. */
  async write() {
    const { scene } = this.#store;
    const fragment = await (this.detour ?? toFragment(scene));
    if (framed || scene !== this.#store.scene) return fragment !== "";
    try {
      history.replaceState(historyState(), "", location.href.split("#")[0] + fragment);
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
    const [fragment, leftAt] = [location.hash, this.#leftAt];
    const held = this.#written === scene && (leftAt ?? fragment) === fragment;
    memorise("unsaved", held || this.#detour ? undefined : { fragment, leftAt, scene });
  }
}
