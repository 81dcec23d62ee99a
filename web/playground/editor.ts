// The effect's text, with its error in place.
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  private readonly view: EditorView;
  private readonly onChange: () => void;

  constructor(parent: Element, onChange: () => void) {
    this.view = new EditorView({ parent });
    this.onChange = onChange;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts a new document, with nothing to undo. */
  open(doc: string): void {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.onChange();
    });
    const label = EditorView.contentAttributes.of({ "aria-label": "The effect's text" });
    const extensions = [
      basicSetup,
      StreamLanguage.define(toml),
      oneDark,
      lintGutter(),
      EditorView.lineWrapping,
      label,
      listener,
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** Line 0 marks nothing. */
  mark(line: number, message: string): void {
    const { state } = this.view;
    const lines = line > 0 && line <= state.doc.lines ? [state.doc.line(line)] : [];
    this.view.dispatch(
      setDiagnostics(
        state,
        lines.map(({ from, to }) => ({ from, to, message, severity: "error" })),
      ),
    );
  }
}
