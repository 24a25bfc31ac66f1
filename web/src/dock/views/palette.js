/** The theme's colours as values, for what CSS cannot colour: canvases and heat maps. */

import { readPalette } from "../../stage/palette.js";
import { desk } from "../../state.js";
import { onThemeChange } from "../../theme.js";

const probe = document.body.appendChild(
  Object.assign(document.createElement("span"), { hidden: true }),
);
let palette = readPalette(probe);

onThemeChange(() => {
  palette = readPalette(probe);
  desk.update({});
});

export const currentPalette = () => palette;
