import { sum } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { findPiece, type Plan } from '../../model/plan.ts';

export type AssetKind = 'piece' | 'actor' | 'material' | 'file';

export interface Asset {
  kind: AssetKind;
  /** An id, or for a file its path among the bundle's `assets`. */
  name: string;
  /** In a level, how many times it stands there. In a biome, how many rules and pieces name it. */
  uses: number;
}

/** Assets that are needed by the same groups, and so are loaded and let go together. */
export interface Package {
  /** Its groups, joined by `+`. */
  name: string;
  /** The areas of a level, or the biomes of a recipe, that need it. */
  groups: string[];
  /** The most reused first. */
  assets: Asset[];
}

/** The meshes, tileset images and textures that draw something. */
function filesOf(plan: Plan, kind: AssetKind, name: string): (string | undefined)[] {
  if (kind === 'actor') return [own(plan.actors, name)?.mesh?.file];
  if (kind === 'material') return [own(plan.materials, name)?.texture];
  const shape = kind === 'piece' ? findPiece(plan, name)?.shape : undefined;
  // Cells that nobody drew may be painted from any tileset.
  const isUsed = (id: string) => (shape?.art ? shape.art.tilesets.some((used) => used.id === id) : shape?.cells);
  const tilesets = plan.bundle.tilesets.filter(({ id }) => isUsed(id));
  return [shape?.mesh?.file, ...tilesets.flatMap((set) => [set, ...set.tiles].map(({ image }) => image?.path))];
}

/** Counts what each group uses. */
export class Ledger {
  readonly entries = new Map<string, Omit<Asset, 'uses'> & { uses: Map<string, number> }>();

  /** Counts a thing, and the files that draw it. */
  add(plan: Plan, group: string, kind: AssetKind, name: string, count = 1): void {
    if (count === 0) return;
    const { uses } = entryOf(this.entries, `${kind} ${name}`, () => ({ kind, name, uses: new Map<string, number>() }));
    uses.set(group, (uses.get(group) ?? 0) + count);
    for (const file of new Set(filesOf(plan, kind, name))) if (file) this.add(plan, group, 'file', file, count);
  }

  /** Takes the greater count of each, for two plans of which only one will be loaded. */
  merge(other: Ledger): void {
    for (const [key, { kind, name, uses }] of other.entries) {
      const ours = entryOf(this.entries, key, () => ({ kind, name, uses: new Map<string, number>() })).uses;
      for (const [group, count] of uses) ours.set(group, Math.max(count, ours.get(group) ?? 0));
    }
  }

  /** In the order to load them: what most groups share comes first. With `only`, what that one group needs. */
  packages(only?: string): Package[] {
    const packages = new Map<string, Package>();
    for (const { kind, name, uses } of this.entries.values()) {
      const count = only === undefined ? sum(uses.values()) : uses.get(only);
      const groups = [...uses.keys()].sort(byText);
      const make = (): Package => ({ name: groups.join('+'), groups, assets: [] });
      if (count) entryOf(packages, JSON.stringify(groups), make).assets.push({ kind, name, uses: count });
    }
    for (const { assets } of packages.values())
      assets.sort((a, b) => b.uses - a.uses || byText(a.kind, b.kind) || byText(a.name, b.name));
    return [...packages.values()].sort((a, b) => b.groups.length - a.groups.length || byText(a.name, b.name));
  }
}
