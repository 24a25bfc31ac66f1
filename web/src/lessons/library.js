/** Where lessons come from: the folder beside the page, or a file that the user opens. */

import { fetchFile } from "../offline/files.js";
import { memorise, recall } from "../scene/tab-memory.js";
import { MOST_BYTES } from "./format/lesson.js";

const NAME = /^[\w-]{1,100}$/;
const OPENED = "file:";
const PATIENCE_MS = 15_000;
const TOO_LARGE = "A lesson can be at most 200 kB.";

/** The text of a file in `lessons/`, or null if there is none. @param {string} file */
async function readFromFolder(file) {
  const response = await fetchFile(`lessons/${file}`, {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The lesson could not be downloaded. Check the connection, and try again.");
  });
  return response.ok && response.body ? decode(response.body) : null;
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream */
async function decode(stream) {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let [text, size] = ["", 0];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new Error(TOO_LARGE);
    }
    text += decoder.decode(part.value, { stream: true });
  }
  const bad = text.search(/[\0\uFFFD]/);
  if (bad < 0) return text;
  throw new Error(`Line ${text.slice(0, bad).split("\n").length}: Save the file as UTF-8 text.`);
}

/** @returns {Promise<string[]>} */
export async function listLessons() {
  const text = await readFromFolder("index.json");
  try {
    return JSON.parse(text ?? "[]").filter((/** @type {string} */ name) => NAME.test(name));
  } catch {
    throw new Error('lessons/index.json must be a list of names, such as ["first", "second"].');
  }
}

/** @param {string} name */
export async function readLesson(name) {
  if (isOpened(name)) {
    const text = recall("lesson", (kept) => (kept.name === name ? String(kept.text) : undefined));
    if (text === undefined) throw new Error("It came from a file. Open that file again.");
    return text;
  }
  const text = NAME.test(name) ? await readFromFolder(`${name}.md`) : null;
  if (text === null) throw new Error("This site has no such lesson.");
  return text;
}

/** @param {string} name */
export const isOpened = (name) => name.startsWith(OPENED);

/** @param {File} file */
export const nameOfFile = (file) => OPENED + file.name;

/** @param {File} file */
export const readFile = (file) => decode(file.stream());

/** Keep an opened file's text for a reload. @param {string} name @param {string} text */
export const keepOpened = (name, text) => memorise("lesson", { name, text });
