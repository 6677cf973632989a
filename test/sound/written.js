import { writeLevel } from '../../src/formats/index.ts';

/**
 * The text of a level's files by format, for `faultsIn`. A format that is refused is left out, and its diagnostics are
 * in `refused`. `files` serves the art, as for `writeLevel`.
 */
export async function written(bundle, level, { formats = ['txt', 'tmx', 'ldtk', 'nav', 'collision'], files } = {}) {
  const texts = { refused: {} };
  for (const format of ['json', ...formats]) {
    try {
      texts[format] = (await writeLevel(format, bundle, level, { files }))[0].content;
    } catch (error) {
      if (!error.diagnostics) throw error;
      texts.refused[format] = error.diagnostics;
    }
  }
  return texts;
}
