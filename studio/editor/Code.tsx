// CodeMirror, on one document at a time. It is loaded when the editor is first opened.
import { acceptCompletion, type CompletionContext } from '@codemirror/autocomplete';
import { indentWithTab } from '@codemirror/commands';
import { yaml, yamlLanguage } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { Diagnostic } from 'levelwright';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { areasOf } from '../map/scene.ts';
import { diagnostics, plan } from '../state/level.ts';
import { source } from '../state/project.ts';
import { wantedPlace } from '../state/ui.ts';
import { LANES } from '../work/use-job.ts';
import { type Names, type Schema, suggestionsAt } from './completion.ts';
import { type Document, isEditable } from './documents.ts';
import { editorExtensions } from './history.ts';

const COLORS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: 'var(--code-key)' },
  { tag: [tags.string, tags.special(tags.string), tags.labelName], color: 'var(--code-text)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.separator, tags.brace, tags.squareBracket], color: 'var(--faint)' },
]);

const schema = new Promise<Schema>((onResult) =>
  LANES.schema.run({ name: 'schema', input: undefined, source: source.peek(), onResult, onFaults: () => onResult({}) }),
);

function namesOf(): Names {
  const known = plan.peek();
  const { pieces = [], sets = {}, actors = {}, options = {} } = known ?? {};
  return {
    pieces: [...pieces.flatMap((piece) => piece.tags), ...Object.keys(sets), ...pieces.map(({ id }) => id)],
    actors: Object.keys(actors),
    options: Object.keys(options),
    areas: known ? areasOf(known) : [],
  };
}

async function complete(context: CompletionContext) {
  const { from, text } = context.matchBefore(/[\w$-]*/)!;
  const line = context.state.doc.lineAt(from);
  if ((!text && !context.explicit) || text === '-' || /(^|\s)#/.test(line.text.slice(0, from - line.from))) return null;
  const options = suggestionsAt(await schema, context.state.sliceDoc(0, from), namesOf()).map(
    ({ label, info, isKey }) => ({
      label,
      info,
      apply: isKey && !/^[\w-]*:/.test(line.text.slice(from - line.from)) ? `${label}: ` : label,
      // The keys that make any value a choice are seldom the ones wanted.
      boost: /^(by|cases|else|pick|value|when|chance)$/.test(label) ? -1 : 0,
    }),
  );
  return { from, options, validFor: /^[\w$-]*$/ };
}

/** Underlines the name that a diagnostic speaks of, or else its whole line. */
function lintOf(doc: Text, path: string, { kind, code, message, help, file, line, notes = [] }: Diagnostic) {
  const places = [{ file, line, message: help ? `${message}\n${help}` : message }, ...notes];
  return places.flatMap((place, index) => {
    if (place.file !== path || !place.line || place.line > doc.lines || (index && place.line === line)) return [];
    const { from, text } = doc.line(place.line);
    const name = /`([^`]+)`/.exec(place.message)?.[1];
    const word = [...text.matchAll(/[\p{L}\p{N}_$-]+/gu)].find(([each]) => each === name);
    const marked = word?.[0] ?? (name && /\W/.test(name) && text.includes(name) ? name : text.trim());
    const start = from + (word?.index ?? text.indexOf(marked));
    const severity = index ? 'info' : kind === 'warning' ? 'warning' : 'error';
    return { from: start, to: start + marked.length, severity, source: code, message: place.message } as const;
  });
}

const extensionsOf = (document: Document): Extension => [
  basicSetup,
  // Escape and then Tab still leaves the editor.
  keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
  yaml(),
  syntaxHighlighting(COLORS),
  lintGutter(),
  EditorView.lineWrapping,
  yamlLanguage.data.of({ autocomplete: complete }),
  EditorState.readOnly.of(!isEditable(document)),
  EditorView.contentAttributes.of({ 'aria-label': document.path }),
];

export default function Code({ document }: { document: Document }) {
  const { path, history } = document;
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];

  useLayoutEffect(() => {
    history.dispatch(history.state.update({ effects: editorExtensions.reconfigure(extensionsOf(document)) }));
    const view = new EditorView({
      parent: holder.current!,
      state: history.state,
      dispatchTransactions: (transactions) => transactions.forEach(history.dispatch),
    });
    history.view = editor.current = view;
    return () => {
      history.view = undefined;
      view.destroy();
    };
  }, [history]);

  useEffect(() => {
    const { state } = editor.current!;
    editor.current!.dispatch(
      setDiagnostics(
        state,
        diagnostics.value.flatMap((each) => lintOf(state.doc, path, each)),
      ),
    );
    // The list of problems has just taken some of the editor's room.
    if (editor.current!.hasFocus) editor.current!.dispatch({ scrollIntoView: true });
  }, [path, diagnostics.value]);

  useEffect(() => {
    const [view, place] = [editor.current!, wantedPlace.value];
    if (place?.file !== path) return;
    wantedPlace.value = undefined;
    if (!place.line) return view.focus();
    const { from, text: line } = view.state.doc.line(Math.min(place.line, view.state.doc.lines));
    const anchor = from + Math.max(0, line.search(/\S/));
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }, [path, wantedPlace.value]);

  return <div class="code" ref={holder} />;
}
