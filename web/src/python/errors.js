/** An exception that a request raised. The interpreter is still usable. */
export class PythonError extends Error {
  name = "PythonError";

  /** @param {{kind: string, message: string, traceback: string}} exception */
  constructor({ kind, message, traceback }) {
    super(message);
    /** The name of the exception's class, such as "ValueError". */
    this.kind = kind;
    this.traceback = traceback;
  }
}

/** The interpreter is gone, because it crashed or was terminated. Start another. */
export class PythonStopped extends Error {
  name = "PythonStopped";
}
