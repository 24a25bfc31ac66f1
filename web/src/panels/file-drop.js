/** Opens a file that is dropped anywhere on the page, or cells that are pasted there. */

import { html, LitElement } from "lit";
import { openFile } from "../actions.js";
import { isLessonFile } from "../lessons/entry.js";
import { canChange } from "./offer.js";

class FileDrop extends LitElement {
  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.hidden = true;
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      this.hidden = event.defaultPrevented || !canChange("open"); // a panel under the pointer wants the file
      event.preventDefault();
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.hidden = true;
    });
    addEventListener("paste", ({ target, clipboardData, defaultPrevented }) => {
      const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
      if (typing || defaultPrevented || !clipboardData) return;
      const text = clipboardData.getData("text/plain");
      // A spreadsheet also offers a picture of its cells, so the text comes first.
      const file = text.trim().includes("\n")
        ? new File([text], "Pasted cells")
        : clipboardData.files[0];
      if (file && canChange("open")) openFile(file);
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      this.hidden = true;
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      if (canChange(isLessonFile(file) ? "header.lessons" : "open")) openFile(file);
    });
  }

  /** @override */
  render() {
    return html`Drop the file to open it. It stays on this computer.`;
  }
}

customElements.define("file-drop", FileDrop);
