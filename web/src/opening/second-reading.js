/** A dialog for saying how to read a file that was refused. */

import { html, render } from "lit";
import { dialog, openDialog } from "../panels/dialog.js";
import { readingMenus } from "./reading-menus.js";

/** @import { Refused } from "./attempt.js" */

/** @param {Refused} refused */
export function offerSecondReading({ message, tried, understood, retry }) {
  const holder = document.body.appendChild(document.createElement("div"));
  let reading = tried;
  const open = () => {
    holder.querySelector("dialog")?.close();
    retry(reading);
  };
  const draw = () => {
    const { format, sheet, sheets, encoding, separator } = understood ?? {
      encoding: "",
      separator: "",
    };
    const shown = {
      format,
      sheets,
      sheet: reading.sheet ?? sheet,
      encoding: encoding === undefined ? undefined : (reading.encoding ?? null),
      separator: separator === undefined ? undefined : (reading.separator ?? null),
      headerRow: reading.headerRow ?? null,
    };
    const menus = readingMenus("second", shown, (changes) => {
      reading = { ...reading, ...changes };
      draw();
    });
    const body = html`<p>${message}</p>${menus}<button @click=${open}>Open</button>`;
    render(dialog("second-reading", "Read the file another way", body), holder);
  };
  draw();
  holder.addEventListener("close", () => holder.remove(), { capture: true });
  openDialog("second-reading");
}
