import { expect } from 'vitest';
import { keeping } from '../../src/generate/pins.ts';
import { generate, verify } from '../../src/index.ts';

/** A level, and a sound one of another seed that keeps some of it. */
export function reroll(bundle, seed, choose) {
  const before = generate(bundle, { seed });
  const kept = choose(before);
  const after = generate(bundle, { ...keeping(bundle, before, kept), seed: `again ${seed}` });
  expect(verify(bundle, after), `seed ${seed}`).toEqual([]);
  return { before, after, kept };
}

export const lookOf = ({ piece, at, turn, mirror }, [x, y] = [0, 0]) =>
  `${piece} ${at[0] + x},${at[1] + y} ${turn} ${mirror}`;

export const everyThird = (level, from = 0) => ({
  pieces: [...level.pieces.keys()].filter((i) => (i + from) % 3 === 0),
});

export const codesOf = (diagnostics) => [...new Set(diagnostics.map(({ code }) => code))];
