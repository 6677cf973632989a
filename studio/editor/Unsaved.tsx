import { Prose } from '../panels/controls.tsx';
import { reveal } from '../state/ui.ts';
import { type Document, documents, downloadCopy, isEdited, saveAll, takeRival } from './documents.ts';

function troubleOf(document: Document): string | undefined {
  const { isGone, isNew, rival, refusal } = document;
  if (isGone) return 'is no longer on disk. Put it back, or start the studio on its new name.';
  if (rival && isNew) return 'has been written by another program meanwhile. It will not be saved over.';
  if (rival) return 'was changed on disk, on lines that you have edited too. It will not be saved over.';
  if (refusal && isEdited(document)) return `was not saved: ${refusal}. Your edits are still here.`;
}

const Guessed = ({ path }: { path: string }) => (
  <div class="banner" role="status">
    <p class="grow">
      This recipe is guessed from your rooms, and its comments say how. Nothing is written until you save.
    </p>
    <button onClick={() => reveal({ file: path, line: 1 })}>Read it</button>
    <button onClick={saveAll}>Save as {path}</button>
  </div>
);

/** The files that cannot be saved, or never were. They are shown over every view, whether or not the editor is open. */
export const Unsaved = () => (
  <>
    {documents.value.map((each) => each.isNew && !troubleOf(each) && <Guessed path={each.path} />)}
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
