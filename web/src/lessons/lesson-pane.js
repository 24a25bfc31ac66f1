/** The open step: its text, its question and its task. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { inFigures } from "../numerals.js";
import { icon } from "../panels/icons.js";
import { canChange } from "../panels/offer.js";
import { Panel } from "../panels/panel.js";
import { store } from "../state.js";
import { course } from "./course.js";
import { quantityOf } from "./format/quantities.js";
import { showLessons } from "./lesson-list.js";
import { progressOf } from "./progress.js";
import { Referee } from "./referee.js";

/** @import { Lesson, Question, Step, Task } from "./format/lesson.js" */

/** @param {string} text From format/text.js, which lets no tag of the lesson's own through. */
const prose = (text) => (text ? html`<div class="prose">${unsafeHTML(text)}</div>` : nothing);

/** @param {"tick" | "close"} name @param {string} meaning */
const sign = (name, meaning) => html`<span role="img" aria-label=${meaning}>${icon(name)}</span>`;

/** @param {Question} question */
function questionPart({ html: text, choices, reveal }) {
  const { answer } = course;
  const answered = answer !== undefined;
  const items = choices.map(
    ({ html: label, right, why }, place) => html`
      <li class=${answered && right ? "correct" : place === answer ? "wrong" : ""}>
        <button aria-pressed=${place === answer} aria-disabled=${answered} @click=${() => answered || course.choose(place)}>
          <span>${unsafeHTML(label)}</span>${answered && right ? sign("tick", "right") : place === answer ? sign("close", "wrong") : nothing}
        </button>
        ${answered && (right || place === answer) ? prose(why) : nothing}
      </li>
    `,
  );
  return html`
    <section class="question" aria-label="Question">
      <h3>Predict</h3>
      ${prose(text)}
      <ul>${items}</ul>
      <div role="status">
        ${answered ? html`<strong>${choices[answer].right ? "Right." : "Not quite."}</strong>${prose(reveal.html)}` : nothing}
      </div>
    </section>
  `;
}

/** @param {string} name @param {unknown} value */
function reading(name, value) {
  const { label, share } = quantityOf(name);
  if (!label) return nothing;
  let words = String(value ?? "–");
  if (typeof value === "number") {
    const percent = share && store.scene.task === "classification";
    const digits = Number.isInteger(value) ? 15 : 3;
    words = percent
      ? inFigures(value)
      : value.toLocaleString("en", { maximumSignificantDigits: digits }).replace("-", "−");
  }
  return html`<div><dt>${label}</dt><dd>${words}</dd></div>`;
}

/** @param {Lesson} lesson */
function stepButtons({ steps }) {
  const { done } = progressOf(course.name);
  return steps.map(({ title }, at) => {
    const label = `Step ${at + 1}: ${title}${done.includes(at) ? " (done)" : ""}`;
    return html`<button class=${done.includes(at) ? "done" : ""} aria-label=${label} title=${label} aria-current=${at === course.at ? "step" : nothing} @click=${() => course.go(at)}></button>`;
  });
}

/** On the last step: whether that is all, or which step is still to do. @param {Lesson} lesson */
function ending({ steps }) {
  const { done } = progressOf(course.name);
  if (course.at < steps.length - 1 || !done.includes(course.at)) return nothing;
  const left = steps.findIndex((_, at) => !done.includes(at));
  return left < 0
    ? html`<p class="ending finished">${icon("tick")}You have finished this lesson.</p>`
    : html`<p class="ending">Step ${left + 1} is still to do. <button class="quiet" @click=${() => course.go(left)}>Go to it</button></p>`;
}

function leave() {
  course.leave();
  document.getElementById("stage")?.focus({ preventScroll: true });
}

class LessonPane extends Panel {
  #referee = new Referee(() => this.requestUpdate());
  #taskInView = true;
  #watcher = new IntersectionObserver(
    (entries) => {
      this.#taskInView = entries[entries.length - 1].isIntersecting;
      this.requestUpdate();
    },
    { rootMargin: "-50% 0px 100%" }, // the stage may cover the upper half of the screen
  );
  #shown = { visit: 0, answered: false, solved: false };

  /** @override */
  render() {
    const { lesson, step } = course;
    this.hidden = !lesson;
    this.#referee.follow();
    if (!lesson || !step) return nothing;
    return html`
      <div class="heading">
        <h2 title=${lesson.title}>${lesson.title}</h2>
        ${canChange("header.lessons") ? html`<button class="icon" aria-label="Leave the lesson" title="Leave the lesson" @click=${leave}>${icon("close")}</button>` : nothing}
      </div>
      <nav class="steps" aria-label="Steps">${stepButtons(lesson)}</nav>
      ${keyed(course.visits, this.#body(step, lesson))}
      ${course.solved && !this.#taskInView ? html`<button class="read-on" @click=${this.#showTask}>${icon("tick")}Task done: read on</button>` : nothing}
      <div class="turning">
        <button ?disabled=${course.at === 0} @click=${() => course.go(course.at - 1)}>${icon("back")}Back</button>
        <button class="quiet" @click=${() => course.reset()}>Reset</button>
        ${
          course.at < lesson.steps.length - 1
            ? html`<button class="onward" @click=${() => course.go(course.at + 1)}>Next${icon("forward")}</button>`
            : html`<button class="onward" @click=${showLessons}>All lessons</button>`
        }
      </div>
    `;
  }

  /** On a phone, a task's controls are far below its verdict. */
  #showTask() {
    this.querySelector("article")?.focus({ preventScroll: true });
    this.querySelector(".task")?.scrollIntoView();
  }

  /** @param {Step} step @param {Lesson} lesson */
  #body({ title, html: text, question }, lesson) {
    return html`
      <article tabindex="0" aria-labelledby="step-title">
        <h3 id="step-title" tabindex="-1">${title}</h3>
        ${prose(text)}${question ? questionPart(question) : nothing}
        ${course.task ? this.#taskPart(course.task) : nothing}${ending(lesson)}
      </article>
    `;
  }

  /** @param {Task} task */
  #taskPart({ html: text, goal, hint, solution }) {
    const { verdict, current } = this.#referee;
    const names = new Set(goal.flatMap((condition) => condition.names));
    const waiting = current ? (verdict?.problem ?? "Not yet.") : "Checking…";
    return html`
      <section class="task ${course.solved ? "solved" : ""}" aria-label="Task">
        <h3>Try it</h3>
        ${prose(text)}
        <p class="about below">The controls are further down.</p>
        <dl class=${current ? "" : "stale"}>${[...names].map((name) => reading(name, verdict?.values[name]))}</dl>
        <div class="verdict">
          <span role="status">${course.solved ? html`${icon("tick")}Done.` : waiting}</span>
          <button class="quiet" @click=${() => course.showSolution()}>Show me</button>
        </div>
        ${course.solved ? prose(solution.html) : hint && html`<details><summary>Hint</summary>${prose(hint)}</details>`}
      </section>
    `;
  }

  #watchVerdict() {
    this.#watcher.disconnect();
    this.#taskInView = true;
    const verdict = course.solved && this.querySelector(".verdict");
    if (verdict) this.#watcher.observe(verdict);
  }

  /** Take the reader to what is new. @override */
  updated() {
    const before = this.#shown;
    const now = {
      visit: course.visits,
      answered: course.answer !== undefined,
      solved: course.solved,
    };
    this.#shown = now;
    if (now.solved !== before.solved) this.#watchVerdict();
    const [title, article] = [this.querySelector("h3"), this.querySelector("article")];
    if (now.visit !== before.visit) {
      // A frame that takes the focus as it loads would scroll the page around it.
      if (!before.visit && window.parent !== window) return;
      title?.focus({ preventScroll: true });
      if (document.documentElement.scrollTop) scrollTo({ top: 0 });
    } else if (now.answered !== before.answered || now.solved !== before.solved) {
      const top = this.querySelector(now.solved ? ".task" : ".question");
      if (top instanceof HTMLElement) article?.scrollTo({ top: top.offsetTop - 8 });
    }
  }
}

customElements.define("lesson-pane", LessonPane);
