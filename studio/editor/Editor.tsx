import { useEffect, useState } from 'preact/hooks';
import { IconButton, lazily } from '../panels/controls.tsx';
import { Problem } from '../panels/Problem.tsx';
import { baked, diagnostics } from '../state/level.ts';
import { isEditing, notice, wantedPlace } from '../state/ui.ts';
import {
  type Document,
  documentAt,
  documents,
  isEditable,
  isEdited,
  isRecipeFile,
  mainPath,
  openDocument,
} from './documents.ts';
import { SaveButton } from './EditButtons.tsx';

const Code = lazily(() => import('./Code.tsx'));
const MOST_PROBLEMS = 50;

const ReadOnly = ({ document }: { document: Document }) => (
  <p class="banner">
    {document.base.isExact
      ? 'Another program writes this file. The level follows when it is saved.'
      : 'This file is not UTF-8 text, so it cannot be edited here.'}
  </p>
);

export function Editor() {
  const [path, setPath] = useState(mainPath.value);
  const wanted = wantedPlace.value?.file;
  useEffect(() => void (wanted !== undefined && setPath(wanted)), [wantedPlace.value]);
  useEffect(() => {
    openDocument(path).then((opened) => {
      if (opened || path === mainPath.value) return;
      notice.value = `\`${path}\` cannot be opened.`;
      setPath(mainPath.value);
    });
  }, [path, baked.value]);

  const document = documentAt(path);
  const edited = documents.value.filter(isEdited).map((each) => each.path);
  const paths = new Set([mainPath.value, ...(baked.value?.files.filter(isRecipeFile) ?? []), ...edited, path]);
  return (
    <section class="editor" aria-label="Recipe editor">
      <div class="bar">
        <select aria-label="File" value={path} onChange={(event) => setPath(event.currentTarget.value)}>
          {[...paths].map((each) => (
            <option value={each}>
              {each}
              {edited.includes(each) && ' •'}
            </option>
          ))}
        </select>
        <span class="grow" />
        <SaveButton saved={document?.isGone ? 'Not on disk' : undefined} />
        <IconButton icon="close" label="Close the editor" keys="E" onClick={() => (isEditing.value = false)} />
      </div>
      {document && !isEditable(document) && <ReadOnly document={document} />}
      {document && <Code document={document} />}
      {diagnostics.value.length > 0 && (
        <div class="problems">
          {diagnostics.value.slice(0, MOST_PROBLEMS).map((each) => (
            <Problem diagnostic={each} />
          ))}
        </div>
      )}
    </section>
  );
}
