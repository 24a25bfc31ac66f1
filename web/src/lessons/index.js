import "./lesson-pane.js";
import "./lessons.css";

export { copyStep } from "./copy-step.js";
export { course } from "./course.js";
export { showLessons } from "./lesson-list.js";
