import { createNoise2D } from 'simplex-noise';

/** Numbers from 0 up to 1, the same ones for the same name. */
export function randomOf(name) {
  let state = [...name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 17);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let word = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
    return ((word ^ (word >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Noise about 0 with features of this many cells. */
export function noiseOf(name, size) {
  const noise = createNoise2D(randomOf(name));
  return (x, y) => noise(x / size, y / size) * 0.75 + noise((x * 2.6) / size + 9, (y * 2.6) / size) * 0.3;
}
