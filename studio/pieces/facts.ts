// What is shown of a piece.
import { type Piece, placePoint } from 'levelwright';
import { diagram } from 'levelwright/formats';
import type { Mark } from '../map/canvas.ts';
import { OVERLAYS } from '../map/overlays.ts';
import { pieceIn, type Scene, SIGNAL } from '../map/scene.ts';
import { fileOfPiece } from '../panels/Inspector.tsx';
import { counted, groupBy } from '../small.ts';
import type { Entry, Marked } from './marking.ts';

export function pieceMarks(scene: Scene): Mark[] {
  const doors = pieceIn(scene, 0).shape.doors.map((door) => ({
    ...door,
    at: placePoint(scene.level.pieces[0], door.at),
  }));
  return [
    ...doors.map((door): Mark => ({
      ...diagram.doorMark(scene, door),
      icon: door.optional ? undefined : 'arrow',
      size: 1,
      toward: diagram.stepFrom(door.at, door.facing),
    })),
    ...OVERLAYS.sockets.marks(scene, {}),
    ...(pieceIn(scene, 0).parts ?? []).map(({ at }): Mark => ({
      at: placePoint(scene.level.pieces[0], at),
      icon: 'square',
      color: SIGNAL.secret,
    })),
  ];
}

export const labelledMarks = (scene: Scene) =>
  pieceMarks(scene).map((mark) =>
    mark.thing ? { ...mark, label: pieceIn(scene, 0).shape.sockets[mark.thing.index].tags.join(', ') } : mark,
  );

const tally = (names: string[]) => [...groupBy(names, String)].map(([name, { length }]) => `${length} × ${name}`);

const SIDES = ['north', 'east', 'south', 'west'] as const;

const edgesOf = ({ edges }: Piece) => Object.fromEntries(SIDES.map((side) => [side, edges?.[side] ?? edges?.all]));

export function summaryOf({ shape: { doors, sockets, size }, parts = [] }: Piece): string {
  const fixed = doors.filter(({ optional }) => !optional).length;
  const counts = [
    `${Math.round(size[0])} × ${Math.round(size[1])}`,
    fixed ? counted(fixed, 'door') : doors.length > 0 && 'doors anywhere',
    sockets.length > 0 && counted(sockets.length, 'socket'),
    parts.length > 0 && counted(parts.length, 'part'),
  ];
  return counts.filter(Boolean).join(' · ');
}

export function factsOf(piece: Piece, uses: number) {
  const { tags, weight, min, max, turn, mirror, shape, data } = piece;
  return {
    size: shape.size
      .filter(Boolean)
      .map((side) => Number(side.toFixed(2)))
      .join(' × '),
    tags,
    weight,
    min: min || undefined,
    max,
    turns: turn,
    mirrors: mirror,
    ...edgesOf(piece),
    doors: tally(
      shape.doors.map(({ type = 'door', width, optional }) => `${optional ? 'optional ' : ''}${type} ${width} wide`),
    ),
    parts: tally((piece.parts ?? []).map(({ use }) => use.join(' or '))),
    sockets: tally(shape.sockets.map((socket) => socket.tags.join('+') || 'plain')),
    masks: Object.keys(shape.masks ?? {}),
    'in this level': uses,
    file: fileOfPiece(piece),
    data,
  };
}

export const isSvg = (piece: Piece) => /\.svg$/i.test(fileOfPiece(piece) ?? '');

/** Why a click cannot change what is solid or a door, and what does. */
export function whereToChange(piece: Piece, key: Marked, entry?: Entry): string {
  const [file, { mesh, cells }] = [fileOfPiece(piece), piece.shape];
  const inFile = (what: string) => `${what} \`${file}\`. Change it there: the studio follows each save.`;
  if (isSvg(piece))
    return inFile(key === 'solid' ? 'Its rock is drawn in' : 'Its doors are the gaps, or the layer `doors`, of');
  if (mesh && !cells && key === 'solid') return inFile('What blocks is the mesh of');
  if (mesh && !cells && !entry?.rule.doors) return inFile('Its doors are the empties called `door` in');
  return entry
    ? 'A click cannot change this: edit its entry, or the file that the entry names.'
    : 'The studio cannot edit the entry that it comes from.';
}
