// Usage: node read-lessons.mjs FILE… Prints a JSON list with each lesson, or its { mistake }.
import { readFileSync } from "node:fs";
import { parseLesson } from "../src/lessons/format/lesson.js";

const lessons = process.argv.slice(2).map((path) => {
  try {
    return parseLesson(readFileSync(path, "utf8"));
  } catch (problem) {
    return { mistake: /** @type {Error} */ (problem).message };
  }
});
console.log(JSON.stringify(lessons));
