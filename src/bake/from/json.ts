// Many tools save `.json`, so what such a file is follows from what it holds.
import { listed } from '../../core/words.ts';
import { jsonOf } from '../../formats/json.ts';
import { refuse } from '../../formats/refuse.ts';
import { isMapping } from '../../model/data.ts';
import { pieceEntry } from '../../schema/piece.ts';
import { itemsOf } from '../recipe/written.ts';
import type { Written } from '../recipe/source.ts';

const READABLE =
  'pieces come from Tiled, LDtk, SVG or glTF, from rooms in a `.txt` file, or from a list such as `[{ "id": "hall", "map": ["#+#", "#.#", "###"] }]`';

/** Tiled's keys. Ogmo's levels have `layers` too. */
const MAP_KEYS = ['tiledversion', 'tilewidth', 'tilesets', 'orientation'];

/** Of a file that is no list. LDtk saves `.json` if it is asked to. Refuses what is neither. */
export function editorOfJson(bytes: Uint8Array, file: string): 'tiled' | 'ldtk' {
  const json = jsonOf(bytes, file);
  const keys = isMapping(json) ? Object.keys(json) : [];
  if (keys.includes('defs') && keys.includes('jsonVersion')) return 'ldtk';
  if (keys.includes('layers') && MAP_KEYS.some((key) => keys.includes(key))) return 'tiled';
  const holds = keys.length ? `: it has ${listed(keys, 'and', 5)}` : '';
  refuse('unknown-format', `\`${file}\` is no Tiled map, LDtk project or list of pieces${holds}`, { file }, READABLE);
}

/** Keys that stand in any entry of a list or pick between entries. */
const OWN_KEYS = [...Object.keys(pieceEntry.shape), 'when', 'chance', 'by', 'cases', 'else', 'pick', 'value'];
const SHAPES = ['from', 'map', 'outline', 'size', 'boxes', 'by', 'pick', 'value'];

/** Another tool's list would be told of each key in each entry. One in which most is wrong gets one message. */
export function refuseForeignList(written: Written, file: string): void {
  const entries = itemsOf(written);
  const keysOf = (entry: Written) => (entry.kind === 'mapping' ? [...entry.entries.keys()] : []);
  const isOurs = (entry: Written): boolean => {
    if (entry.kind === 'list') return entry.items.some(isOurs);
    const keys = keysOf(entry);
    const strange = keys.filter((key) => !OWN_KEYS.includes(key)).length;
    const hasShape = keys.some((key) => SHAPES.includes(key));
    // One wrong key in a lone entry is a slip, which its own message helps with more.
    return keys.length > 0 && (hasShape ? 2 * strange <= keys.length : strange <= Number(entries.length === 1));
  };
  if (!entries.length || entries.some(isOurs)) return;
  const strange = [...new Set(entries.flatMap(keysOf))].filter((key) => !OWN_KEYS.includes(key));
  const fault = strange.length ? `its entries have ${listed(strange, 'and', 5)}` : 'its entries are no mappings';
  refuse('unknown-format', `\`${file}\` is no list of pieces: ${fault}`, { file }, READABLE);
}
