import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseLesson } from "../../../web/src/lessons/format/lesson.js";
import { check, damagedBytes, damagedValue, resultOrSentence } from "./damage.js";

const LESSON = readFileSync(new URL("../../browser/fixtures/version-1/lesson.md", import.meta.url));
const fenced = (kind, text) => `\`\`\`${kind}\n${text}\n\`\`\`\n`;
const step = (scene) => `## Step\n${fenced("scene", scene)}`;
const START = `# Title\n${step("model: { name: SVC, params: { C: 2 } }\npanel: { view: roc }")}`;

const attempt = (text) => resultOrSentence(() => parseLesson(text), /^(Line [1-9]\d*: |A lesson)/);

test("a damaged lesson gives steps or a line", () =>
  check(damagedBytes(LESSON), 300, (bytes) => attempt(bytes.toString())));

test("a damaged scene block gives a scene or a line", async () => {
  const yaml =
    'data:\n  generator: xor\n  n: &n 50\nshow:\n  - scores\ncode: |\n  x = "a"\naxes: !!str pca';
  await check(damagedBytes(yaml), 200, (bytes) => attempt(START + step(bytes)));
  const changes = damagedValue(
    { data: { n: 50 }, model: { params: { C: 1 } }, show: ["scores"], lock: ["draw"] },
    { data: { table: "builtin:iris" }, panel: { tab: "evaluate", view: "roc", options: {} } },
    { controls: { show: ["dock"] }, panel: { options: { a: 1 } }, model: { name: "SVC" } },
  );
  await check(changes, 200, (value) => attempt(START + step(JSON.stringify(value))));
});

test("a damaged formula or condition is read or gives a line", async () => {
  const formula = String.raw`\begin{aligned} \hat\beta &= \frac{\sum_i x_i^2}{\left(\sqrt[3]{n}\right)} \text{ if } \end{aligned}`;
  await check(damagedBytes(formula), 200, (bytes) => attempt(`${START}$$${bytes}$$\n`));
  const condition = 'abs(train - test) * 2 <= 1.5e-1 or test ~ 87% or sentence has "a"';
  await check(damagedBytes(condition), 200, (bytes) => attempt(START + fenced("claims", bytes)));
});

for (const [what, text, message] of [
  ["brackets", step("[".repeat(50_000)), /nested at most 20/],
  ["colons", step("a: ".repeat(50_000)), /nested at most 20/],
  ["lists", step("- ".repeat(50_000)), /nested at most 20/],
  ["copies of a field", step(`{${"a,".repeat(9000)}}`), /gives this field twice/],
  ["aliases", step("a: &a [1]\nb: [*a, *a]"), /cannot use an alias/],
  ["copying commands", `$${"\\cancelto{0}{".repeat(30)}x${"}".repeat(30)}$`, /at most 3 deep/],
  ["parentheses", fenced("claims", `${"(".repeat(50_000)}1`), /at most 300/],
  ["braces", `$${"{".repeat(50_000)}a$`, /at most 1000/],
]) {
  test(`too many ${what} are refused before the work`, () =>
    assert.throws(() => parseLesson(START + text), message));
}

test("a reference that is used again and again does not fill the memory", () => {
  const text = `${"[a] ".repeat(1000)}\n\n[a]: https://example.org/${"a".repeat(5000)}`;
  assert.ok(parseLesson(START + text).steps[0].html.length < 500_000);
});
