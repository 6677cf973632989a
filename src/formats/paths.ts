import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import type { Place } from '../core/diagnostics.ts';
import { refuse } from './refuse.ts';

/** A network share counts as one. */
export const isUrl = (path: string) => /^([a-z][a-z\d+.-]+:\/|data:|[\\/]{2})/i.test(path);

export function checkIsFile(path: string, namedAt: Place): void {
  if (!isUrl(path)) return;
  const help = 'put the file in the project, and name it by a relative path';
  refuse('not-a-file', `\`${path.slice(0, 200)}\` is an address, and only files are read`, namedAt, help);
}

/** The project's path for one that is written in a file, perhaps on Windows. An address stays as it is. */
export function pathFrom(holder: string, written: string): string {
  if (isUrl(written)) return written;
  return isAbsolute(written) ? normalize(written) : join(dirname(holder), written);
}

/** As `pathFrom`, and refuses an address. */
export function fileNamedAt(place: Place, written: string): string {
  checkIsFile(written, place);
  return pathFrom(place.file!, written);
}

export const escapeGlob = (path: string) => path.replace(/[()[\]{}*?!+@|]/g, '\\$&');

/** A file's name without its folder or extension. Some packs end theirs in `.gltf.glb`. */
export const stemOfFile = (path: string) => basename(path).replace(/(\.gltf)?\.[^.]*$/i, '');

/** No engine loads Aseprite's own files, so a bundle names the PNG of one. In Node, reading that name draws it. */
export const imageNamedAt = (place: Place, written: string) =>
  fileNamedAt(place, written).replace(/\.ase(prite)?$/i, '$&.png');

/** The Aseprite file that such a PNG is drawn from. */
export const asepriteFileOf = (path: string) => /^(.*\.ase(prite)?)\.png$/is.exec(path)?.[1];
