import type { Level } from '../../model/level.ts';

export const canHaveNavmesh = ({ view, terrain }: Level) => view === 'top' && !terrain;
