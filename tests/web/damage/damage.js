/**
 * Ways to damage good input, and what a reader owes in return: a result or a sentence.
 * `PYML_SWEEP=50` runs fifty times the cases, and `PYML_SEED` chooses others.
 */

import assert from "node:assert/strict";
import fc from "../../../web/node_modules/fast-check/lib/fast-check.js";

export { fc };

export const runs = (count) => ({
  seed: Number(process.env.PYML_SEED ?? 0),
  numRuns: count * Number(process.env.PYML_SWEEP ?? 1),
});

const SIGNS = [..."\"'`,;:|\t\n\r\0 \\{}[]()<>$#%&*!?@-.09é\ufeff\u2028"];
const PIECES = [
  ...SIGNS,
  "1e999",
  "999999999",
  "NaN",
  "null",
  "__proto__",
  "constructor",
  "\\ud800",
];

/** Each takes the bytes before, within and after a span. */
const HARMS = {
  cut: (before) => [before],
  behead: (_, __, after) => [after],
  drop: (before, _, after) => [before, after],
  flip: (before, span, after, { bit }) => [
    before,
    span.map((byte, i) => (i ? byte : byte ^ (1 << bit))),
    after,
  ],
  repeat: (before, span, after, { times }) => [before, ...Array(times + 1).fill(span), after],
  swap: (before, span, after) => [before, after, span],
  insert: (before, span, after, { piece, times }) => [
    before,
    Buffer.from(piece.repeat(times)),
    span,
    after,
  ],
  replace: (before, _, after, { piece }) => [before, Buffer.from(piece), after],
};

const harm = fc.record({
  kind: fc.constantFrom(...Object.keys(HARMS)),
  at: fc.noBias(fc.nat(2 ** 20)),
  length: fc.constantFrom(1, 2, 3, 8, 40),
  bit: fc.nat(7),
  times: fc.constantFrom(1, 1, 1, 2, 60, 2000),
  piece: fc.constantFrom(...PIECES),
});

function harmed(bytes, how) {
  const start = how.at % (bytes.length + 1);
  const end = start + how.length;
  const parts = [bytes.subarray(0, start), bytes.subarray(start, end), bytes.subarray(end)];
  return Buffer.concat(HARMS[how.kind](...parts.map((part) => Uint8Array.from(part)), how));
}

/** The bytes of one of these texts or files, harmed up to three times. */
export const damagedBytes = (...goods) =>
  fc
    .tuple(fc.constantFrom(...goods), fc.array(harm, { minLength: 1, maxLength: 3 }))
    .map(([good, harms]) => harms.reduce(harmed, Buffer.from(good)));

const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    null,
    "",
    [],
    {},
    [[]],
    true,
    0,
    -1,
    0.5,
    1e9,
    1e300,
    "constructor",
    "builtin:",
    "drawn",
  ),
  fc.constantFrom("x".repeat(3000), nested(300), Array(3000).fill(0), { toString: 1, valueOf: 1 }),
);

function* pathsIn(value, path = []) {
  yield path;
  if (typeof value !== "object" || value === null) return;
  const keys = Object.keys(value).slice(0, Array.isArray(value) ? 3 : undefined);
  for (const key of keys) yield* pathsIn(value[key], [...path, key]);
}

function replaced(value, [key, ...rest], other) {
  if (key === undefined) return other;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: replaced(value[key], rest, other) });
}

/** One of these values, with a part removed, of the wrong type, or taken from another of them. */
export function damagedValue(...goods) {
  const parts = goods.flatMap((good) =>
    [...pathsIn(good)].map((path) => path.reduce((value, key) => value[key], good)),
  );
  const other = fc.oneof(oddValue, fc.constantFrom(undefined, ...parts));
  const change = fc.tuple(fc.noBias(fc.nat(2 ** 20)), other);
  return fc
    .tuple(fc.constantFrom(...goods), fc.array(change, { minLength: 1, maxLength: 2 }))
    .map(([good, changes]) =>
      changes.reduce((value, [at, other]) => {
        const paths = [...pathsIn(value)];
        return replaced(value, paths[at % paths.length], other);
      }, good),
    );
}

const RAW =
  /undefined|\[object |Cannot (read|convert)|is not (a function|iterable)|call stack|Invalid |Unexpected|Expected |ParseError/;

/** Resolves to the result, or to undefined if the work is refused in a sentence for a user. */
export async function resultOrSentence(work, opening = /^["A-Za-z]/) {
  try {
    return await work();
  } catch (error) {
    assert.equal(error.name, "Error", error.stack);
    assert.match(error.message, opening);
    assert.match(error.message, /^.{15,1200}\.$/s);
    assert.doesNotMatch(error.message.replace(/"[^"]*"/g, ""), RAW);
  }
}

/** Checks a property, and that the cases reach both a result and a refusal. */
export async function check(arbitrary, count, outcomeOf) {
  const outcomes = new Set();
  const property = fc.asyncProperty(arbitrary, async (input) => {
    outcomes.add((await outcomeOf(input)) === undefined ? "refused" : "read");
  });
  await fc.assert(property, runs(count));
  assert.deepEqual([...outcomes].sort(), ["read", "refused"]);
}
