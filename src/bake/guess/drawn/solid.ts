// What blocks: what baking finds by name, or else what other words suggest, or else what rings the rooms.
import { sum } from '../../../core/maths.ts';
import { counted, listed } from '../../../core/words.ts';
import type { Drawing } from '../../../formats/drawing.ts';
import { pickKinds } from '../../drawn/kinds.ts';
import { coverageOf, frameAround } from '../../drawn/regions.ts';
import { everythingIn, isEmpty, nameOf, type Picked, select, wordsOf } from '../../drawn/select.ts';
import type { Tracing } from '../../drawn/tracing.ts';
import type { BakeState } from '../../state.ts';
import { groupedBy } from '../sets.ts';
import { distinct, nameIn, type NameSelector, picksIn, picksText, tracingOf } from './sketch.ts';

interface SolidGuess {
  /** Undefined where baking finds it by itself. */
  solid?: NameSelector[];
  note: string;
  hasWalls: boolean;
}

/** The surer words come first. A few are the word for wall in other languages. */
const WORDS = [
  /\b(colli[sdz]\w*|colis\w*|kollision\w*|solids?|impassable|unwalkable|blocking|blockers?|obstacles?|physics)\b/,
  /\b(walls?|murs?|muros?|paredes|pared|wände|wand|mauern?)\b/,
  /\b(blocks?|rocks?|cliffs?|bricks?)\b/,
];
const BEHIND = /\b(back|background|bg|deco\w*|shadows?|non?|not|torch\w*|lights?)\b/;
const PILLARS = /\b(pillars?|columns?)\b/;

const saying = (words: RegExp) => (picker: NameSelector) => {
  const name = wordsOf(nameIn(picker)).join(' ');
  return words.test(name) && !BEHIND.test(name);
};

/** Of a room's rim and of its middle, the shares that something covers. */
function sharesOf(picked: Partial<Picked>, drawing: Drawing, all: Picked): [rim: number, middle: number] {
  const frame = frameAround({ objects: [], tiles: all.tiles }, drawing);
  if (!frame) return [0, 0];
  const [[width, height], covered] = [frame.size, coverageOf(picked, frame, drawing)];
  const counts = [
    [0, 0],
    [0, 0],
  ];
  covered.forEach((isCovered, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const isRim = !x || !y || x === width - 1 || y === height - 1;
    const isMiddle = Math.abs(x + 0.5 - width / 2) <= width / 4 && Math.abs(y + 0.5 - height / 2) <= height / 4;
    if (!isRim && !isMiddle) return;
    counts[Number(!isRim)][0] += isCovered;
    counts[Number(!isRim)][1]++;
  });
  return counts.map(([some, cells]) => some / (cells || 1)) as [number, number];
}

/** Walls cover at least this much more of the rim than of the middle. */
const RINGS = 0.45;

function byShape(drawings: Drawing[]): SolidGuess | undefined {
  const alls = drawings.map(everythingIn);
  const meanShares = (picker: NameSelector) => {
    const shares = drawings.map((drawing, i) => sharesOf(select(alls[i], picker, drawing), drawing, alls[i]));
    return [0, 1].map((part) => sum(shares.map((each) => each[part])) / shares.length);
  };
  const ringOf = (picker: NameSelector) => meanShares(picker).reduce((rim, middle) => rim - middle);
  const layers = distinct(
    alls.flatMap((all) => [...all.tiles, ...all.objects].map(({ layer }) => ({ layer: nameOf(layer) }))),
  );
  const [best] = layers
    .filter(nameIn)
    .map((layer) => ({ layer, ring: ringOf(layer) }))
    .sort((a, b) => b.ring - a.ring);
  if (best?.ring >= RINGS) {
    const note = `No name says what is solid. ${picksText([best.layer]).replace('t', 'T')} rings the rooms and leaves their middles free.`;
    return { solid: [best.layer], note, hasWalls: true };
  }

  // Walls and floor may share one layer. Then the tiles of walls are those that keep to the rim.
  const tiles = distinct(
    alls.flatMap((all) => all.tiles.map(({ tile }) => ({ tileset: tile.tileset.name, tile: [tile.id] }))),
  );
  const outer = tiles
    .map((picker) => ({ picker, shares: meanShares(picker) }))
    .filter(({ shares: [rim, middle] }) => rim > 2 * middle);
  if (sum(outer.map(({ shares: [rim, middle] }) => rim - middle)) < RINGS) return undefined;
  const solid = groupedBy(
    outer.map(({ picker }) => picker),
    ({ tileset }) => tileset!,
  ).map((own) => ({ tileset: own[0].tileset, tile: own.flatMap(({ tile }) => tile!).sort((a, b) => a - b) }));
  const note = `No name says what is solid. This picks the ${counted(outer.length, 'tile')} that ring the rooms and are rare in their middles.`;
  return { solid, note, hasWalls: true };
}

function foundByBaking(picked: Picked[]): string {
  const tiles = picked.flatMap((each) => each.tiles);
  const layers = new Set(picked.flatMap((each) => [...each.tiles, ...each.objects].map(({ layer }) => nameOf(layer))));
  const values = new Set(
    tiles.filter(({ layer }) => layer.values).map(({ tile }) => tile.details?.class ?? String(tile.id)),
  );
  const what = values.size
    ? `the value${values.size > 1 ? 's' : ''} ${listed(values)}`
    : 'what a name or a property marks so';
  return `Solid is ${what} in ${listed(layers)}. That needs no key; \`solid\` would pick something else.`;
}

const cellsIn = ({ tiles }: Picked) => sum(tiles.map(({ cells }) => cells.length));

/** Baking takes the first way of marking that a map uses. But one may mark its furniture by a property, and its walls by a layer. */
function overlooked(pickers: NameSelector[], tracings: Tracing[], usual: Picked[]): NameSelector[] {
  const isWhole = ({ layer }: Picked['tiles' | 'objects'][number]) =>
    ('values' in layer && layer.values) || saying(WORDS[0])({ layer: nameOf(layer) });
  if (usual.some(({ tiles, objects }) => [...tiles, ...objects].some(isWhole))) return [];
  return pickers.filter((picker) => {
    if (!picker.layer || !(saying(WORDS[1])(picker) || saying(PILLARS)(picker))) return false;
    const cellsOf = (picks: Picked[]) =>
      sum(picks.map((picked, i) => cellsIn(select(picked, picker, tracings[i].drawing))));
    return 2 * cellsOf(usual) < cellsOf(tracings.map(({ all }) => all));
  });
}

export function guessSolid(drawings: Drawing[], state: BakeState): SolidGuess {
  const tracings = drawings.map((drawing) => tracingOf(drawing, undefined, state));
  const pickers = distinct(tracings.flatMap(({ all }) => picksIn(all)));
  const byName = (solid: NameSelector[]) => ({
    solid,
    note: `Going by names, solid is ${picksText(solid)}.`,
    hasWalls: true,
  });
  const isCommon = (has: (tracing: Tracing, index: number) => boolean) =>
    2 * tracings.filter(has).length >= drawings.length;
  const usual = tracings.map((tracing) => pickKinds(tracing).solid);
  if (isCommon((_, i) => !isEmpty(usual[i]))) {
    const more = overlooked(pickers, tracings, usual);
    const named = pickers.filter((picker) => WORDS.slice(0, 2).some((words) => saying(words)(picker)));
    return more.length ? byName(distinct([...more, ...named])) : { note: foundByBaking(usual), hasWalls: true };
  }
  for (const words of WORDS) {
    const solid = pickers.filter(saying(words));
    if (isCommon(({ all, drawing }) => solid.some((picker) => !isEmpty(select(all, picker, drawing)))))
      return byName(solid);
  }
  const none = {
    solid: [],
    note: 'Nothing solid was found, so each room has only its outline for a wall.',
    hasWalls: false,
  };
  return byShape(drawings) ?? none;
}
