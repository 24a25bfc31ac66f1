/** Opens a file that is dropped anywhere on the page. */

import { html, LitElement } from "lit";
import { openFile } from "../actions.js";

class FileDrop extends LitElement {
  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.hidden = true;
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.hidden = false;
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.hidden = true;
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      this.hidden = true;
      if (!file) return;
      event.preventDefault();
      openFile(file);
    });
  }

  /** @override */
  render() {
    return html`Drop the file to open it. It stays on this computer.`;
  }
}

customElements.define("file-drop", FileDrop);
