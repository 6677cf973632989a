import { notice } from '../state/ui.ts';
import { documentAt, edit, isEditable } from './documents.ts';
import { Uneditable } from './recipe-data.ts';

/** Makes one edit of an open file for the designer, or says why not. */
export function changeFile(path: string, change: (text: string) => string): boolean {
  const document = documentAt(path);
  try {
    if (!document || !isEditable(document)) throw new Uneditable('the studio does not write such a file');
    const text = change(document.text);
    if (text !== document.text) edit(path, text);
    return true;
  } catch (error) {
    if (!(error instanceof Uneditable)) throw error;
    notice.value = `\`${path}\` was not changed, since ${error.message}.`;
    return false;
  }
}
