/** The shading and the boundary, painted once for each picture so that a frame only copies them. */

import { rgb } from "d3-color";
import { HEAT, heatStep } from "./heat.js";

/**
 * @import { Band, Picture } from "../engine/picture.js"
 * @import { Palette } from "./palette.js"
 */

const PALEST = 0.07; // the share of a class's colour where the model is least sure
const DEEPEST = 0.4;
const LINE_WIDTH = 1.6;

export class Backdrop {
  #draft = new Layer();
  #sharp = new Layer();
  #tile = new OffscreenCanvas(1, 1);
  /** @type {{ picture: Picture, palette: Palette, colours: Uint32Array, range: [number, number], bands: number } | null} */
  #painted = null;

  /**
   * An image of `picture.screen`, with its lowest row first.
   * @param {Picture} picture @param {Palette} palette
   * @param {number[]} inks The colour of each class code.
   * @param {[number, number]} range The values that a heat map's colours span.
   * @param {number} density Image pixels to a CSS pixel.
   */
  image(picture, palette, inks, range, density) {
    const line = { colour: palette.ink, width: LINE_WIDTH * density };
    if (this.#painted?.picture !== picture || this.#painted.palette !== palette) {
      this.#painted = {
        picture,
        palette,
        colours: picture.draft.surface.values ? heatTable(palette) : colourTable(palette, inks),
        range,
        bands: 0,
      };
      this.#draft.fit(picture.screen);
      this.#draft.context.drawImage(
        this.#shade(picture.draft),
        0,
        0,
        picture.screen.width,
        picture.screen.height,
      );
      const { width, height } = picture.draft.window;
      this.#draft.stroke(
        picture.draft,
        picture.screen.width / width,
        picture.screen.height / height,
        line,
      );
    }
    // A band's line spills into the next band, so it is drawn only after that one's shading.
    const { bands } = picture;
    for (; this.#painted.bands < bands.length; this.#painted.bands++) {
      const at = this.#painted.bands;
      if (at === 0) this.#sharp.fit(picture.screen);
      this.#sharp.context.drawImage(this.#shade(bands[at]), 0, bands[at].firstRow);
      if (at > 0) this.#sharp.stroke(bands[at - 1], 1, 1, line);
      if (picture.sharp && at === bands.length - 1) this.#sharp.stroke(bands[at], 1, 1, line);
    }
    return (picture.sharp && bands.length ? this.#sharp : this.#draft).canvas;
  }

  /** @param {Band} band */
  #shade({
    window: { width, height },
    surface: { values, codes = new Uint8Array(), depth = codes },
  }) {
    const { colours, range } = this.#painted ?? {
      colours: new Uint32Array(),
      range: /** @type {[number, number]} */ ([0, 1]),
    };
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    if (values)
      for (let i = 0; i < pixels.length; i++) pixels[i] = colours[heatStep(values[i], range)];
    else for (let i = 0; i < pixels.length; i++) pixels[i] = colours[(codes[i] << 8) | depth[i]];
    if (this.#tile.width !== width || this.#tile.height !== height)
      Object.assign(this.#tile, { width, height });
    this.#tile.getContext("2d")?.putImageData(image, 0, 0);
    return this.#tile;
  }
}

class Layer {
  canvas = new OffscreenCanvas(1, 1);
  context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );

  /** @param {{ width: number, height: number }} size */
  fit({ width, height }) {
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
  }

  /** @param {Band} band @param {number} sx @param {number} sy @param {{ colour: string, width: number }} line */
  stroke({ surface: { boundary = new Float32Array() }, firstRow }, sx, sy, line) {
    const { context } = this;
    Object.assign(context, { strokeStyle: line.colour, lineWidth: line.width, lineCap: "round" });
    // Short paths: the cost of stroking one grows faster than its length.
    for (let start = 0; start < boundary.length; start += 512) {
      context.beginPath();
      for (let i = start; i < Math.min(start + 512, boundary.length); i += 4) {
        context.moveTo(boundary[i] * sx, boundary[i + 1] * sy + firstRow);
        context.lineTo(boundary[i + 2] * sx, boundary[i + 3] * sy + firstRow);
      }
      context.stroke();
    }
  }
}

/** A colour thinned with the paper's, as the four bytes of a pixel. @param {string} colour @param {string} paper */
function washOf(colour, paper) {
  const [top, under] = [rgb(colour), rgb(paper)];
  return (/** @type {number} */ share) => [
    under.r + share * (top.r - under.r),
    under.g + share * (top.g - under.g),
    under.b + share * (top.b - under.b),
    255,
  ];
}

/** The pixel for each class and each of 256 depths. @param {Palette} palette @param {number[]} inks */
function colourTable(palette, inks) {
  const table = new Uint8ClampedArray(inks.length * 256 * 4);
  inks.forEach((ink, code) => {
    const wash = washOf(palette.classes[ink] ?? palette.ink, palette.paper);
    for (let depth = 0; depth < 256; depth++)
      table.set(wash(PALEST + ((DEEPEST - PALEST) * depth) / 255), (code * 256 + depth) * 4);
  });
  return new Uint32Array(table.buffer);
}

/** Nearly the points' own colours, so that a point that the model gets right blends in. @param {Palette} palette */
function heatTable(palette) {
  return new Uint32Array(
    Uint8ClampedArray.from(HEAT.flatMap((colour) => washOf(colour, palette.paper)(0.85))).buffer,
  );
}
