/**
 * The service worker. It stores one release whole. The next waits until every page of this one is
 * closed, so an open page keeps finding its own files.
 */

// @ts-expect-error The build writes this list.
import { files, page } from "pyml-release";
import { matchPrecache, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";

const worker = /** @type {any} */ (self);
/** Set by pyml's own server, behind which the files may change at any moment. */
const local = worker.SERVED_LOCALLY === true;
const home = new URL("./", location.href).href;
const released = new Set(files.map((/** @type {{ url: string }} */ file) => file.url));
const LESSON_LIST = "lessons/index.json";
const PATIENCE = 3; // seconds

const fresh = new NetworkFirst({
  cacheName: `pyml-lessons-${home}`,
  networkTimeoutSeconds: PATIENCE,
  fetchOptions: { cache: "no-cache" },
});

/** The name of the site's file at an address, if it is under the site. @param {URL} url */
function pathOf(url) {
  const address = url.origin + url.pathname;
  if (!address.startsWith(home)) return undefined;
  const path = address.slice(home.length);
  return path === "" || path === "index.html" ? page : path;
}

precache(files);

// A lecturer may add, edit and list lessons beside the site, with no new release.
registerRoute(
  ({ url, sameOrigin }) =>
    pathOf(url) === LESSON_LIST || (sameOrigin && url.pathname.endsWith(".md")),
  async (options) => {
    const shipped = await matchPrecache(pathOf(options.url) ?? "");
    const latest = fresh.handle(options).catch(() => shipped ?? Response.error());
    if (!shipped) return latest;
    // `fresh` waits for ever for a lesson that it has never seen.
    const late = new Promise((resolve) => setTimeout(resolve, (PATIENCE + 1) * 1000, shipped));
    return Promise.race([latest, late]);
  },
);

registerRoute(
  ({ url }) => released.has(pathOf(url)),
  async ({ url, request }) => {
    const kept = () => matchPrecache(pathOf(url));
    if (local) return fetch(request).catch(async () => (await kept()) ?? Response.error());
    return (await kept()) ?? fetch(request);
  },
);

if (local) worker.skipWaiting();
// The first visit's page works offline too, without a reload.
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
