/** Text in an address: deflated, in URL-safe base 64. */

const LONGEST_LINK = 500_000; // Firefox refuses addresses from about twice this
const MOST_UNPACKED = 2_500_000; // real points shrink to a third, but repeated ones to a thousandth
const SLICE = 4096; // a browser inflates all that it is given before any of it can be counted

/** "" if it would not fit in an address. @param {string} text */
export async function pack(text) {
  const plain = new Blob([text]);
  if (plain.size > MOST_UNPACKED) return "";
  const packed = plain.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > LONGEST_LINK) return "";
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects if it is damaged or too large. @param {string} packed */
export async function unpack(packed) {
  if (packed.length > LONGEST_LINK) throw new Error("The link is too long.");
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = slices(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  const plain = bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit());
  return new Response(plain).text();
}

/** @param {Uint8Array} bytes */
function slices(bytes) {
  let start = 0;
  return new ReadableStream({
    pull(stream) {
      if (start >= bytes.length) return stream.close();
      stream.enqueue(bytes.slice(start, start + SLICE));
      start += SLICE;
    },
  });
}

function limit() {
  let size = 0;
  return new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_UNPACKED) stream.error(new Error("The link is too large."));
      else stream.enqueue(chunk);
    },
  });
}
