import { sectionsOf, type Piece } from 'levelwright';
import { basename, extname } from 'pathe';
import { useEffect, useRef } from 'preact/hooks';
import { pieceIn, type Scene } from '../map/scene.ts';
import { describe, siteAt, type Thing } from '../map/things.ts';
import { showFloor } from '../state/floors.ts';
import { useKeys } from '../state/keys.ts';
import { baked, lingering, outcome, plan, subject } from '../state/level.ts';
import { choiceOf } from '../state/pinned.ts';
import { isPinned, togglePins } from '../state/pins.ts';
import { selection } from '../state/ui.ts';
import { browsePiece } from '../views/PiecesView.tsx';
import { Facts, Icon, IconButton, PlaceLink } from './controls.tsx';

/** The file that a piece was drawn in. A bundle keeps only the line that names it, but a drawing lends its piece its name. */
export function fileOfPiece({ id, shape }: Piece): string | undefined {
  const drawings =
    baked.value?.files.filter((path) => /\.(tmx|tmj|svg|ldtkl)$/i.test(path) && basename(path, extname(path)) === id) ??
    [];
  return shape.mesh?.file ?? (drawings.length === 1 ? drawings[0] : undefined);
}

/** The Pieces view has those of the first floor, and no carved or inner ones. */
const isInKit = (piece: Piece) =>
  plan.value!.pieces.some(({ id, $at }) => id === piece.id && $at?.file === piece.$at?.file);

/** Chooses the next thing of a kind, so that all can be reached without a pointer. */
function stepThrough(kind: Thing['kind'], count: number, steps: number): void {
  const from = selection.value?.kind === kind ? selection.value.index : Math.min(0, -steps);
  if (count) selection.value = { kind, index: (from + steps + count) % count };
}

/** From afar, the mark of a start or an objective covers its site, so there it stands for the site. */
const keptFor = (scene: Scene, thing: Thing) =>
  thing.kind === 'piece' || thing.kind === 'site' ? thing : siteAt(scene.level, describe(scene, thing).at);

export function Inspector({ scene }: { scene: Scene }) {
  const { pieces, actors } = scene.level;
  // Another campaign seed may give this mission another recipe, where no pin would hold.
  const mayPin = !outcome.value?.faults && !subject.value?.campaign && !lingering.value && !scene.level.entrance;
  const kept = selection.value && mayPin ? keptFor(scene, selection.value) : undefined;
  const [one, whole] = [false, true].map((wholeArea) => kept && choiceOf(scene.level, kept, wholeArea));
  const clear = () => (selection.value = undefined);
  useKeys({
    '.': () => stepThrough('piece', pieces.length, 1),
    ',': () => stepThrough('piece', pieces.length, -1),
    '>': () => stepThrough('actor', actors.length, 1),
    '<': () => stepThrough('actor', actors.length, -1),
    Escape: clear,
    k: () => one && togglePins(one),
  });
  const [thing, panel] = [selection.value, useRef<HTMLElement>(null)];
  useEffect(() => panel.current?.scrollIntoView({ block: 'nearest' }), [thing]);
  if (!thing) return null;
  const { name, at, facts, causes, piece, leadsTo } = describe(scene, thing);
  const drawn =
    piece === undefined || (thing.kind === 'actor' && facts.source !== 'drawn') ? undefined : pieceIn(scene, piece);
  const file = drawn && fileOfPiece(drawn);
  return (
    <section ref={panel} class="inspector" aria-label="Inspector" aria-live="polite">
      <div class="heading">
        <span class="tag">{thing.kind}</span>
        <h2>{name}</h2>
        <IconButton icon="close" label="Choose nothing" keys="Esc" onClick={clear} />
      </div>
      <Facts facts={{ ...facts, at: at[2] ? at : at.slice(0, 2) }} />
      <h3>Put here by</h3>
      <ul class="causes">
        {causes.map((cause) => (
          <li>
            <span>{cause.label}</span>
            <PlaceLink place={cause} />
          </li>
        ))}
        {file && (
          <li>
            <span>Drawn in</span>
            <PlaceLink place={{ file }} />
          </li>
        )}
      </ul>
      <div class="row">
        {leadsTo && (
          <button class="primary" onClick={() => showFloor(leadsTo)}>
            {thing.kind === 'start' ? 'Go back' : 'Go through'}
          </button>
        )}
        {one && (
          <button aria-pressed={isPinned(one)} title="Keep it for other seeds (K)" onClick={() => togglePins(one)}>
            <Icon name="pin" />
            {one.sites.length ? 'Pin site' : 'Pin'}
          </button>
        )}
        {whole && sectionsOf(scene.plan).length > 0 && (
          <button aria-pressed={isPinned(whole)} onClick={() => togglePins(whole)}>
            <Icon name="pin" />
            Pin section
          </button>
        )}
        {drawn && isInKit(drawn) && <button onClick={() => browsePiece(drawn.id)}>See the piece</button>}
      </div>
    </section>
  );
}
