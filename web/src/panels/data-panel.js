/** Where the rows come from: an example, a file, or the user's own hand. */

import { range } from "d3-array";
import { html, nothing } from "lit";
import { catalogue, findExample, findTable } from "../catalogue.js";
import { isEdited, usesShare, withData, withoutEdits } from "../scene/edits.js";
import { LARGEST_SEED, MOST_EXAMPLE_ROWS } from "../scene/schema.js";
import { store } from "../state.js";
import { openBuiltin, openFile } from "../table-actions.js";
import { exampleTiles } from "./example-tiles.js";
import { menu, slider, stops, within } from "./fields.js";
import { icon } from "./icons.js";
import { canChange, offer, shows } from "./offer.js";
import { Panel } from "./panel.js";
import { tableFields } from "./table-fields.js";
import { truthFields } from "./truth-fields.js";

/** @import { Example } from "../catalogue.js" */

const ROWS = [5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000];

/** Erased rows are named by number, which means other points under another seed. @param {number} seed */
function reseeded(seed) {
  const { removed, ...data } = store.scene.data;
  return {
    ...store.scene,
    data: { ...data, seed: within("The seed", seed, 0, LARGEST_SEED, true) },
  };
}

/** @param {Example} example */
function exampleFields({ title, about, maxNoise }) {
  const noises = range(0, Math.round(100 * maxNoise) + 1, maxNoise > 1 ? 5 : 1);
  return html`
    <p class="about"><strong>${title}.</strong> ${about}</p>
    ${offer(
      "data.noise",
      slider({
        id: "noise",
        label: "Noise",
        value: store.scene.data.noise,
        options: stops(noises.map((hundredths) => hundredths / 100)),
        apply: (noise) => withData(store.scene, { noise: within("The noise", noise, 0, 10) }),
      }),
    )}
  `;
}

function sampleFields() {
  const { generator, n, seed = 0 } = store.scene.data;
  const example = findExample(generator);
  return html`
    ${example ? exampleFields(example) : offer("data.priors", truthFields())}
    ${offer("data.seed", slider({ id: "seed", label: "Seed", value: seed, options: stops(range(51)), apply: reseeded }))}
    ${offer(
      "data.rows",
      slider({
        id: "rows",
        label: "Rows",
        value: n,
        options: stops(ROWS),
        apply: (n) =>
          withData(store.scene, { n: within("The rows", n, 1, MOST_EXAMPLE_ROWS, true) }),
      }),
    )}
  `;
}

/** An example samples its test rows afresh, so their number says more than a share. */
function testRowsField() {
  const { testShare, data } = store.scene;
  const sample = Math.max(data.n ?? 0, catalogue.fullSample);
  return slider({
    id: "test-rows",
    label: "Test rows",
    value: Math.round((sample * testShare) / (1 - testShare)),
    options: stops([0, 10, 25, 50, 100, 200, 300, 500, 1000, 2000]),
    apply: (rows) => ({
      ...store.scene,
      testShare: within("The test rows", rows, 0, 9 * sample, true) / (sample + rows),
    }),
  });
}

function shareField() {
  if (store.scene.data.generator !== undefined) return testRowsField();
  return slider({
    id: "test-share",
    label: "Test share",
    unit: "%",
    value: Number((100 * store.scene.testShare).toPrecision(10)),
    options: stops(range(0, 55, 5)),
    apply: (percent) => ({
      ...store.scene,
      testShare: within("The test share", percent, 0, 90) / 100,
    }),
  });
}

/** @param {Event} event */
function fileChosen(event) {
  const input = /** @type {HTMLInputElement} */ (event.currentTarget);
  const file = input.files?.[0];
  if (file) openFile(file);
  input.value = ""; // so that the same file can be chosen again
}

class DataPanel extends Panel {
  /** @override */
  render() {
    const { scene } = store;
    this.hidden = !shows("examples", "open", "data");
    const restore = () => store.set(withoutEdits(store.scene));
    return html`
      <div class="heading">
        <h2>Data</h2>
        ${isEdited(scene.data) && canChange("draw") ? html`<button class="quiet" @click=${restore}>Remove my edits</button>` : nothing}
      </div>
      ${offer("examples", exampleTiles(scene))}
      <div class="sources" ?hidden=${!shows("examples", "open")}>
        ${offer(
          "open",
          html`<label class="button" title="CSV, Excel, JSON or ARFF. You can also drop a file, or paste cells.">
          ${icon("file")} Open a file
          <input id="open-file" class="unseen" type="file" @change=${fileChosen}>
        </label>`,
        )}
        ${offer(
          "examples",
          menu({
            id: "builtin",
            label: "Built-in table",
            value: findTable(scene.data.table)?.name ?? "",
            options: [
              { value: "", words: "Tables" },
              ...catalogue.tables.map(({ name, title }) => ({ value: name, words: title })),
            ],
            choose: (name) => (name ? openBuiltin(name) : this.requestUpdate()),
          }),
        )}
      </div>
      ${scene.data.generator === undefined ? tableFields() : sampleFields()}
      ${usesShare(scene.data) ? offer("data.test", shareField()) : html`<p class="about"><strong>Your own points.</strong> They all train the model, unless you draw them with the test pen.</p>`}
    `;
  }
}

customElements.define("data-panel", DataPanel);
