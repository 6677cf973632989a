// The bunker's materials, and the textures that some of them have.
import { encode } from 'fast-png';

const SIDE = 128;

function noise(x, y) {
  const mixed = Math.imul(Math.imul(x, 374761393) + Math.imul(y, 668265263), 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 30) / 3;
}

const rgbOf = (color) => [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));

/** `pixel` gives a colour and how bright it is. */
function texture(pixel) {
  const data = new Uint8Array(SIDE * SIDE * 3);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [color, brightness] = pixel(i % SIDE, Math.floor(i / SIDE));
    data.set(
      rgbOf(color).map((value) => Math.min(255, value * brightness)),
      i * 3,
    );
  }
  return encode({ width: SIDE, height: SIDE, data, channels: 3 });
}

const grain = (x, y) => 0.95 + 0.05 * noise(x >> 1, y >> 1) + 0.02 * noise(x >> 4, 99);

/** Concrete panels over a painted dado. The picture is one storey high. */
const wall = (dado, stripe) =>
  texture((x, y) => {
    const color = y > 122 ? '#2b2e33' : y > 84 ? dado : y > 79 ? stripe : '#a8a79f';
    const isSeam = x % 64 === 0 || y === 34 || y === 79;
    const isBolt = [6, 58].includes(x % 64) && [7, 28, 40, 73].includes(y);
    return [color, grain(x, y) * (isSeam || isBolt ? 0.68 : 1) * Math.min(1, 0.7 + y / 60)];
  });

const slabs = texture((x, y) => {
  const isSeam = x % 32 === 0 || y % 32 === 0;
  return ['#73777b', grain(x, y) * (isSeam ? 0.66 : 0.92 + 0.1 * noise(x >> 5, (y >> 5) + 7))];
});

const treadPlate = texture((x, y) => {
  const [u, v] = [x % 8, y % 8];
  const isRidge = u > 1 && u < 6 && (((x >> 3) + (y >> 3)) % 2 ? u === v : u === 7 - v);
  return ['#69727e', x % 64 === 0 || y % 64 === 0 ? 0.55 : isRidge ? 1.3 : 1];
});

const stripes = texture((x, y) => [(x + y) % 64 < 32 ? '#e3b21f' : '#22242a', 1]);

/** `span` is the metres that a texture covers. */
export const PAINTS = {
  greenWall: { texture: wall('#3f6b5a', '#e2d9b4'), span: 4 },
  blueWall: { texture: wall('#3a5b85', '#dfe5ea'), span: 4 },
  rustWall: { texture: wall('#94492e', '#e3b21f'), span: 4 },
  slabs: { texture: slabs, span: 4 },
  plate: { texture: treadPlate, span: 2, roughness: 0.55 },
  hazard: { texture: stripes, span: 0.8 },
  shell: { color: '#4a505a' },
  ceiling: { color: '#77787a' },
  concrete: { color: '#8d8c86' },
  steel: { color: '#66707c', roughness: 0.5 },
  dark: { color: '#24272d', roughness: 0.6 },
  red: { color: '#a8372b', roughness: 0.5 },
  yellow: { color: '#d9a521' },
  olive: { color: '#5d6b3c' },
  wood: { color: '#a87c48' },
  linen: { color: '#d8d5c8' },
  glass: { color: '#3c4046', roughness: 0.3 },
  cyanGlow: { color: '#49e6ff', glows: true },
  greenGlow: { color: '#57ff8c', glows: true },
  redGlow: { color: '#ff3324', glows: true },
  goldGlow: { color: '#ffc933', glows: true },
};

export const linear = (color) =>
  rgbOf(color).map((value) => Number((((value / 255 + 0.055) / 1.055) ** 2.4).toFixed(4)));
