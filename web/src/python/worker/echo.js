/** The other end of ../pulse.js. */

const ECHO = `onmessage = ({ ports: [page] }) => {
  page.onmessage = ({ data }) => page.postMessage(data);
  page.postMessage(null);
  postMessage(null);
};`;

/** Held, so that it is never collected. @type {Worker[]} */
const started = [];

/**
 * Settles once the echo runs, which needs this thread to be free, or has failed to.
 * @param {MessagePort} port
 */
export function startEcho(port) {
  return new Promise((resolve) => {
    const echo = new Worker(`data:text/javascript,${encodeURIComponent(ECHO)}`, { type: "module" });
    started.push(echo);
    echo.onmessage = resolve;
    echo.onerror = (event) => resolve(event.preventDefault());
    echo.postMessage(null, [port]);
  }).catch(() => {}); // Python works without it.
}
