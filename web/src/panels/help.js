import { html } from "lit";
import { licences } from "../offline/licences.js";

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

export const help = html`
  <p>
    Choose an example, draw points or open a file, then pick a model. It is fitted again after every
    change. The model learns from the filled points, and is tested on the hollow ones, which it has
    not seen. With no test points, each fifth of the rows is tested in turn: that is cross-validation.
  </p>
  <p>
    Accuracy is the share of points given the right class. R² is 1 for perfect predictions, 0 for
    always predicting the mean, and negative for worse. The baseline always gives the commonest class,
    or the mean. Where the true distribution is known, no model can beat “best possible” on average.
  </p>
  <p>
    To zoom, scroll or pinch. To pan, drag with Shift or two fingers, or drag the background with the
    Move tool. With the stage in focus:
  </p>
  <dl class="keys">${KEYS.map(([keys, effect]) => html`<dt>${keys}</dt><dd>${effect}</dd>`)}</dl>
  <p>Everything runs in this browser, and nothing is uploaded.</p>
  ${licences}
`;
