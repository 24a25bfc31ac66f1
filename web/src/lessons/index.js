import "./lesson-pane.js";
import "./exercises.css";
import "./lesson-list.css";
import "./lesson-pane.css";
import "./prose.css";

export { copyStep } from "./copy-step.js";
export { course } from "./course.js";
export { showLessons } from "./lesson-list.js";
