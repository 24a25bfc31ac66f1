/** The student's own scene and its history, set aside while a lesson is open. */

import { parseScene } from "../scene/schema.js";
import { memorise, recall } from "../scene/tab-memory.js";
import { desk, store } from "../state.js";

/** @import { Scene } from "../scene/schema.js" */

const MOST_STORED_POINTS = 25_000; // about a tenth of what a tab's storage holds

/** The end of a history, as far back as is worth storing. @param {Scene[]} scenes */
function latest(scenes) {
  let points = 0;
  const tooFar = scenes.findLastIndex(({ data }) => {
    points += 20 + (data.X?.length ?? 0) + (data.edits?.length ?? 0) + (data.removed?.length ?? 0);
    return points > MOST_STORED_POINTS;
  });
  return scenes.slice(tooFar + 1);
}

/** What was set aside before a reload. */
function recalled() {
  const scene = recall("own", parseScene);
  const history = recall("own-history", ({ past, future }) => ({
    past: past.map(parseScene),
    future: future.map(parseScene),
  }));
  return scene && { scene, past: [], future: [], ...history };
}

/** Returns the function that brings it back. @param {boolean} reloaded Whether the page has just loaded. */
export function setAside(reloaded) {
  const work = (reloaded && recalled()) || store.snapshot();
  const { tool, ink, testPen } = desk;
  memorise("own-history", undefined);
  memorise("own", work.scene);
  memorise("own-history", { past: latest(work.past), future: latest(work.future) });
  return () => {
    for (const name of ["own", "own-history"]) memorise(name, undefined);
    store.restore(work);
    desk.update({ tool, ink, testPen });
  };
}
