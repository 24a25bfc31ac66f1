/** What the user should know about the data and the fit. */

import { html } from "lit";
import { engine } from "../state.js";
import { Panel } from "./panel.js";

export function currentNotices() {
  const { fit, validator } = engine;
  const problem = validator?.result?.fit === fit ? validator.result.problem : undefined;
  return [
    ...(fit?.notices ?? []),
    ...(problem ? [`There is no cross-validated score. ${problem}`] : []),
  ];
}

class NoticeList extends Panel {
  /** @override */
  render() {
    const notices = currentNotices();
    // It can scroll, so it must be reachable by keyboard.
    return html`<div role="status" tabindex=${notices.length ? 0 : -1}>${notices.map((notice) => html`<p>${notice}</p>`)}</div>`;
  }
}

customElements.define("notice-list", NoticeList);
