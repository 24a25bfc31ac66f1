// From file:// and in a sandboxed frame, Chromium starts a module worker only from a small data:
// URL. This one waits for a message, and imports the real worker from the source in it.
const LOADER = `let imported;
onmessage = ({ data }) => {
  imported ??= import(URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" })));
  if (data.early) return void imported.catch(() => {});
  imported
    .then((worker) => worker.main(data))
    .then(() => postMessage({}), (error) => postMessage({ failure: String(error) }));
};`;

/**
 * A worker that passes its first message to the `main` of the module in that message's `worker`.
 * When `main` ends, it posts `{}` or `{failure}`. A message that is `early` only imports the module.
 */
export const startLoader = () =>
  new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
