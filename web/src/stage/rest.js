/** For work that is wanted once a change is over, and never on each frame of a drag. */

import { engine, onChange } from "../state.js";

/** Call back when the picture is current and nothing has changed for a while. @param {number} milliseconds @param {() => void} listener */
export function onRest(milliseconds, listener) {
  let changedAt = 0;
  let timer = 0;
  function check() {
    const left = changedAt + milliseconds - performance.now();
    timer = left > 0 ? window.setTimeout(check, left) : 0;
    if (!timer && engine.current) listener();
  }
  onChange(() => {
    changedAt = performance.now();
    timer ||= window.setTimeout(check, milliseconds);
  }, new AbortController().signal);
}
