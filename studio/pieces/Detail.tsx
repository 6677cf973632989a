// One piece, large: its doors and what they meet, and tools that say what is solid or a door.
import { type Piece, placeOf } from 'levelwright';
import type { DrawnThing, PieceDoors } from 'levelwright/bake';
import { diagram } from 'levelwright/formats';
import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { changeFile } from '../editor/change.ts';
import { documentAt, isEditable, openDocument } from '../editor/documents.ts';
import { EditButtons } from '../editor/EditButtons.tsx';
import { Uneditable } from '../editor/recipe-data.ts';
import { Board } from '../map/Board.tsx';
import type { Camera, Spot } from '../map/camera.ts';
import { drawFigures, drawMarks, type Mark } from '../map/canvas.ts';
import { drawLevel } from '../map/level.ts';
import { INKS, pieceIn, type Scene, SIGNAL } from '../map/scene.ts';
import { Check, Facts, IconButton, PlaceLink, Prose } from '../panels/controls.tsx';
import { counted, groupBy } from '../small.ts';
import { useKeys } from '../state/keys.ts';
import { notice, showsArt, theme } from '../state/ui.ts';
import { stagePiece } from '../views/TheatreView.tsx';
import { LANES, useJob } from '../work/use-job.ts';
import { factsOf, isSvg, labelledMarks, whereToChange } from './facts.ts';
import * as marking from './marking.ts';
import { switchModuleDoor, writesDoorsOf } from './module-doors.ts';

type Door = PieceDoors['doors'][number];

interface Props {
  scene: Scene;
  uses: number;
  doors?: Door[];
  /** The index of the door whose mates are shown. */
  door?: number;
  onDoor(index: number | undefined): void;
  onClose(): void;
}

const TOOLS = {
  look: ['Look', 'Click a door to see what it meets'],
  solid: ['Solid', 'Click what should block, or no longer'],
  doors: ['Door', 'Click what should be a door, or no longer'],
};

/** The piece's entry in its file, if the studio can edit that. */
function useEntry(piece: Piece) {
  const { file = '', line = 0 } = placeOf(piece);
  const [tried, setTried] = useState<string>();
  useEffect(() => void openDocument(file).then(() => setTried(file)), [file]);
  const document = documentAt(file);
  const entry = useMemo(() => {
    try {
      return document && isEditable(document) ? marking.entryAt(document.text, line, piece.id) : undefined;
    } catch (error) {
      if (!(error instanceof Uneditable)) throw error;
    }
  }, [document?.text, line, piece.id]);
  return { file, entry, isOpening: tried !== file };
}

const nameOf = ({ selector }: DrawnThing) => Object.entries(selector).flat().join(' ');

function ThingList({
  things,
  onSwitch,
}: {
  things: DrawnThing[];
  onSwitch?(key: marking.Marked, thing: DrawnThing): void;
}) {
  return (
    <ul class="things">
      {things.map((thing) => (
        <li aria-label={nameOf(thing)}>
          <span class="grow">{nameOf(thing)}</span>
          {(['solid', 'doors'] as const).map((key) => (
            <Check
              label={TOOLS[key][0]}
              isOn={thing[key].isOn}
              disabled={!onSwitch}
              onChange={() => onSwitch!(key, thing)}
            />
          ))}
        </li>
      ))}
    </ul>
  );
}

/** Doors that may be anywhere are many, and mostly alike. */
function DoorList({ doors = [], door, onDoor }: Pick<Props, 'doors' | 'door' | 'onDoor'>) {
  const alike = groupBy(doors.keys(), (index) => {
    const { side, width, type, meets, optional } = doors[index];
    return JSON.stringify([side, width, type, meets, optional ?? index]);
  });
  return (
    <div class="chips" role="group" aria-label="Doors">
      {[...alike.values()].map((indexes) => {
        const [{ side, type, meets }, isChosen] = [doors[indexes[0]], indexes.includes(door!)];
        return (
          <button class={isChosen ? 'chip on' : 'chip'} onClick={() => onDoor(isChosen ? undefined : indexes[0])}>
            {side} {type}
            <span class={meets.length ? 'faint' : 'bad'}>meets {meets.length || 'nothing'}</span>
          </button>
        );
      })}
    </div>
  );
}

function solidMark({ shape: { drawn, cells = [] } }: Piece): Mark {
  const squares = (drawn ?? cells).flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  return { figure: [{ path: squares.join(''), fill: 'currentColor', opacity: 0.45 }], color: SIGNAL.fault };
}

export default function Detail({ scene, uses, doors, door, onDoor, onClose }: Props) {
  const [piece, { plan, level }] = [pieceIn(scene, 0), scene];
  const { file, entry, isOpening } = useEntry(piece);
  const [tool, setTool] = useState<keyof typeof TOOLS>('look');
  const isDrawn = piece.shape.art !== undefined && entry?.rule.from !== undefined;
  const isTyped = piece.shape.cells !== undefined && entry?.rule.map !== undefined;
  const kin = plan.pieces.filter((other) => JSON.stringify(placeOf(other)) === JSON.stringify(placeOf(piece)));
  const isModule = level.view === 'top' && kin.length === 1 && entry !== undefined && writesDoorsOf(entry, piece.shape);
  const refusal =
    tool === 'look' || isDrawn || isTyped || (isModule && tool === 'doors')
      ? undefined
      : whereToChange(piece, tool, entry);
  const input = useMemo(
    () => (isDrawn ? { level, kin: kin.map(({ id }) => id), written: marking.selectorsOf(entry) } : undefined),
    [piece, entry],
  );
  const { result: things, isDone } = useJob(LANES.survey, 'things', scene.bundle, input);
  // The list stays on show while the next is worked out.
  const listed = useRef(things);
  listed.current = things ?? listed.current;
  const change = (edit: (text: string, entry: marking.Entry) => string) =>
    changeFile(file, (text) => edit(text, entry!));
  const onSwitch = (key: marking.Marked, thing: DrawnThing) =>
    change((text, at) => marking.switchThing(text, at, key, thing));
  useKeys({ Escape: onClose });

  const [ink, withArt, [origin]] = [INKS[theme.value], showsArt.value, level.pieces];
  const spotOf = ({ at }: { at: Spot }) => [at[0] + origin.at[0], at[1] + origin.at[1]];
  const draw = useCallback(
    (pen: CanvasRenderingContext2D, camera: Camera) => {
      const lonely = doors?.filter(({ meets }) => !meets.length) ?? [];
      const halos = [...lonely, ...(doors?.[door!] ? [doors[door!]] : [])].map((each, nth): Mark => {
        return { at: spotOf(each), icon: 'halo', size: 2.4, color: nth < lonely.length ? SIGNAL.fault : SIGNAL.plain };
      });
      drawLevel(pen, camera, scene, ink, withArt);
      if (tool === 'solid') drawFigures(pen, camera, [solidMark(piece)], ink);
      drawMarks(
        pen,
        [...labelledMarks(scene), ...halos],
        camera.project,
        Math.min(7, diagram.iconRadius(camera.scale)),
      );
    },
    [level, scene.art, ink, withArt, tool, doors, door],
  );
  function pick(pixel: Spot, camera: Camera) {
    const [x, y] = camera.unproject(pixel);
    const away = piece.shape.doors.map((each) => Math.hypot(spotOf(each)[0] - x, spotOf(each)[1] - y) - each.width / 2);
    const doorWithin = (gap: number) => (Math.min(...away) < gap ? away.indexOf(Math.min(...away)) : undefined);
    if (tool === 'look') return onDoor(doorWithin(1));
    if (refusal) return void (notice.value = refusal);
    if (isModule) {
      const point = [x - origin.at[0], y - origin.at[1]];
      onDoor(undefined);
      return void change((text, at) => switchModuleDoor(text, at, piece.shape, point, doorWithin(0)));
    }
    const [cell, { size }] = [[x, y].map(Math.floor), piece.shape];
    if (cell.some((at, axis) => at < 0 || at >= size[axis])) return;
    if (isTyped) return void change((text, at) => marking.switchCell(text, at, tool, cell, size));
    if (!things) return;
    const thing = marking.thingUnder(things, tool, cell[1] * size[0] + cell[0]);
    if (!thing) notice.value = 'Nothing is drawn there.';
    else if (onSwitch(tool, thing))
      notice.value = `\`${nameOf(thing)}\` is ${thing[tool].isOn ? 'no longer' : 'now'} ${tool === 'solid' ? 'solid' : 'a door'}.`;
  }
  const unmarked = (kind: keyof typeof marking.UNMARKED, label: string) => (
    <Check
      label={label}
      isOn={marking.hasDoors(entry!, kind)}
      onChange={() => change((text, at) => marking.switchDoors(text, at, kind, marking.foundDoorsOf(kin)))}
    />
  );

  return (
    <section
      class={tool === 'look' ? 'detail' : 'detail marking'}
      aria-label={`Piece ${piece.id}`}
      aria-busy={isOpening || (isDrawn && !isDone)}
    >
      <div class="picture">
        <Board
          label={piece.id}
          bounds={{ min: [0, 0], max: level.size }}
          subject={piece.id}
          scene={withArt ? scene : undefined}
          draw={draw}
          onPick={pick}
        />
        <div class="segments look" role="group" aria-label="Tool">
          {Object.entries(TOOLS).map(([id, [name, title]]) => (
            <button aria-pressed={tool === id} title={title} onClick={() => setTool(id as typeof tool)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      <div>
        <div class="heading">
          <h2>{piece.id}</h2>
          {entry && <EditButtons />}
          <IconButton icon="close" label="Close the piece" keys="Esc" onClick={onClose} />
        </div>
        <DoorList {...{ doors, door, onDoor }} />
        {refusal && (
          <p class="faint">
            <Prose text={refusal} />
          </p>
        )}
        {tool !== 'look' && !refusal && (
          <p class="faint">
            {TOOLS[tool][1]}.{kin.length > 1 && ` It holds for all ${counted(kin.length, 'piece')} of this entry.`}
          </p>
        )}
        {entry && piece.shape.cells && !isSvg(piece) && tool === 'doors' && (
          <div class="checks">
            {unmarked('openings', 'Gaps are doors')}
            {unmarked('anywhere', 'Doors anywhere')}
          </div>
        )}
        {tool === 'look' ? (
          <Facts facts={factsOf(piece, uses)} />
        ) : (
          <ThingList
            things={listed.current?.filter(({ single, selector }) => !single || selector.values) ?? []}
            onSwitch={things && onSwitch}
          />
        )}
        <div class="row">
          <button onClick={() => stagePiece(piece.id)}>Open in the theatre</button>
          <PlaceLink place={placeOf(piece)} />
        </div>
      </div>
    </section>
  );
}
