import { barriers as inTheWay, boxes as inBoxes, surfaces as onSurfaces } from '../../space/modules.ts';

export const barriers = { space: inTheWay };
export const boxes = { space: inBoxes };
export const surfaces = { space: onSurfaces };
