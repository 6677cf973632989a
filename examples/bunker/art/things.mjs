// What is modelled once and used all over. A thing for a wall has its back at y = 0, and reaches south.
import { solid, turned } from './solid.mjs';

export const [HEIGHT, WALL, DOOR_WIDTH, DOOR_HEIGHT] = [3.4, 0.3, 2.4, 2.6];
const BOTH = [-1, 1];

export const FITTINGS = {
  frame: solid((it) => {
    for (const side of BOTH) it.block('steel', [side * 1.33, 0.22, 0], [0.3, 0.44, DOOR_HEIGHT]);
    it.block('hazard', [0, 0.23, DOOR_HEIGHT - 0.02], [2.96, 0.46, 0.3]).block(
      'hazard',
      [0, 0.2, 0],
      [2.36, 0.4, 0.02],
    );
  }),
  blastDoor: solid((it) => {
    it.block('steel', [0, 0.14, 0], [DOOR_WIDTH, 0.2, DOOR_HEIGHT]).block(
      'hazard',
      [0, 0.15, 0.25],
      [DOOR_WIDTH, 0.22, 0.35],
    );
    it.block('dark', [0, 0.15, 0], [0.06, 0.24, DOOR_HEIGHT]).pipe('red', [0, 0.2, 1.35], [0, 0.36, 1.35], 0.32);
  }),
  beams: solid((it) => {
    for (let z = 0.3; z < 2.5; z += 0.4) it.block('redGlow', [0, 0.15, z], [DOOR_WIDTH, 0.05, 0.05]);
    it.block('redGlow', [0, 0.25, HEIGHT], [2.96, 0.5, 0.04]);
  }),
  rib: solid((it) =>
    it.block('concrete', [0, 0.08, 0], [0.36, 0.16, HEIGHT]).block('dark', [0, 0.1, 0], [0.42, 0.2, 0.22]),
  ),
  bracket: solid((it) => it.block('dark', [0, -0.58, 0.06], [1, 0.24, 0.06])),
  tube: solid((it) => it.block('glass', [0, -0.56, -0.06], [0.86, 0.16, 0.12])),
  shelf: solid((it) => {
    for (const side of BOTH) it.block('dark', [side * 0.97, 0.35, 0], [0.06, 0.7, 2.2]);
    for (const z of [0.15, 0.85, 1.55]) it.block('steel', [0, 0.35, z], [1.9, 0.68, 0.05]);
    it.block('wood', [-0.5, 0.35, 0.2], [0.7, 0.5, 0.45]).block('olive', [0.45, 0.35, 0.9], [0.8, 0.5, 0.35]);
    it.block('wood', [0.2, 0.35, 1.6], [0.5, 0.5, 0.4]).block('red', [-0.55, 0.35, 1.6], [0.45, 0.4, 0.3]);
  }),
  bunk: solid((it) => {
    for (const y of [0.04, 1.96]) for (const side of BOTH) it.block('dark', [side * 0.46, y, 0], [0.07, 0.07, 1.75]);
    for (const z of [0.35, 1.35])
      it.block('olive', [0, 1, z], [0.9, 1.96, 0.2]).block('linen', [0, 0.3, z + 0.2], [0.6, 0.4, 0.1]);
  }),
  bench: solid((it) => {
    for (const side of BOTH) it.block('red', [side * 0.8, 0.42, 0], [0.6, 0.76, 0.85]);
    it.block('wood', [0, 0.45, 0.85], [2.4, 0.9, 0.08]).block('steel', [0, 0.03, 1.15], [2, 0.05, 0.8]);
    it.block('dark', [0.7, 0.55, 0.93], [0.35, 0.25, 0.22]).block('yellow', [-0.5, 0.4, 0.93], [0.5, 0.3, 0.18]);
  }),
  console: solid((it) => {
    it.block('steel', [0, 0.35, 0], [1.6, 0.7, 0.9]).block('dark', [0, 0.14, 0.9], [1.6, 0.28, 0.85]);
    for (const side of BOTH) it.block('greenGlow', [side * 0.39, 0.28, 1.12], [0.62, 0.02, 0.48]);
    it.block('cyanGlow', [0, 0.5, 0.9], [1.2, 0.14, 0.02]);
  }),
  reactor: solid((it) => {
    const round = { sides: 12 };
    it.drum('hazard', [0, 0, 0], 2.1, 0.03, round).drum('dark', [0, 0, 0], 1.6, 0.6, { ...round, endRadius: 1.35 });
    it.drum('cyanGlow', [0, 0, 0.6], 0.85, 2, round).drum('steel', [0, 0, 2.6], 1.3, 0.4, { ...round, endRadius: 0.9 });
    it.drum('cyanGlow', [0, 0, 3], 0.5, 0.1, round).drum('steel', [0, 0, 1.5], 1, 0.16, round);
    for (let turn = 0; turn < 360; turn += 60) it.drum('steel', turned([1.12, 0, 0.6], turn), 0.11, 2, { sides: 4 });
  }),
  tank: solid((it) => {
    it.drum('yellow', [0, 0.8, 0.2], 0.75, 2).drum('steel', [0, 0.8, 2.2], 0.75, 0.35, { endRadius: 0.3 });
    it.drum('dark', [0, 0.8, 0], 0.8, 0.3).pipe('red', [0, 0.8, 2.65], [0, 0, 2.65], 0.14);
  }),
  pillar: solid((it) => it.drum('concrete', [0, 0, 0], 0.6, HEIGHT).drum('hazard', [0, 0, 0], 0.66, 0.9)),
  platform: solid((it) => {
    it.block('hazard', [0, 0, 0], [3.4, 3.4, 0.04]).block('plate', [0, 0, 0], [2.9, 2.9, 0.06]);
    for (const x of BOTH) for (const y of BOTH) it.block('yellow', [x * 1.7, y * 1.7, 0], [0.18, 0.18, HEIGHT]);
    for (const side of BOTH)
      it.block('yellow', [0, side * 1.7, 1], [3.4, 0.08, 0.08]).block('yellow', [0, side * 1.7, 3.2], [3.4, 0.16, 0.2]);
  }),
  pad: solid((it) => {
    it.drum('greenGlow', [0, 0, 0], 1.7, 0.04, { sides: 16 }).drum('plate', [0, 0, 0], 1.5, 0.07, { sides: 16 });
    it.drum('greenGlow', [0, 0, 0], 0.4, 0.09, { sides: 16 });
  }),
};

function crate(it, paint, [x, y, z], side) {
  it.block(paint, [x, y, z], [side, side, side]);
  for (const way of BOTH) it.block('dark', [x + way * side * 0.3, y, z], [0.07, side + 0.03, side + 0.015]);
}

export const ACTORS = {
  crate: solid((it) => crate(it, 'wood', [0, 0, 0], 0.85)),
  stack: solid((it) => {
    crate(it, 'olive', [0, 0, 0], 0.95);
    crate(it, 'wood', [0.08, -0.05, 0.95], 0.6);
  }),
  barrel: solid((it) => {
    it.drum('red', [0, 0, 0], 0.36, 1, { sides: 10 });
    for (const z of [0.25, 0.7]) it.drum('dark', [0, 0, z], 0.38, 0.05, { sides: 10 });
  }),
  robot: solid((it) => {
    for (const side of BOTH) {
      it.block('dark', [0, side * 0.3, 0], [0.8, 0.2, 0.28]).block('steel', [0, side * 0.42, 0.85], [0.3, 0.16, 0.3]);
      it.pipe('dark', [0, side * 0.42, 0.92], [0.6, side * 0.42, 0.92], 0.06, { sides: 6 });
    }
    it.drum('steel', [0, 0, 0.15], 0.2, 0.45).drum('linen', [0, 0, 0.55], 0.26, 0.65, { endRadius: 0.38 });
    it.block('red', [0, 0, 1.24], [0.4, 0.42, 0.3]).block('redGlow', [0.2, 0, 1.35], [0.04, 0.32, 0.09]);
  }),
  key: solid((it) =>
    it.drum('dark', [0, 0, 0], 0.3, 0.9, { endRadius: 0.18 }).block('goldGlow', [0, 0, 1], [0.45, 0.06, 0.3]),
  ),
};
