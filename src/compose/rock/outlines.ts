import { cellRectangles, filled, type Rings, without } from '../../core/clip.ts';
import { type Polygon, rectangle, type Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { sideFacing } from '../../core/sides.ts';
import { doorsInUse } from '../../model/by-piece.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import type { Door } from '../../model/shape.ts';
import { gapsInShell } from '../../space/shell.ts';
import { stampedVariants } from '../../space/stamped.ts';
import { cornerOf, type Variant } from '../../space/variants.ts';

/** What is solid and what is air in a piece, in its variant's space. Pieces that come out alike share one. */
export interface CrossSection {
  variant: Variant;
  cells: string[];
  footprint: Rings;
  air: Rings;
}

export interface PlacedCrossSection {
  piece: number;
  corner: Vec;
  section: CrossSection;
}

/** An outline has no thickness, and a mesh needs some. */
const WALL = 0.02;

/** A strip just inside the outline. */
function stripAt({ at, facing, width }: Door): Polygon {
  const [across, down] = [0, 1].map((axis) =>
    (facing[axis] ? [0, -facing[axis] * WALL] : [-width / 2, width / 2]).map((end) => at[axis] + end),
  );
  return rectangle(Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down));
}

function sectionOf(variant: Variant, open: Door[], isWalled: boolean): CrossSection {
  const cells = withDoors(variant, open);
  const gaps = gapsInShell({ ...variant, cells }).filter(({ facing }) => !variant.air?.includes(sideFacing(facing)));
  const walls = isWalled ? without(gaps.map(stripAt), open.map(stripAt)) : [];
  const air = without(cellRectangles(cells, /[^ #]+/g), [...(variant.rock ?? []), ...walls]);
  return { variant, cells, footprint: filled(cellRectangles(cells, /[^ ]+/g)), air };
}

/** Of each piece drawn in cells or rock, with its parts stamped in and its unused doors walled. */
export function crossSectionsOf(plan: Plan, level: Level): PlacedCrossSection[] {
  const doorsIn = doorsInUse(level);
  const known = memo((_: Variant) => new Map<string, CrossSection>());
  return stampedVariants(plan, level).flatMap((variant, piece) => {
    if (!variant.cells || level.pieces[piece].role === 'part') return [];
    const corner = cornerOf(level.pieces[piece], variant);
    const open = doorsIn[piece].map(({ at, facing, width, depth }): Door => ({
      at: [at[0] - corner[0], at[1] - corner[1], 0],
      facing,
      width,
      depth,
    }));
    const section = entryOf(known(variant), JSON.stringify(open), () => sectionOf(variant, open, joinsByDoors(plan)));
    return { piece, corner, section };
  });
}

/** The air of all these pieces as one region, with no seam at any join. */
export const airOf = (sections: PlacedCrossSection[]): Rings =>
  filled(
    sections.flatMap(({ corner, section }) =>
      section.air.map((ring): Polygon => ring.map(([x, y]) => [x + corner[0], y + corner[1]])),
    ),
  );

/** The closed lines between air and rock, through the whole level. Along each, the air is on the right as the page shows it. */
export const caveOutlines = (plan: Plan, level: Level): Polygon[] => airOf(crossSectionsOf(plan, level));
