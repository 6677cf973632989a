import { IconButton } from '../panels/controls.tsx';
import { project } from '../state/project.ts';
import { hasEdits, redoEdit, saveAll, undoEdit } from './documents.ts';

/** `saved` is what it says while there is nothing to save. */
export const SaveButton = ({ saved = 'Saved' }) => (
  <button class={hasEdits.value ? 'primary' : ''} disabled={!hasEdits.value} title="Ctrl+S" onClick={saveAll}>
    {!project.value.writable ? 'Download' : hasEdits.value ? 'Save' : saved}
  </button>
);

/** For a view that edits the recipe with the editor closed. */
export const EditButtons = () => (
  <div class="row">
    <IconButton icon="undo" label="Undo" keys="Ctrl+Z" onClick={undoEdit} />
    <IconButton icon="redo" label="Redo" keys="Ctrl+Shift+Z" onClick={redoEdit} />
    <SaveButton />
  </div>
);
