/** The page's verbs for the page that embeds it. docs/embedding.md describes the messages. */

import * as v from "valibot";
import { isBuiltin } from "../scene/schema.js";
import { store } from "../state.js";
import { watchForOwnData } from "./seal.js";

/** @typedef {ReturnType<typeof import("../api.js").createApi>} Api */

const PAUSE_MS = 150;
const SEALED =
  "A file or pasted cells have been opened in this frame. They are private, so it answers " +
  "nothing more until it is loaded again.";

const Addressed = v.object({
  pyml: v.number(),
  id: v.union([v.number(), v.pipe(v.string(), v.maxLength(100))]),
});
const VERBS = /** @type {const} */ (["ready", "setScene", "getScene", "getResults", "predict"]);
const Call = v.object({
  pyml: v.literal(1),
  verb: v.picklist([...VERBS, "listen"]),
  argument: v.optional(v.unknown()),
});
const WithTable = v.object({ data: v.object({ table: v.string() }) });
const Rows = v.pipe(
  v.array(v.array(v.nullable(v.union([v.number(), v.string(), v.boolean()])))),
  v.maxLength(100_000),
);

/** @param {Api} api @param {() => void} start Starts Python, if the frame is not yet in view. */
export function answerHost(api, start) {
  const seal = watchForOwnData();
  /** @type {string | undefined} The origin that asked for changes. */
  let listener;

  /** @type {Record<v.InferOutput<typeof Call>["verb"], (argument: unknown, origin: string) => unknown>} */
  const verbs = {
    ready: () => api.ready,
    getScene: () => api.getScene(),
    setScene(scene) {
      if (v.is(WithTable, scene) && !isBuiltin(scene.data.table))
        throw new Error("An embedding page can name only a built-in table.");
      return api.setScene(scene);
    },
    getResults() {
      start();
      return api.getResults();
    },
    predict(rows) {
      if (!v.is(Rows, rows))
        throw new Error("Give a list of up to 100,000 rows, each a list of values.");
      start();
      return api.predict(rows);
    },
    listen(_, origin) {
      listener = origin;
    },
  };

  /** @param {unknown} call @param {string} origin */
  async function answer(call, origin) {
    if (!v.is(Call, call))
      throw new Error(`A message needs pyml: 1 and a verb: ${VERBS.join(", ")} or listen.`);
    return verbs[call.verb](call.argument, origin);
  }

  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== parent || !v.is(Addressed, data)) return;
    const to = origin === "null" ? "*" : origin;
    const refuse = () => send({ id: data.id, error: SEALED }, to);
    if (seal.aborted) return refuse();
    // A file may be opened while the answer is worked out. Even when that ends is then private.
    seal.addEventListener("abort", refuse);
    const reply = await answer(data, to).then(
      (value) => ({ value }),
      (problem) => ({ error: String(problem.message) }),
    );
    seal.removeEventListener("abort", refuse);
    if (!seal.aborted) send({ id: data.id, ...reply }, to);
  });

  onSettledChange(api, (detail) => {
    if (listener && !seal.aborted) send({ event: "change", detail }, listener);
  });
  seal.addEventListener("abort", () => send({ event: "private" }, "*"));
  send({ event: "loaded" }, "*");
}

/** @param {object} message @param {string} origin */
const send = (message, origin) => parent.postMessage({ pyml: 1, ...message }, origin);

/** @param {Api} api @param {(detail: object) => void} report */
function onSettledChange(api, report) {
  /** @type {number | undefined} */
  let timer;
  let seen = store.scene;
  store.addEventListener("change", () => {
    const { scene } = store;
    if (scene === seen) return;
    seen = scene;
    clearTimeout(timer);
    timer = window.setTimeout(async () => {
      const results = await api.getResults().catch(() => null);
      if (results && scene === store.scene) report({ scene: api.getScene(), results });
    }, PAUSE_MS);
  });
}
