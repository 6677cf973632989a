// Props, creatures and ore, seen from above. Each is SVG around its own middle, at 16 pixels a cell.
import { randomOf } from './chance.mjs';

const times = (count, draw) => Array.from({ length: count }, (_, i) => draw(i, (360 * i) / count)).join('');
const polar = (degrees, far) => [Math.cos, Math.sin].map((axis) => axis((degrees * Math.PI) / 180) * far);
const disc = ([x, y], radius, fill, more = '') => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" ${more}/>`;
const shape = (points, fill, more = '') => `<polygon points="${points.join(' ')}" fill="${fill}" ${more}/>`;
const line = (path, color, width) =>
  `<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
const turned = (degrees, inner) => `<g transform="rotate(${degrees})">${inner}</g>`;
const rim = (color, width = 2) => `stroke="${color}" stroke-width="${width}" stroke-linejoin="round"`;

/** Heaps of leaves, each lighter and further towards the light. */
const crown = (radius, colors) => (random) =>
  colors
    .map((color, step) => {
      const [size, lift] = [radius * (1 - step * 0.21), -radius * step * 0.08];
      const puffs = times(9, (_, degrees) =>
        disc(polar(degrees + random() * 30, size * (0.52 + random() * 0.16)), size * (0.26 + random() * 0.1), color),
      );
      return `<g transform="translate(${lift} ${lift})">${step < 3 ? disc([0, 0], size * 0.6, color) : ''}${puffs}</g>`;
    })
    .join('');

const fronds =
  (radius, colors, count = 7, width = 0.22) =>
  (random) =>
    colors
      .map((color, step) =>
        times(count, (_, degrees) => {
          const long = radius * (1 - step * 0.18) * (0.85 + random() * 0.15);
          return turned(
            degrees + step * 24 + random() * 14,
            `<path d="M0 0Q${long / 2} ${-long * width * 1.5} ${long} 0Q${long / 2} ${long * width} 0 0" fill="${color}"/>`,
          );
        }),
      )
      .join('');

/** Facets that meet at a peak, shaded by which way they face. */
const stone =
  (radius, [dark, mid, light], top = 0.45) =>
  (random) => {
    const corners = Array.from({ length: 7 }, (_, i) =>
      polar(i * 51.4 + random() * 24, radius * (0.72 + random() * 0.28)),
    );
    const inner = corners.map(([x, y]) => [x * top - radius * 0.1, y * top - radius * 0.14]);
    const facets = corners.map((corner, i) =>
      shape(
        [corner, corners[(i + 1) % 7], inner[(i + 1) % 7], inner[i]],
        [dark, dark, mid, light, light, mid, dark][i],
      ),
    );
    return shape(corners, dark, rim(dark)) + facets.join('') + shape(inner, mid);
  };

const cluster = (count, spread, draw) => (random) =>
  times(
    count,
    (i, degrees) =>
      `<g transform="translate(${polar(degrees + random() * 50, i ? spread : 0)}) scale(${i ? 0.5 + random() * 0.25 : 1})">${draw(random)}</g>`,
  );

const cap =
  (radius, [dark, mid, light], spot) =>
  (random) =>
    disc([0, 0], radius, dark) +
    disc([-radius * 0.07, -radius * 0.09], radius * 0.86, mid) +
    disc([-radius * 0.2, -radius * 0.24], radius * 0.5, light) +
    times(7, (_, degrees) =>
      disc(polar(degrees + random() * 30, radius * (0.3 + random() * 0.42)), radius * (0.07 + random() * 0.07), spot),
    );

const snag = (radius, color, tip) => (random) =>
  times(6, (_, degrees) => {
    const long = radius * (0.7 + random() * 0.3);
    const branch = line(`M0 0L${long / 2} 3L${long} -3M${long / 2} 3L${long * 0.8} 11`, color, 3.5);
    return turned(degrees + random() * 30, branch + (tip ? disc([long, -3], 2.5, tip) : ''));
  }) + disc([0, 0], 6, color);

const beast = (size, body, dark, eye) => () =>
  times(6, (i) => turned((i % 3) * 42 - 42 + (i > 2 ? 180 : 0), line(`M0 0L${size * 0.7} -5L${size} 3`, dark, 4))) +
  `<ellipse cy="${size * 0.25}" rx="${size * 0.45}" ry="${size * 0.62}" fill="${body}" ${rim(dark, 3)}/>` +
  disc([0, -size * 0.45], size * 0.32, body, rim(dark, 3)) +
  [-1, 1].map((side) => disc([side * size * 0.14, -size * 0.55], 2.6, eye)).join('');

const hall = (width, height, roof) => () =>
  `<rect x="${-width}" y="${-height}" width="${width * 2}" height="${height * 2}" rx="5" fill="#76838f" ${rim('#252b33', 4)}/>` +
  `<rect x="${7 - width}" y="${7 - height}" width="${width * 2 - 14}" height="${height * 2 - 14}" fill="${roof}"/>` +
  times(4, (i) => line(`M${(i - 1.5) * width * 0.4} ${8 - height}V${height - 8}`, '#00000040', 3)) +
  disc([0, 0], 9, '#cfe6f0', rim('#252b33', 3));

const beacon = () =>
  disc([0, 0], 44, '#39d6ff40', rim('#e8fcff', 4)) +
  shape(
    Array.from({ length: 6 }, (_, i) => polar(i * 60, 27)),
    '#16405e',
    rim('#6fe4ff', 5),
  ) +
  shape(
    [
      [0, -16],
      [13, 12],
      [0, 5],
      [-13, 12],
    ],
    '#ffffff',
  );

const LEAF = ['#12361c', '#1f5a28', '#38832f', '#69ad3f'];
const SANDSTONE = ['#74492c', '#b07c4c', '#dcae74'];
const BASALT = ['#121014', '#35303a', '#5d5560'];

const PROPS = {
  kapok: crown(46, LEAF),
  fig: crown(32, ['#163f22', '#2a6c30', '#4f9838', '#8cc24c']),
  flametree: crown(33, ['#27401c', '#7a4a1e', '#c4622a', '#f09a3e']),
  palm: fronds(38, ['#17491f', '#34822e', '#74b843']),
  fern: fronds(17, ['#245c26', '#5ca63c'], 8),
  boulder: cluster(3, 17, stone(17, ['#41463f', '#757b6e', '#a5aa98'])),
  datepalm: fronds(32, ['#3c5424', '#648034', '#9fb04e'], 8, 0.16),
  cactus: cluster(4, 14, cap(11, ['#26482a', '#47793e', '#72a454'], '#f0e6b0')),
  hoodoo: cluster(4, 25, stone(27, SANDSTONE, 0.6)),
  thorn: snag(19, '#6c5230'),
  agave: fronds(15, ['#55703f', '#93a866'], 9, 0.14),
  rubble: cluster(3, 13, stone(10, SANDSTONE)),
  toadstool: cap(36, ['#35164a', '#6d2f8c', '#9850b4'], '#e6c8f5'),
  puffball: cluster(4, 21, cap(19, ['#114a4c', '#22868a', '#4ebcb0'], '#d2ffe6')),
  tendril: snag(34, '#2a1c33', '#d6ff4a'),
  spore: cluster(4, 10, cap(8, ['#5c6a14', '#a9c62a', '#e2f56a'], '#ffffff')),
  reed: fronds(16, ['#4a2450', '#b0589a'], 6, 0.14),
  spire: cluster(4, 24, stone(27, BASALT, 0.12)),
  cinder: snag(32, '#0f0c0d', '#ff7a1e'),
  vent: (random) => stone(19, BASALT, 0.55)(random) + disc([-2, -2], 8, '#e8440e') + disc([-2, -2], 4, '#ffd24a'),
  clinker: cluster(3, 13, stone(11, BASALT)),
  ashweed: fronds(14, ['#5a1e18', '#b04424'], 7, 0.14),
  depot: hall(42, 28, '#c9772b'),
  hut: hall(24, 24, '#3f6f94'),
  pillar: stone(15, ['#565648', '#a09f88', '#d0cfb6'], 0.75),
  start: beacon,
};

const CREATURES = {
  raptor: beast(21, '#e0452e', '#2a0c0a', '#ffe95a'),
  mantis: beast(26, '#f2c230', '#33240a', '#ff3030'),
  scorpion: beast(23, '#b3261e', '#240806', '#ffe95a'),
  dunebug: beast(20, '#33507a', '#0c1220', '#ffe95a'),
  spitter: beast(22, '#ff6aa8', '#2c0a1c', '#ffffff'),
  salamander: beast(24, '#ffb02e', '#2c1004', '#ffffff'),
  stalker: beast(26, '#d8dcf0', '#181828', '#ff3030'),
  behemoth: beast(42, '#a01c2c', '#1c0408', '#ffe95a'),
};

const ORES = {
  carbon: ['#0d3f78', '#2f86dc', '#a8dcff'],
  iron: ['#6e2410', '#d4602a', '#ffc08a'],
  cobalt: ['#3c1478', '#9150f0', '#e2c8ff'],
  uranium: ['#0c5a2c', '#34e070', '#d8ffd0'],
};

/** Name, whether it stays upright, and SVG. A richer tier of ore is a larger crystal. */
export const SPRITES = [
  ...Object.entries(PROPS).map(([name, draw]) => [name, !['depot', 'hut'].includes(name), draw]),
  ...Object.entries(CREATURES).map(([name, draw]) => [name, false, draw]),
  ...Object.entries(ORES).flatMap(([name, colors]) =>
    [9, 14, 21].map((size, tier) => [`${name}-${tier + 1}`, true, stone(size, colors, 0.2)]),
  ),
].map(([name, upright, draw]) => ({ name, upright, svg: draw(randomOf(name)) }));

export const PAVING =
  '<rect width="64" height="64" fill="#4c5056"/>' +
  times(
    4,
    (i) =>
      `<rect x="${(i % 2) * 32 + 2}" y="${(i >> 1) * 32 + 2}" width="28" height="28" rx="2" fill="${['#9a9c9a', '#8a8e90', '#90928e', '#a2a29c'][i]}"/>`,
  );
