/** CodeMirror, set up for Python. Its colours are in python.css, so they follow the page's theme. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { LONGEST_CODE } from "../../scene/schema.js";
import { complain } from "../../state.js";

/** Marks a change that the user did not type. */
const given = Annotation.define();

/** @param {Transaction} change */
function fits({ newDoc }) {
  if (newDoc.length <= LONGEST_CODE) return true;
  complain(
    `Code can have up to ${LONGEST_CODE.toLocaleString("en")} characters. Open data as a file.`,
  );
  return false;
}

export class Editor {
  #view;
  #lock = new Compartment();

  /** @param {string} label @param {{ onEdit?: (text: string) => void, onRun?: () => void, describedBy?: string }} [options] */
  constructor(label, { onEdit, onRun, describedBy } = {}) {
    const run = () => {
      onRun?.();
      return true;
    };
    this.#view = new EditorView({
      extensions: [
        pythonLanguage,
        syntaxHighlighting(classHighlighter),
        lineNumbers(),
        history(),
        bracketMatching(),
        indentOnInput(),
        indentUnit.of("    "),
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        this.#lock.of([]),
        EditorState.changeFilter.of(fits),
        EditorView.contentAttributes.of({
          "aria-label": label,
          ...(describedBy && { "aria-describedby": describedBy }),
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(given)))
            onEdit?.(state.doc.toString());
        }),
      ],
    });
  }

  get element() {
    return this.#view.dom;
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** @param {string} text @param {{ readOnly: boolean, undoable?: boolean }} how */
  show(text, { readOnly, undoable = false }) {
    const { state } = this.#view;
    if (state.readOnly !== readOnly)
      this.#view.dispatch({ effects: this.#lock.reconfigure(EditorState.readOnly.of(readOnly)) });
    if (state.doc.eq(state.toText(text))) return;
    this.#view.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      annotations: [given.of(true), Transaction.addToHistory.of(undoable)],
    });
    this.#view.scrollDOM.scrollTo(0, 0);
  }
}
