// From file:// and in a sandboxed frame, Chromium starts a module worker only from a small data:
// URL. This one waits for a message, and imports the real worker from the source in it.
const LOADER = `onmessage = ({ data }) => {
  const source = new Blob([data.worker], { type: "text/javascript" });
  import(URL.createObjectURL(source))
    .then((worker) => worker.main(data))
    .then(() => postMessage({}), (error) => postMessage({ failure: String(error) }));
};`;

/**
 * A worker that passes its first message to the `main` of the module in that message's `worker`.
 * When `main` ends, it posts `{}` or `{failure}`.
 */
export const startLoader = () =>
  new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
