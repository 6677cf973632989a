// What the benchmarks of routes, graphs and modules share.
import { bake, memoryFiles } from 'levelwright/bake';
import { generate } from 'levelwright';

export const bakeRecipe = (recipe) =>
  bake('bench.json', memoryFiles({ 'bench.json': JSON.stringify({ format: 1, ...recipe }) }));

/** The whole of `generate`, from seed to fingerprint. */
export const generating = (bundle) => (seed) => generate(bundle, { seed });

export function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Bytes that stay alive while a call's result is held. Needs `--expose-gc`. */
export function bytesHeld(make) {
  const before = heapBytes();
  const held = [make()];
  const bytes = heapBytes() - before;
  held.pop();
  return bytes;
}
