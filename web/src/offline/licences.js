import { html } from "lit";
import { embedded } from "./files.js";

const PATH = "licences.txt";

/** @param {{ currentTarget: HTMLElement }} event */
async function fill({ currentTarget }) {
  const box = /** @type {HTMLTextAreaElement} */ (currentTarget.lastElementChild);
  box.value ||= (await embedded?.fetch(PATH).text()) ?? "";
}

/** The one-file edition has nothing to link to, so it shows the text in place. */
export const licences = embedded
  ? html`<details @toggle=${fill}><summary>Licences</summary><textarea readonly rows="12" aria-label="Licences" style="width: 100%"></textarea></details>`
  : html`<p><a href=${PATH} target="_blank">Licences</a></p>`;
