// Nothing that shows in a drawing may be left out of its piece without a word.
import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import type { Figure, Unread } from '../../formats/svg-in/read.ts';

/** The layers that stand in for each key that the recipe leaves out. */
export const LAYERS = {
  rock: ['rock'],
  air: ['air'],
  platform: ['platforms', 'platform'],
  ladder: ['ladders', 'ladder'],
  hazard: ['hazards', 'hazard'],
  water: ['water'],
  harmful: ['harmful'],
  breakable: ['breakable', 'breakables'],
  doors: ['doors', 'door'],
  sockets: ['sockets', 'socket'],
  boundary: ['boundary'],
  actors: ['actors', 'actor'],
};

export interface Sorted {
  /** The figures that are rock, or are cut out of it. */
  rock: Figure[];
  /** Those of them that are so only because no layer is. */
  loose: Figure[];
  /** Those that show, and that nothing picks. */
  ignored: Figure[];
}

/** A stroke as wide as this, in cells, is more than an outline. */
const WIDE_STROKE = 0.5;

const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => unknown) => [
  ...new Map(items.toReversed().map((item) => [keyOf(item), item])).values(),
];

export function warningsOf(file: string, { rock, loose, ignored }: Sorted, read: Figure[], unread: Unread[]) {
  const notRead = (what: string, { line }: { line: number }, help: string): Diagnostic =>
    warning('not-read', `${what} is not read`, { file, line, help });
  const readLayers = new Set(read.map(({ path }) => String(path)));
  const known = listed(
    Object.values(LAYERS).map(([name]) => name),
    'or',
  );
  const numbered = firstOfEach(
    loose.filter(({ path }) => /^layer\d+$/.test(path[0])),
    ({ path }) => path[0],
  );
  return [
    ...firstOfEach(ignored, ({ path }) => path[0]).map((figure) =>
      figure.path.length
        ? notRead(`the layer \`${figure.path[0]}\``, figure, `hide it, or call it ${known}`)
        : notRead('what lies in no layer', figure, 'move it into one'),
    ),
    ...unread
      .filter(({ path, isHidden }) => !isHidden || readLayers.has(String(path)))
      .map(({ loss: [what, help], ...place }) => notRead(what, place, help)),
    ...rock
      .filter(({ stroke, isLine }) => stroke >= WIDE_STROKE && !isLine)
      .map((figure) => notRead('the wide stroke of a shape', figure, 'use Path > Stroke to Path, or remove it')),
    ...numbered
      .slice(1, 2)
      .map(({ line }) =>
        warning('unnamed-layers', `the layers of \`${file}\` have no names, so all of them are rock`, {
          file,
          line,
          help: 'save it as Inkscape SVG, since plain SVG loses them; or pick layers by id: `rock: { layer: layer1 }`',
        }),
      ),
  ];
}
