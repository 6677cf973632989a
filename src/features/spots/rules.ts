import { INSIDE_KEYS } from '../inside/rules.ts';

export const spotModuleKeys = {
  barriers: [
    'pieces.parts',
    ...INSIDE_KEYS,
    'doors.*.open',
    'doors.*.shut',
    'pieces.shape.objects.actor&actors.*.blocks=true',
    'pieces.shape.objects.actor&actors.*.blocks=gate',
    'pieces.shape.floor&actors.*.blocks=true',
    'pieces.shape.floor&actors.*.blocks=gate',
  ],
  boxes: ['pieces.shape.boxes', 'layout.sites.inside'],
  surfaces: ['view=side', '**.surface'],
};

export const SURFACES = ['floor', 'wall', 'ceiling'] as const;

export type Surface = (typeof SURFACES)[number];

/** How far each ribbon lies towards the viewer, in metres. */
export const RIBBONS = { player: 0, front: 1.5, back: -2 } as const;

export type Ribbon = keyof typeof RIBBONS;
