import { framed } from "../../embed/framed.js";
import { complain } from "../../state.js";

const REVOKE_AFTER_MS = 60_000; // the browser reads the blob some time after the click

/**
 * Hand the user a file.
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
  // A sandbox hides the frame's origin, and may drop a download without a word.
  if (framed && origin === "null")
    complain(
      "If nothing was saved, this frame may not download. Open it full size, and save there.",
    );
}
