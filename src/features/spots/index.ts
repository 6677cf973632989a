import { barrierSpace, boxSpace, surfaceSpace } from '../../space/modules.ts';

export const barriers = { space: barrierSpace };
export const boxes = { space: boxSpace };
export const surfaces = { space: surfaceSpace };
