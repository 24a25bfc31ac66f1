/** How a figure's numbers are written. */

const FOUR_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
// No separator in four digits, which may be a year.
const LARGE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, useGrouping: "min2" });

/** @param {number} value @param {Intl.NumberFormat} digits */
export function writeNumber(value, digits = FOUR_DIGITS) {
  const size = Math.abs(value);
  if (size && (size < 1e-4 || size >= 1e9)) return Number(value.toPrecision(3)).toExponential();
  return (size >= 1000 && digits === FOUR_DIGITS ? LARGE : digits).format(value || 0);
}

/** @type {Record<string, (value: number) => string>} */
const FORMATS = {
  integer: (value) => WHOLE.format(value),
  percent: (value) => `${(100 * value).toFixed(1)}%`,
  seconds: (value) => (value < 0.9995 ? `${Math.ceil(1000 * value)} ms` : `${value.toFixed(1)} s`),
  p: (value) => (value < 0.001 ? "< 0.001" : value.toFixed(3)),
  text: String,
  class: String,
};

/** @param {unknown} value @param {string} format */
export function write(value, format) {
  if (typeof value !== "number") return String(value ?? "");
  return withMinus((FORMATS[format] ?? writeNumber)(value));
}

/** @param {string} text */
export const withMinus = (text) => text.replaceAll("-", "−");
