/** Keeps the stage's text alternative true, and says each new result once it has settled. */

import { engine } from "../state.js";
import { describeResult, describeStage } from "./description.js";
import { onRest } from "./rest.js";

const REST_MS = 500;

/** @param {Element} description @param {Element} announcement A polite live region. */
export function narrate(description, announcement) {
  let pressed = false;
  let due = false;

  function tell() {
    due = pressed; // a hand that pauses has not finished
    if (due || !engine.current) return;
    description.textContent = describeStage();
    const result = describeResult();
    if (engine.settled && result !== announcement.textContent) announcement.textContent = result;
  }

  onRest(REST_MS, tell);
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
    addEventListener(
      type,
      ({ button, target }) => {
        // A menu that opens may keep the end of its press to itself.
        pressed = type === "pointerdown" && button === 0 && !(target instanceof HTMLSelectElement);
        if (due) setTimeout(tell);
      },
      { capture: true },
    );
  }
}
