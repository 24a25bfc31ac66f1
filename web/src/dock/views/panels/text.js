import { html } from "lit";

/** @param {{ paragraphs: string[], preformatted: boolean, title: string }} panel */
export function draw({ paragraphs, preformatted }) {
  const body = preformatted
    ? html`<pre>${paragraphs.join("\n")}</pre>`
    : paragraphs.map((paragraph) => html`<p>${paragraph}</p>`);
  return html`<div class="view-scroll" tabindex="0">${body}</div>`;
}
