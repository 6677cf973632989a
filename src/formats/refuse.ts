import { invalid, LevelError, type Place } from '../core/diagnostics.ts';
import { grouped } from '../core/words.ts';
import { LIMITS } from '../model/limits.ts';

/** Ends a reading or writing. A fault of a whole file is shown at its first line. */
export function refuse(code: string, message: string, { file, line = 1 }: Place, help: string): never {
  throw new LevelError(invalid(code, message, file === undefined ? { help } : { file, line, help }));
}

export function refuseNesting(place: Place): never {
  refuse('too-large', `\`${place.file}\` nests deeper than the limit of ${LIMITS.nesting}`, place, 'nest less in it');
}

export function checkFileSize(path: string, bytes: number, place: Place, most: number = LIMITS.fileBytes): void {
  if (bytes > most)
    refuse('too-large', `\`${path}\` is larger than the limit of ${grouped(most)} bytes`, place, 'split it up');
}

export function checkSides(name: string, [width, height]: number[], place: Place): void {
  if (width <= LIMITS.pieceSide && height <= LIMITS.pieceSide) return;
  const message = `\`${name}\` spans ${width}×${height} cells, past the limit of ${LIMITS.pieceSide} a side`;
  refuse('too-large', message, place, 'split it into several pieces');
}
