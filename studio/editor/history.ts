// One file's text, cursor and undo history. They live here, so that every view can edit and undo with the editor closed.
import { history, invertedEffects, isolateHistory, redo, undo } from '@codemirror/commands';
import { presentableDiff } from '@codemirror/merge';
import { Compartment, EditorState, StateEffect, Transaction, type TransactionSpec } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';

/** What else an edit changes in the page, and the way back. It is undone and redone with the edit. */
export interface SideEffect {
  apply(): void;
  revert(): void;
}

const sideEffect = StateEffect.define<SideEffect>();
const sideEffectsOf = ({ effects }: Transaction) => effects.flatMap((each) => (each.is(sideEffect) ? each.value : []));
const reversal = invertedEffects.of((transaction) =>
  sideEffectsOf(transaction).map(({ apply, revert }) => sideEffect.of({ apply: revert, revert: apply })),
);

/** The editor puts its own extensions here. */
export const editorExtensions = new Compartment();

export class TextHistory {
  state: EditorState;
  /** The editor, while it shows this file. */
  view?: EditorView;
  private readonly onChange: (text: string, isOwn: boolean) => void;

  constructor(text: string, onChange: TextHistory['onChange']) {
    this.state = EditorState.create({ doc: text, extensions: [history(), reversal, editorExtensions.of([])] });
    this.onChange = onChange;
  }

  dispatch = (transaction: Transaction): void => {
    this.state = transaction.state;
    this.view?.update([transaction]);
    if (transaction.docChanged)
      this.onChange(this.state.doc.toString(), transaction.annotation(Transaction.addToHistory) !== false);
    for (const { apply } of sideEffectsOf(transaction)) apply();
  };

  /** Changes only what differs, so that the cursor and earlier steps keep their places. */
  private become(text: string, spec: TransactionSpec): void {
    const changes = presentableDiff(this.state.doc.toString(), text).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    }));
    this.dispatch(this.state.update({ changes, ...spec }));
  }

  /** One step of the designer's. */
  edit(text: string, effect?: SideEffect): void {
    this.become(text, { annotations: isolateHistory.of('full'), effects: effect ? sideEffect.of(effect) : [] });
  }

  /** Another program's change, which no undo takes out. */
  takeIn(text: string): void {
    this.become(text, { annotations: Transaction.addToHistory.of(false) });
  }

  undo = () => undo(this);
  redo = () => redo(this);
}
