import { html } from "lit";
import { licences } from "../offline/licences.js";

const TERMS = [
  ["Training, test", "The model learns from the filled points, and is tested on the hollow ones"],
  ["Accuracy", "The share of points given the right class"],
  ["R²", "1 for perfect predictions, 0 for always the mean, and negative for worse"],
  ["Cross-validated", "With no test points, each fifth of the rows is tested in turn"],
  ["Best possible", "What no model can beat on average, where the truth is known"],
  ["Baseline", "The score of always giving the commonest class, or the mean"],
  ["Seed", "Another seed draws another sample"],
];

const KEYS = [
  ["Arrow keys", "Move the cursor; further with Shift"],
  ["Enter or Space", "Use the tool; Move picks up, then drops"],
  ["Delete", "Erase at the cursor"],
  ["1 to 9, 0", "Choose a class"],
  ["P, S, M, E, V, H", "Pen, spray, move, erase, select, shape"],
  ["T", "Test pen on or off"],
  ["+ and −", "Zoom"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo (⌘ on a Mac)"],
];

/** @param {string[][]} entries */
const glossary = (entries) =>
  html`<dl class="glossary">${entries.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;

export const help = html`
  <p>
    Choose an example, draw points or open a file, then pick a model. It is fitted again after every
    change. A ring marks a point that it gets wrong: to see why, open Explain and choose the point.
  </p>
  ${glossary(TERMS)}
  <p>To zoom, scroll or pinch. To pan, drag with Shift or two fingers.</p>
  <details><summary>Keys, with the stage in focus</summary>${glossary(KEYS)}</details>
  <p>Everything runs in this browser, and nothing is uploaded.</p>
  ${licences}
`;
