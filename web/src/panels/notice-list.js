/** What the user should know about the data and the fit. */

import { html } from "lit";
import { isBuiltin } from "../scene/schema.js";
import { address, engine } from "../state.js";
import { Panel } from "./panel.js";

const UNUSED_COLUMNS = /^(Left|Also left) out: "/; // from `left_out` in pyml/lab/tables/suggestion.py

/** A lesson chooses its table's columns on purpose. @param {import("../engine/results.js").Fit} fit */
function noticesOf({ notices, scene: { data } }) {
  const chosen = address.detour && data.table !== undefined && isBuiltin(data.table);
  return chosen ? notices.filter((notice) => !UNUSED_COLUMNS.test(notice)) : notices;
}

export function currentNotices() {
  const { fit, validator } = engine;
  const problem = validator?.result?.fit === fit ? validator.result.problem : undefined;
  return [
    ...(fit ? noticesOf(fit) : []),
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
