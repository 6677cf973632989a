// Runs LDtk's auto-layer rules at one cell, as its editor does.
import { fractalAt } from '../../../core/noise.ts';
import {
  ANY_VALUE,
  anyValueOf,
  type AutoLayer,
  type AutoRule,
  type Match,
  type RuleGroup,
} from '../../../model/auto-rules.ts';
import type { Tileset } from '../../../model/art.ts';

/** The value of a cell beyond the level. */
export const BEYOND = -1;

/** Gives the value that lies this far from the cell that is painted. */
export type ValueAt = (dx: number, dy: number) => number;

/** Whether a rule with Perlin noise may match at the cell. It is asked only where that decides. */
export type Noise = (rule: AutoRule) => boolean;

/** One cell of a pattern. */
interface Test {
  dx: number;
  dy: number;
  holds: (value: number) => boolean;
}

/** LDtk's dice: a whole number below `sides`. Its editor runs as JavaScript, so the product rounds as a double. */
function roll(seed: number, x: number, y: number, sides: number): number {
  const sum = seed + x * 374761393 + y * 668265263;
  const mixed = (sum ^ (sum >> 13)) * 1274126177;
  return (mixed ^ (mixed >> 16)) % sides;
}

function isOnLattice({ checker, xModulo, yModulo, xOffset, yOffset }: AutoRule, x: number, y: number): boolean {
  const row = checker === 'Vertical' ? y + (Math.trunc(x / xModulo) % 2) : y - yOffset;
  const column = checker === 'Horizontal' ? x + (Math.trunc(y / yModulo) % 2) : x - xOffset;
  return row % yModulo === 0 && column % xModulo === 0;
}

const isMoved = (rule: AutoRule) =>
  [
    rule.tileXOffset,
    rule.tileYOffset,
    rule.tileRandomXMin,
    rule.tileRandomXMax,
    rule.tileRandomYMin,
    rule.tileRandomYMax,
  ].some(Boolean);

function testsOf({ size, pattern }: AutoRule, { rules }: Tileset): Test[] {
  const radius = size >> 1;
  return pattern.slice(0, size * size).flatMap((asked, index) => {
    if (!asked) return [];
    const named = Math.abs(asked);
    const group = rules!.valueGroups.find(({ uid }) => anyValueOf(uid) === named)?.values ?? [named];
    const holds = (value: number) => (named === ANY_VALUE ? value !== 0 : group.includes(value)) === asked > 0;
    return { dx: (index % size) - radius, dy: Math.floor(index / size) - radius, holds };
  });
}

/** The rules that apply to one layer of one piece. */
export class Rules {
  /** How far any of them looks. */
  readonly reach: number;
  readonly auto: AutoLayer;
  /** All of the layer's, in their order. */
  readonly groups: RuleGroup[];
  readonly byUid: Map<number, AutoRule>;
  private readonly active: { rule: AutoRule; tests: Test[]; flips: number[] }[];
  private readonly opaque: string;

  constructor(name: string, auto: AutoLayer, values: Tileset, tileset: Tileset) {
    const { groups } = values.rules!.layers.find((layer) => layer.name === name)!;
    this.active = groups
      .filter(({ uid }) => auto.groups.includes(uid))
      .flatMap(({ rules }) => rules.filter(({ active, tileRectsIds }) => active && tileRectsIds.length))
      .map((rule) => ({
        rule,
        tests: testsOf(rule, values),
        flips: [0, 1, 2, 3].filter((flips) => (rule.flipX || !(flips & 1)) && (rule.flipY || !(flips & 2))),
      }));
    this.reach = Math.max(0, ...this.active.map(({ rule }) => rule.size >> 1));
    this.auto = auto;
    this.groups = groups;
    this.byUid = new Map(groups.flatMap(({ rules }) => rules.map((rule) => [rule.uid, rule])));
    this.opaque = tileset.opaque ?? '';
  }

  /** Noise with the scale and octaves that a rule asks for. LDtk's own comes from a table that we cannot ship. */
  noiseAt(x: number, y: number): Noise {
    return ({ perlinSeed, perlinScale, perlinOctaves }) =>
      fractalAt(this.auto.seed + perlinSeed, x * perlinScale, y * perlinScale, Math.min(8, perlinOctaves)) >= 0;
  }

  /** The tiles of the cell at x, y, those of the first rule first. */
  run(x: number, y: number, valueAt: ValueAt, noise: Noise): Match[] {
    const matches: Match[] = [];
    for (const { rule, tests, flips: ways } of this.active) {
      if (!isOnLattice(rule, x, y)) continue;
      if (rule.chance < 1 && roll(this.auto.seed + rule.uid, x, y, 100) >= rule.chance * 100) continue;
      const first = matches.length;
      for (const flips of ways) {
        const fits = tests.every(({ dx, dy, holds }) => {
          const value = valueAt(flips & 1 ? -dx : dx, flips & 2 ? -dy : dy);
          return value === BEYOND ? rule.outOfBoundsValue !== null && holds(rule.outOfBoundsValue) : holds(value);
        });
        if (!fits || (rule.perlinActive && !noise(rule))) continue;
        matches.push(...this.tilesOf(rule, x, y, flips));
        if (rule.breakOnMatch) return matches;
      }
      const hides = matches.slice(first).some(({ id }) => this.opaque[id] === '1');
      if (hides && rule.alpha >= 1 && !isMoved(rule)) break;
    }
    return matches;
  }

  private tilesOf(rule: AutoRule, x: number, y: number, flips: number): Match[] {
    const { columns, pivot, grid } = this.auto;
    const seed = this.auto.seed + rule.uid;
    const ids = rule.tileRectsIds[roll(seed + flips, x, y, rule.tileRectsIds.length)];
    const scattered = (dice: number, min: number, max: number) => min + (roll(dice, x, y, max - min + 1) || 0);
    const moveX = rule.tileXOffset + scattered(seed + flips, rule.tileRandomXMin, rule.tileRandomXMax);
    const moveY = rule.tileYOffset + scattered(seed + 1, rule.tileRandomYMin, rule.tileRandomYMax);
    const inStamp = (places: number[], rulePivot: number, layerPivot: number) => {
      const [low, high] = [Math.min(...places), Math.max(...places)];
      return places.map((place) =>
        rule.tileMode === 'Stamp' ? Math.trunc((place - low - rulePivot * (high - low) + layerPivot) * grid) : 0,
      );
    };
    const across = inStamp(
      ids.map((id) => id % columns),
      rule.pivotX,
      pivot[0],
    );
    const down = inStamp(
      ids.map((id) => Math.floor(id / columns)),
      rule.pivotY,
      pivot[1],
    );
    return ids.map((id, i) => ({
      rule,
      id,
      flips,
      dx: (across[i] + moveX) * (flips & 1 ? -1 : 1),
      dy: (down[i] + moveY) * (flips & 2 ? -1 : 1),
    }));
  }
}
