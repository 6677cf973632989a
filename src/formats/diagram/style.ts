// The colours and icons of a diagram, whatever draws it.
import { clamp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { GLYPHS } from '../../model/shape.ts';

export const INK = {
  page: '#14161d',
  wall: '#3a3f52',
  text: '#e8eaf2',
  faint: '#8b91a7',
  path: '#ffffff',
  start: '#5ee08a',
  goal: '#ff5d73',
  socket: '#fff3b0',
  portal: '#e08cff',
  secret: '#b9a2ff',
};

/** Of the cells that are neither floor nor wall. */
export const CELL_COLORS: Record<string, string> = {
  [GLYPHS.platform]: '#8a6542',
  [GLYPHS.ladder]: '#e0c060',
  [GLYPHS.hazard]: '#e0483c',
  [GLYPHS.water]: '#3d8fd9',
  [GLYPHS.harmful]: '#8fc93a',
  [GLYPHS.breakable]: '#a58aa8',
};

const AREAS = '#7d9fc9 #c9a56f #7fb891 #b98bb5 #cf8c7c #72b5bb #b3b56f #948fd0 #c78aa0 #8fa3a0'.split(' ');
const MARKS = ['#ff6b57', '#ffd23f', '#3ddc97', '#4cc9f0', '#f472d0', '#b8f35a', '#ff9f43', '#a78bfa'];

export const areaColor = (index: number) => AREAS[index % AREAS.length];
export const markColor = (index: number) => MARKS[index % MARKS.length];

/** SVG paths within a circle of radius 1. */
export const ICONS = {
  dot: 'M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0',
  triangle: 'M0-1L.95 .75H-.95Z',
  square: 'M-.75-.75h1.5v1.5h-1.5Z',
  star: 'M0-1.1L.3-.35L1.05-.3L.48 .2L.65 .95L0 .55L-.65 .95L-.48 .2L-1.05-.3L-.3-.35Z',
  diamond: 'M0-1.05L.9 0L0 1.05L-.9 0Z',
  wedge: 'M0 1L.95-.75H-.95Z',
  cross: 'M-.33-.95h.66v.62h.62v.66h-.62v.62h-.66v-.62h-.62v-.66h.62Z',
  key: 'M-1.2 0a.62 .62 0 0 1 1.2-.2h1.25v.85h-.35v-.45h-.25v.35h-.33v-.35h-.32a.62 .62 0 0 1-1.2-.2Z',
  lock: 'M-.8-.15h.25v-.35a.55 .55 0 0 1 1.1 0v.35h.25v1.1h-1.6ZM-.25-.15h.5v-.35a.25 .25 0 0 0-.5 0Z',
  arrow: 'M-.7-.9L1 0L-.7 .9L-.3 0Z',
  flag: 'M-.6 1v-2l1.6 .6l-1.3 .55v.85Z',
  pin: 'M-.5-1h1l-.1 .8l.45 .5h-.73L0 1.1L-.12 .3h-.73l.45-.5Z',
  halo: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0',
  ring: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0-1 0',
};
export type Icon = keyof typeof ICONS;

/** In pixels: nearly half a cell, while that is large enough to read and small enough to hide little. */
export const iconRadius = (scale: number) => clamp(scale * 0.42, 3.5, 9);

/** Seven against eight colours gives 56 looks before one repeats. */
const PLAIN_ICONS = ['dot', 'triangle', 'square', 'star', 'diamond', 'wedge', 'cross'] as const;

export const plainIcon = (index: number) => PLAIN_ICONS[index % PLAIN_ICONS.length];

export interface Look {
  icon?: Icon;
  color: string;
}

/** Gives each name of a kind its own look, and remembers them for a legend. Levels that share one agree in colour. */
export class Palette {
  private readonly kinds = new Map<string, Map<string, Look>>();

  look(kind: string, name: string, make: (index: number) => Look): Look {
    const looks = entryOf(this.kinds, kind, () => new Map());
    return entryOf(looks, name, () => make(looks.size));
  }

  /** Muted colours would be lost on land. */
  area = (name: string, { terrain }: Level) =>
    this.look('area', name, (index) => ({ color: terrain ? markColor(index + 1) : areaColor(index) }));

  /** Red, the first colour, is left to actors. */
  lock = (name: string) => this.look('lock', name, (index) => ({ icon: 'lock', color: markColor(index + 1) }));

  /** These start from blue, apart from the first actors and locks. */
  other = (kind: string, name: string, icon?: Icon) =>
    this.look(kind, name, (index) => ({ icon, color: markColor(index + 3) }));

  actor = (name: string) => this.look('actor', name, (index) => ({ icon: plainIcon(index), color: markColor(index) }));

  legend = () => [...this.kinds.values()].flatMap((looks) => [...looks]);
}
