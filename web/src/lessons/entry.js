/** All of lessons that the start-up holds: how to tell one, and how to load the rest. */

/** @param {File} file */
export const isLessonFile = ({ name }) => /\.(md|markdown)$/i.test(name);

/** @param {string} fragment */
export const namesLesson = (fragment) => new URLSearchParams(fragment.slice(1)).has("lesson");

export const loadLessons = () =>
  import("./index.js").catch(() => {
    throw new Error("The lessons could not be downloaded. Check the connection, and reload.");
  });
