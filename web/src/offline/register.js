import { framed } from "../embed/framed.js";
import { embedded } from "./files.js";

/** Have the service worker store the site. A frame is a guest in another page, and stores nothing. */
export function keepForOffline() {
  if (embedded || framed) return;
  // Private windows and plain http refuse, and the site then works as any other does.
  setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}));
}
