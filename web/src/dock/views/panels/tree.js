import { html } from "lit";
import "../tree/tree-diagram.js";

/**
 * @import { Host } from "../figure.js"
 * @import { Tree } from "../tree/layout.js"
 */

/** @param {Tree} panel @param {Host} host */
export const draw = (panel, host) =>
  html`<tree-diagram .tree=${panel} .host=${host}></tree-diagram>`;
