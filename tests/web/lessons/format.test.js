import assert from "node:assert/strict";
import { test } from "node:test";
import { parseLesson } from "../../../web/src/lessons/format/lesson.js";
import { stepFor } from "../../../web/src/lessons/format/scenes.js";
import { parseScene } from "../../../web/src/scene/schema.js";

const block = (kind, ...lines) => [`\`\`\`${kind}`, ...lines, "```", ""].join("\n");
const TREE = "model: { name: DecisionTreeClassifier, params: { max_depth: 2 } }";
// What follows starts on line 8.
const START = `# Title\n\n## First\n${block("scene", TREE, "show: [settings.max_depth]")}`;
const task = (solution) =>
  `### Task\n${block("goal", "leaves > 4")}### Solution\n${block("scene", solution)}`;

test("a scene changes the last one above it, unless it is new", () => {
  const { steps } = parseLesson(
    `${START}${task("model: { params: { max_depth: null } }")}
## Second\n${block("scene", "data: { generator: xor }", "panel: { view: tree }")}
## Third\n${block("scene", "data: { n: 50 }", "panel: null")}
## Fourth\n${block("scene new", "testShare: 0.5")}`,
  );
  const [, second, third, fourth] = steps.map(({ scene }) => scene);
  assert.deepEqual(second.model.params, { max_depth: null });
  assert.deepEqual(second.panel, { tab: "inside", view: "tree" });
  assert.deepEqual(second.controls.show, ["settings.max_depth", "header", "dock.inside"]);
  assert.deepEqual([third.data.generator, third.data.n, third.panel], ["xor", 50, undefined]);
  assert.deepEqual([fourth.model.name, fourth.controls.show], ["SVC", undefined]);
});

test("a question keeps what follows its choices for after the answer", () => {
  const text = `${START}### Question\nWhich?\n\n- [ ] $a$\n  No.\n- [x] b\n\n  Yes.\n\nSee.\n`;
  const [{ scene, question }] = parseLesson(text + block("scene", "testShare: 0")).steps;
  assert.deepEqual(
    question.choices.map(({ right, why }) => [right, why.trim()]),
    [
      [false, "No."],
      [true, "<p>Yes.</p>"],
    ],
  );
  assert.match(question.choices[0].html, /^<math/);
  assert.deepEqual([question.html, question.reveal.html], ["<p>Which?</p>\n", "<p>See.</p>\n"]);
  assert.deepEqual([scene.testShare, question.reveal.scene.testShare], [0.25, 0]);
});

test("a copied step gives back its scene", () => {
  const scene = parseScene({
    data: { X: [[1, null]], y: ["no: #1"], features: ["true", "a`b"] },
    model: { name: "SVC", params: { C: "inf", gamma: 1e-7 } },
    panel: { tab: "evaluate", view: "roc" },
  });
  const [step] = parseLesson(`# Title\n${stepFor(scene)}`).steps;
  assert.deepEqual({ ...step.scene, controls: null }, { ...scene, controls: null });
});

test("HTML stays text, and a link to another site opens apart", () => {
  const text = "<img src=x onerror=f()> $\\text{<b>}$ [more](https://example.org)";
  const [{ html }] = parseLesson(`\uFEFF${START}${text}`.replaceAll("\n", "\r\n")).steps;
  assert.doesNotMatch(html, /<img|<b>/);
  assert.match(html, /<a href="https:\/\/example.org" target="_blank" rel="noopener noreferrer">/);
});

for (const [text, message] of [
  ["fine\n![a](a.png)", /^Line 9: .*images/],
  ["[a](javascript:f())", /^Line 8: A link must/],
  ["[a](//example.org)", /^Line 8: A link must/],
  ["[a][b]\n\n[b]: data:text/html,a", /^Line 8: A link must/],
  ["$\\includegraphics{a.png}$", /^Line 8: .*includegraphics/],
  ["$$\\href{a}{b}$$", /^Line 8: .*href/],
  ["$\\style{color:red}{b}$", /^Line 8: /],
  ["$\\def\\a#1{\\a{#1#1}}\\a b$", /^Line 8: .*def/],
  ["$$\\begin{alignat}{9}a\\end{alignat}$$", /^Line 8: .*alignat/],
  ["a\nb $\\frac{1}$", /^Line 9: /],
  [block("claim", "test > 0"), /^Line 8: .*not "claim"/],
  [block("claims", "test > 0", "tset > 0"), /^Line 10: "tset" is not a quantity/],
  [block("claims", "test >"), /^Line 9: .*at its end/],
  [block("claims", "test > 0 and train > 0"), /^Line 9: .*in place of "and"/],
  [block("claims", "fitted.__class__ = 1"), /^Line 9: .*fitted attribute/],
  [block("claims", "settings.depth = 1"), /^Line 9: No model has/],
  [`## Next\n${block("scene", "testShare: 0", "data:", "  n: -1")}`, /^Line 12: .*data\.n/],
  [`## Next\n${block("scene", "testShare: 0", "modle: 1")}`, /^Line 11: .*"modle"/],
  [`## Next\n${block("scene", "testShare: 0", "show: [nosie]")}`, /^Line 11: .*"nosie"/],
  [`## Next\n${block("scene", "testShare: 0", "model: { name: Oak }")}`, /^Line 11: "Oak"/],
  [
    `## Next\n${block("scene", "model:", "  name: SVC", "  params:", "    C: 2", "    gama: 1")}`,
    /^Line 14: .*gama is not among SVC.*gamma/,
  ],
  [`## Next\n${block("scene", "panel: { view: oak }")}`, /^Line 10: .*"oak"/],
  [`## Next\n${block("scene", "a: b: c")}`, /^Line 10: .*not YAML/],
  [`## Next\n${block("scene", "a: &a [1]", "b: *a")}`, /^Line 9: /],
  ["### Questions", /^Line 8: .*Question, Task/],
  ["### Question\n- [ ] a\n  b\n- [ ] c\n  d", /^Line 8: .*right one/],
  ["### Question\n- [x] a\n  b\n- [ ] c", /^Line 11: .*explanation/],
  ["### Task\nDo it.", /^Line 8: .*Solution/],
  [task("data: { n: 9 }"), /^Line 12: .*hides or locks: data\.rows/],
  [task("model: { name: SVC }"), /^Line 12: .*hides or locks: model/],
]) {
  test(`a mistake is reported with its line: ${JSON.stringify(text)}`, () => {
    assert.throws(() => parseLesson(START + text), { message });
  });
}

test("what is no lesson is refused", () => {
  assert.throws(() => parseLesson(""), /Line 1: A lesson starts/);
  assert.throws(() => parseLesson("# Title\n\n## Step"), /Line 3: .*needs a scene/);
  assert.throws(() => parseLesson(START + "a".repeat(200_000)), /at most 200 kB/);
  assert.throws(() => parseLesson(START + "## Step\n".repeat(50)), /at most 50 steps/);
  const nested = `${START}## Next\n${block("scene", "[".repeat(100_000))}`;
  assert.throws(() => parseLesson(nested), /Line (9|1\d): /);
});

test("a lesson that is cut short anywhere opens or names a line", () => {
  const whole = `${START}### Question\n- [x] $a$\n  b\n- [ ] c\n  d\n\n${task("model: { params: { max_depth: 5 } }")}`;
  for (let end = 0; end < whole.length; end++) {
    try {
      parseLesson(whole.slice(0, end));
    } catch ({ message }) {
      assert.match(message, /^Line \d+: [A-Z"]/);
      assert.doesNotMatch(message, /undefined|Cannot read/);
    }
  }
});
