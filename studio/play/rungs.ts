// A ladder that is only a marker, such as an LDtk entity, is in no art, and a player must see it.
import { GLYPHS, pieceOf, type Shape } from 'levelwright';
import type { Mark } from '../map/canvas.ts';
import { type Scene, SIGNAL } from '../map/scene.ts';
import { memo } from '../small.ts';

const rungsIn = memo(({ art, cells = [] }: Shape): Mark['figure'] => {
  const objects = art?.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : [])) ?? [];
  if (!objects.some(({ marks, gid }) => marks === 'ladder' && !gid)) return undefined;
  const rungs = cells.flatMap((row, y) =>
    [...row].flatMap((glyph, x) => (glyph === GLYPHS.ladder ? `M${x + 0.2} ${y}v1m.6 0v-1m0 .25h-.6m0 .5h.6` : [])),
  );
  return [{ path: rungs.join(''), stroke: 'currentColor', pixels: 2 }];
});

export const bareLadders = memo(({ plan, level }: Scene) =>
  level.pieces.flatMap((pose): Mark[] => {
    const figure = rungsIn(pieceOf(plan, pose).shape);
    return figure ? [{ figure, pose, color: SIGNAL.pin }] : [];
  }),
);
