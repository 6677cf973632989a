// Tiled maps and LDtk levels.
import { dirname } from 'pathe';
import { invalid, LevelError } from '../../../core/diagnostics.ts';
import { counted, listed } from '../../../core/words.ts';
import type { Drawing } from '../../../formats/drawing.ts';
import { readLdtk } from '../../../formats/ldtk/read.ts';
import { stemOfFile } from '../../../formats/paths.ts';
import { readTiled } from '../../../formats/tiled/read.ts';
import { everythingIn, isEmpty, nameOf, propertyIn, wordsOf } from '../../drawn/select.ts';
import { editorOfJson } from '../../from/json.ts';
import type { BakeState } from '../../state.ts';
import { cutDoors, OPENINGS, withDoorGuess } from '../doors.ts';
import type { Keys, Reading } from '../draft.ts';
import { namesPlayer } from '../route.ts';
import { extensionOf, groupedBy, type FoundRoom, type RoomSet } from '../sets.ts';
import { orRefusal } from '../trial.ts';
import { type Sign, signsInCells, signsInNames, viewFrom } from '../view.ts';
import { markedDoorGuesses } from './marks.ts';
import { guessSolid } from './solid.ts';
import { distinct, type DrawingSketch, picksText, sketchRoom, wordsIn } from './sketch.ts';

/** Evidence is gathered from this many rooms at most. The proof has them all. */
const SAMPLE = 24;

function signsIn(sketches: DrawingSketch[]): Sign[] {
  const drawings = sketches.map(({ drawing }) => drawing);
  if (drawings[0].isometric) return [{ view: 'top', weight: 1, reason: 'its isometric grid' }];
  // A project's name may tell its genre. A room's tells of the story.
  const names = [
    ...sketches.flatMap(wordsIn),
    ...(drawings[0].editor === 'ldtk' ? [stemOfFile(drawings[0].file)] : []),
  ];
  const signs = [...signsInNames(names), ...signsInCells(sketches.map(({ rows }) => rows))];
  if (drawings.some(({ layers }) => layers.some(({ parallax }) => parallax)))
    signs.push({ view: 'side', weight: 1, reason: 'layers with parallax' });
  // Things that fall come to rest on something solid.
  const things = sketches.flatMap(({ supports }) => supports);
  const share = things.filter(Boolean).length / things.length;
  if (things.length >= 3 && share >= 0.5)
    signs.push({ view: 'side', weight: 2, reason: 'things that stand on the ground' });
  if (things.length >= 3 && share <= 0.2)
    signs.push({ view: 'top', weight: 1, reason: 'things that stand on nothing' });
  return signs;
}

/** A drawn player marks the start. Left as an object, it would be an actor in every copy of its room. */
function startsIn(drawings: Drawing[]): { sockets?: Keys[]; notes?: Reading['notes'] } {
  const objects = drawings.flatMap((drawing) => everythingIn(drawing).objects);
  const players = distinct(
    objects.flatMap(({ object, layer }) => {
      if (!namesPlayer(object.class ?? object.name ?? nameOf(layer))) return [];
      return object.class ? { class: object.class } : object.name ? { name: object.name } : { layer: nameOf(layer) };
    }),
  );
  if (!players.length) return {};
  // Selectors take the place of the usual one.
  const usual = objects.some(({ object }) => object.class?.toLowerCase() === 'socket') ? [{ class: 'socket' }] : [];
  return {
    sockets: [...players.map((pick) => ({ ...pick, tags: 'start' })), ...usual],
    notes: { sockets: `No actor is made of ${picksText(players)}: in the first room, that is the level's start.` },
  };
}

function setOf(drawings: Drawing[], unreadable: FoundRoom[], state: BakeState): RoomSet | [] {
  const rooms = drawings.map((drawing) => ({
    id: drawing.name.normalize('NFC'),
    file: drawing.file,
    fault: isEmpty(everythingIn(drawing)) ? 'nothing is drawn in it' : undefined,
  }));
  const sample = drawings
    .filter((_, i) => !rooms[i].fault)
    .filter((_, i, { length }) => i % Math.ceil(length / SAMPLE) === 0);
  if (!sample.length) return [];
  const { solid, note, hasWalls } = guessSolid(sample, state);
  const sketches = sample.flatMap((drawing) => sketchRoom(drawing, solid, state) ?? []);
  if (!sketches.length) return [];
  const { view, note: onView } = viewFrom(signsIn(sketches));
  const [{ cell, isometric }] = drawings;
  const names = sketches.flatMap(wordsIn);
  const says = (word: string) => names.some((name) => wordsOf(name).some((each) => each === word));
  // Entities are not taken for cells unless the recipe asks.
  const ladder = sketches
    .flatMap(({ all }) => all.objects)
    .find(({ object }) => object.pivot && /^ladders?$/i.test(object.class ?? ''));
  const { sockets, notes } = startsIn(drawings);
  const keys = { solid, sockets, ladder: view === 'side' && ladder ? { class: ladder.object.class } : undefined };
  const unmarked = hasWalls ? [OPENINGS, ...(sample.length > 1 ? [cutDoors(2), cutDoors(1)] : [])] : [];
  const what = rooms.length > 1 ? `the ${counted(rooms.length, 'room')} in` : 'the room in';
  const where = `${what} ${listed(new Set(rooms.map(({ file }) => file)), 'and', 3)}`;
  return {
    rooms: [...rooms, ...unreadable],
    hasTiles: sketches.some(
      ({ all }) => all.tiles.some(({ layer }) => !layer.values) || all.objects.some(({ object }) => object.gid),
    ),
    hasWater: says('water'),
    moves: view === 'top' && (isometric || cell[0] === cell[1]) ? { mirror: true, turn: true } : { mirror: true },
    readings: (entries) =>
      [...markedDoorGuesses(sketches), ...unmarked].map((doors) =>
        withDoorGuess({ view, entries, keys, notes: { view: onView, solid: note, ...notes } }, doors),
      ),
    refusal: hasWalls
      ? invalid('nothing-joins', `no doors or openings that meet were found in ${where}`, {
          help: 'leave gaps of one width in the outer walls, or draw an object called `door` on each edge that should join',
        })
      : invalid('nothing-joins', `neither walls nor doors were found in ${where}`, {
          help: 'paint the walls in a layer called `Walls`, with gaps in them; or draw an object called `door` on each edge that should join',
        }),
  };
}

/** The drawings in a file, under the name of that file even where LDtk keeps each level apart. */
async function drawingsIn(file: string, state: BakeState): Promise<Drawing[]> {
  const bytes = await state.read(file, {});
  const isJson = extensionOf(file) === '.json';
  const editor = isJson
    ? await orRefusal(() => editorOfJson(bytes, file))
    : extensionOf(file) === '.ldtk'
      ? 'ldtk'
      : 'tiled';
  if (editor instanceof LevelError) return [];
  const drawings = editor === 'ldtk' ? await readLdtk(file, bytes, state) : [await readTiled(file, bytes, state)];
  // A level that was generated is no room.
  return drawings.filter((drawing) => !propertyIn(drawing, 'fingerprint')).map((drawing) => ({ ...drawing, file }));
}

/** One level's art has one size of cell. Each LDtk project is a set of its own. */
export async function drawnSets(paths: string[], state: BakeState): Promise<RoomSet[]> {
  const drawings: Drawing[] = [];
  const unreadable: FoundRoom[] = [];
  for (const file of paths) {
    const found = await orRefusal(() => drawingsIn(file, state));
    if (!(found instanceof LevelError)) drawings.push(...found);
    else {
      found.diagnostics.forEach(state.report);
      unreadable.push({ id: stemOfFile(file), file, fault: found.diagnostics[0].message });
    }
  }
  const kindOf = ({ editor, file, cell, isometric }: Drawing) => String([cell, isometric, editor === 'ldtk' && file]);
  const isTiled = ({ file }: { file: string }) => extensionOf(file) !== '.ldtk';
  return groupedBy(drawings, kindOf).flatMap((alike) => {
    const beside = unreadable.filter(
      (room) => isTiled(room) && alike.some((each) => isTiled(each) && dirname(each.file) === dirname(room.file)),
    );
    return setOf(
      alike,
      beside.map((room) => ({ ...room })),
      state,
    );
  });
}
