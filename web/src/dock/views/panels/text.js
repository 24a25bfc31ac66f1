import { html } from "lit";
import { scroller } from "../scroller.js";
import "./text.css";

/** @param {{ paragraphs: string[], preformatted: boolean, title: string }} panel */
export function draw({ paragraphs, preformatted, title }) {
  const body = preformatted
    ? html`<pre>${paragraphs.join("\n")}</pre>`
    : paragraphs.map((paragraph) => html`<p>${paragraph}</p>`);
  return scroller(title || "Text", body);
}
