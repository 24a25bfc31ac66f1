/** Undo and redo from the keyboard, anywhere but in a field that has its own. */

import { canChange } from "./panels/offer.js";
import { store } from "./state.js";

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
    const key = event.key.toLowerCase();
    if (
      typing ||
      event.defaultPrevented ||
      !(event.ctrlKey || event.metaKey) ||
      !["z", "y"].includes(key)
    )
      return;
    if (!canChange("header.undo")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
}
