import "./styles/index.css";
import { html, render } from "lit";
import { createApi } from "./api.js";
import "./dock/dock.js";
import { framed } from "./embed/framed.js";
import { openSaved } from "./offline/opening.js";
import { keepForOffline } from "./offline/register.js";
import { arrangePanels } from "./panels/arrangement.js";
import "./panels/file-drop.js";
import "./panels/page-header.js";
import "./panels/score-strip.js";
import "./panels/stage-legend.js";
import "./panels/view-controls.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Stage } from "./stage/stage.js";
import { address, complain, engine } from "./state.js";

const stage = new Stage();
const restoring = address.restore().then(openSaved).catch(complain);
const pyml = createApi(() => stage.paint(), restoring);
Object.assign(window, { pyml });
listenForShortcuts();
pyml.ready.then(keepForOffline, () => {});
if (!framed) engine.start();

const framing = framed ? import("./embed/frame.js").catch(complain) : undefined;
Promise.all([framing, restoring]).then(([frame]) => {
  render(
    html`
      <page-header role="banner"></page-header>
      <main>
        <section class="centre" aria-label="Stage">
          <div class="above-stage"><score-strip></score-strip><view-controls></view-controls></div>
          ${stage}
          <stage-legend></stage-legend>
        </section>
        <pyml-dock></pyml-dock>
      </main>
      <file-drop></file-drop>
    `,
    document.body,
  );
  arrangePanels(/** @type {HTMLElement} */ (document.querySelector("main")));
  if (frame) frame.settleInFrame(pyml);
  else if (framed) engine.start();
});
