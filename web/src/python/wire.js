/**
 * Values cross to Python as JSON text, with their typed arrays beside it in a list. In the text, an
 * array's place is held by an object that gives its index. pyml/lab/wire.py is the other end.
 */

/** @typedef {Float64Array | Float32Array | Int32Array | Uint8Array} NumberArray */
/** @typedef {{text: string, arrays: NumberArray[]}} Encoded */

// Starts with NUL, so that a column's or a class's name is not mistaken for it.
const ARRAY_KEY = "\0array";
const ARRAY_TYPES = [Float64Array, Float32Array, Int32Array, Uint8Array];

/**
 * The arrays are copies, so they can be transferred while the caller keeps its own.
 * @param {unknown} value
 * @returns {Encoded}
 */
export function encode(value) {
  /** @type {NumberArray[]} */
  const arrays = [];
  const text = JSON.stringify(value, (key, item) => {
    if (!ArrayBuffer.isView(item)) return item;
    if (!ARRAY_TYPES.some((type) => item instanceof type)) {
      const allowed = ARRAY_TYPES.map((type) => type.name).join(", ");
      throw new TypeError(`"${key}" has type ${item.constructor.name}. Use one of ${allowed}.`);
    }
    return { [ARRAY_KEY]: arrays.push(/** @type {NumberArray} */ (item).slice()) - 1 };
  });
  return { text, arrays };
}

/**
 * @param {Encoded} encoded
 * @returns {any}
 */
export function decode({ text, arrays }) {
  if (arrays.length === 0) return JSON.parse(text); // A reviver makes parsing much slower.
  return JSON.parse(text, (_, item) =>
    item?.[ARRAY_KEY] === undefined ? item : arrays[item[ARRAY_KEY]],
  );
}

/**
 * The options for `postMessage` that move these arrays instead of copying them.
 * @param {NumberArray[]} arrays
 */
export function moving(arrays) {
  return { transfer: arrays.map((array) => array.buffer) };
}
