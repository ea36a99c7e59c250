// The code editor. It is a script of its own, which a lesson loads when the reader asks to edit.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromOutside = Annotation.define();
// Wrapping would part a table's entries from their columns, so such code scrolls sideways.
const RULE_TABLE = /^ *[\p{L}\w]+ *[/\\] *[\p{L}\w]+( +[\p{L}\w]+){2,} *$/mu;

// Tab is left to the browser, so that the keyboard can always leave the editor.
function createEditor({ code, label, onChange, onRun }) {
  function run() {
    onRun();
    return true;
  }

  function noteChange({ docChanged, transactions, state }) {
    const isReaders = transactions.some((each) => !each.annotation(fromOutside));
    if (docChanged && isReaders) onChange(state.doc.toString());
  }

  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Shift-Enter", run },
      ]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      RULE_TABLE.test(code) ? [] : EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(noteChange),
    ],
  });

  return {
    element: view.dom,
    indent: () => indentMore(view),
    outdent: () => indentLess(view),
    // The first `...` of an exercise is selected, ready to be typed over.
    focus() {
      const at = view.state.doc.toString().search(/(?<!\[|\.)\.\.\./);
      if (at >= 0) view.dispatch({ selection: { anchor: at, head: at + 3 } });
      view.focus();
    },
    show(text) {
      if (text === view.state.doc.toString()) return;
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, annotations: fromOutside.of(true) });
    },
  };
}

document.currentScript.createEditor = createEditor;
