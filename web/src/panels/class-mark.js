import { html } from "lit";
import { SHAPES } from "../stage/palette.js";

/** A class's shape in its colour. @param {number} ink */
export const classMark = (ink) => html`
  <svg class="class-mark" viewBox="-1.5 -1.5 3 3" style="fill: var(--class-${ink})" aria-hidden="true">
    <path d=${SHAPES[ink] ?? ""}></path>
  </svg>
`;
