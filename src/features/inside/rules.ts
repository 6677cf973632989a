import type { Diagnostic } from '../../core/diagnostics.ts';
import type { Point, Pose, Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { TileOpening } from '../../layouts/tiles/rules.ts';
import type { InnerRecipe } from '../../model/inner-piece.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { Recipe } from '../../model/recipe.ts';
import { joiningOf, regionOf } from '../../model/region.ts';

export const INSIDE_KEYS = ['pieces.inside', 'layout.sites.inside'];

export const insideModuleKeys = { inside: INSIDE_KEYS };

/** What a holder asks of the layout inside it. */
export interface Allotment {
  /** In cells. It stands for the recipe's `size` or `bounds`. */
  floor: number[];
  openings?: TileOpening[];
  /** The columns and rows of the base squares that a map of tiles leaves out. */
  holes?: Point[];
}

/** A level that lies inside a piece. Its pose is that of its own (0, 0, 0), and indexes are those of the whole level. */
export interface Inside extends Pose, Allotment, Pick<Level, 'path' | 'start' | 'goal' | 'grown' | 'insides'> {
  /** The index of its holder. */
  in: number;
  of: InnerRecipe;
  /** The seed of its layout, which a pin keeps. */
  seed: string;
  size: Vec;
  /** Its pieces are `count` in a row, from the index `first`. */
  first: number;
  count: number;
  /** Some of its links are locked, secret or one-way. */
  barred?: true;
}

export interface InsideLevelKeys {
  insides?: Inside[];
}

/** What places the actors for which a level's holders had no room. */
export const overflowOf = /* @__PURE__ */ memo((_: Level): (() => Diagnostic | undefined)[] => []);

/** The id of the piece that stands for the flat of a site with `inside`. */
export const flatIdOf = (site: string) => `${site}.flat`;

/** A site with `inside` gets an unseen piece to hold that level: the square within its flat. */
export function withFlats(recipe: Recipe): Recipe {
  const layout = recipe.layout && joiningOf(recipe) === 'land' ? regionOf(recipe).land : undefined;
  if (!layout?.sites.some(({ inside }) => inside !== undefined)) return recipe;
  const pieces = [...recipe.pieces];
  const sites = layout.sites.map((site) => {
    const { inside, use, flat, radius, $at } = site;
    if (inside === undefined || use) return site;
    const [id, half] = [flatIdOf(site.id), Math.floor(Math.min(flat, radius) * Math.SQRT1_2)];
    const boxes = [{ min: [-half, -half, 0] as Vec, max: [half, half, 1] as Vec }];
    const shape: Piece['shape'] = { size: [2 * half, 2 * half, 1], boxes, doors: [], sockets: [], objects: [] };
    pieces.push({ id, tags: [], weight: 1, min: 0, turn: true, mirror: false, greybox: false, inside, shape, $at });
    return { ...site, use: [id] };
  });
  return { ...recipe, pieces, layout: { ...layout, sites } };
}

/** The actors of a recipe and of those inside it, so that all block and look as declared. What they need stays at home. */
export function withInnerActors(actors: Plan['actors'], inner: Plan[]): Plan['actors'] {
  const brought = inner.flatMap((plan) =>
    Object.entries(plan.actors ?? {}).map(([name, { needs, data, ...actor }]) => [
      name,
      needs?.width ? { ...actor, needs: { width: needs.width } } : actor,
    ]),
  );
  return brought.length ? { ...Object.fromEntries(brought), ...actors } : actors;
}
