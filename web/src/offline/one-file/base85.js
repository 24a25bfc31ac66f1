/**
 * Bytes as text that is a quarter longer, where base 64 is a third longer. Four bytes become five
 * digits, of which none is "<", so the text is safe inside a script element.
 */

const DIGITS = Uint8Array.from({ length: 85 }, (_, digit) => digit + (digit < 20 ? 40 : 41));

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const groups = Math.ceil(bytes.length / 4);
  const padded = new Uint8Array(4 * groups);
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  const text = new Uint8Array(5 * groups);
  for (let group = 0; group < groups; group++) {
    let word = words.getUint32(4 * group, true);
    for (let place = 0; place < 5; place++) {
      text[5 * group + place] = DIGITS[word % 85];
      word = Math.floor(word / 85);
    }
  }
  // The low digits come first, so padding only adds zeros at the end.
  return new TextDecoder().decode(text.subarray(0, bytes.length + groups));
}

/** @param {string} text */
export function decode(text) {
  const groups = Math.ceil(text.length / 5);
  const codes = new Uint8Array(5 * groups).fill(DIGITS[0]);
  new TextEncoder().encodeInto(text, codes);
  const words = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let place = 4; place >= 0; place--) {
      const code = codes[5 * group + place];
      word = word * 85 + code - (code < 60 ? 40 : 41);
    }
    words.setUint32(4 * group, word, true);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}
