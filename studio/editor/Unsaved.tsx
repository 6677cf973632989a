import { Prose } from '../panels/controls.tsx';
import { type Document, documents, downloadCopy, isEdited, takeRival } from './documents.ts';

function troubleOf(document: Document): string | undefined {
  const { isGone, rival, refusal } = document;
  if (isGone) return 'is no longer on disk. Put it back, or start the studio on its new name.';
  if (rival) return 'was changed on disk, on lines that you have edited too. It will not be saved over.';
  if (refusal && isEdited(document)) return `was not saved: ${refusal}. Your edits are still here.`;
}

/** The files that cannot be saved. They are shown over every view, whether or not the editor is open. */
export const Unsaved = () => (
  <>
    {documents.value.filter(troubleOf).map((document) => (
      <div key={document.path} class="banner warn" role="alert">
        <p class="grow">
          <Prose text={`\`${document.path}\` ${troubleOf(document)}`} />
        </p>
        {document.rival && (
          <button title="Undo brings your text back" onClick={() => takeRival(document)}>
            Load from disk
          </button>
        )}
        <button onClick={() => downloadCopy(document)}>Download mine</button>
      </div>
    ))}
  </>
);
