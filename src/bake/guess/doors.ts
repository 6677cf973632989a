// The ways to find doors in rooms that mark none.
import type { Reading } from './draft.ts';

export interface DoorGuess {
  doors?: unknown;
  note: string;
  trust: Reading['trust'];
}

/** What a room counts for if its doors are marked, and if they must be cut. With gaps it counts for 1. */
export const MARKED = 1.5;
export const CUT = 0.45;

export const OPENINGS: DoorGuess = {
  doors: 'openings',
  note: 'Each gap in the outer wall is a door. Those that join nothing are walled up.',
  trust: 1,
};

/** Cutting changes what the designer drew, so it must bring in over twice as many rooms as gaps do. Wider is better. */
export const cutDoors = (width: number): DoorGuess => ({
  doors: { anywhere: { width, margin: 1 } },
  note: 'Few or no doors were found, so they are cut through the walls wherever two rooms meet.',
  trust: width > 1 ? CUT : 0.8 * CUT,
});

export const withDoorGuess = (reading: Omit<Reading, 'trust'>, { doors, note, trust }: DoorGuess): Reading => ({
  ...reading,
  keys: { ...reading.keys, doors },
  notes: { ...reading.notes, doors: note },
  trust,
});

/** What designers call the places where rooms join, with the word for door in some other languages. */
export const DOOR_WORDS =
  /door|\b(exits?|entrances?|entry|entries|portals?|connect\w*|links?|lnk|gate(way)?s?|passages?|openings?|transitions?|snaps?|portes?|portas?|puertas?|tür(en)?)\b/;
