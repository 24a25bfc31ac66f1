/** The current scene as a step, for someone who is writing a lesson. */

import { html, render } from "lit";
import { isBuiltin } from "../scene/schema.js";
import { store } from "../state.js";
import { stepFor } from "./format/scenes.js";

/** @param {HTMLElement} place Where to show the step, and what became of it. */
export async function copyStep(place) {
  const { table } = store.scene.data;
  if (table !== undefined && !isBuiltin(table)) {
    const advice = "A lesson cannot hold your file. Use an example, a drawing or a built-in table.";
    return render(html`<p role="alert">${advice}</p>`, place);
  }
  const step = stepFor(store.scene);
  let outcome = "Copied. Paste it into your lesson's file.";
  try {
    await navigator.clipboard.writeText(step);
  } catch {
    outcome = "The step is selected, so copy it yourself.";
  }
  render(
    html`<textarea readonly rows="8" aria-label="Lesson step" .value=${step}></textarea><p role="status">${outcome}</p>`,
    place,
  );
  place.querySelector("textarea")?.select();
}
