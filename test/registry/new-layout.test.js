import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PAGES } from '../docs/pages.js';
import { ROOT } from '../helpers.js';

const ENTRY = `
  export * from './src/index.ts';
  export { bakeRecipe } from './src/bake/index.ts';
  export { writeLevel } from './src/formats/index.ts';
  export { fingerprintOf } from './src/model/fingerprint.ts';
  export { measure } from './src/sweep/metrics.ts';`;

const recipe = (span = '6..9') => ({
  format: 1,
  pieces: [{ id: 'cell', mirror: true, map: ['####', '#..#', '#..+', '#..#', '####'] }],
  actors: { bat: {} },
  // More than the two rooms could hold.
  layout: { kind: 'gallery', span, spawn: { bat: 14 } },
});

describe('a layout kind that is one file, and a line in the list of modules', () => {
  let folder, lw, bundle, level, span;
  const written = async (format) => (await lw.writeLevel(format, bundle, level))[0].content;
  const codesOf = (other, from = bundle) => lw.verify(from, other).map(({ code }) => code);
  const withHall = (change) => {
    const other = { ...level, pieces: level.pieces.with(1, { ...level.pieces[1], ...change }) };
    return { ...other, fingerprint: lw.fingerprintOf(other) };
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
    const src = join(folder, 'src');
    cpSync(join(ROOT, 'src'), src, { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    cpSync(join(ROOT, 'test/registry/fixtures/gallery.ts'), join(src, 'layouts/gallery/index.ts'));
    appendFileSync(join(src, 'registry/modules.ts'), "export { gallery } from '../layouts/gallery/index.ts';\n");
    for (const { source, code } of PAGES.flatMap(({ blocks }) => blocks).filter(({ source }) => source)) {
      mkdirSync(dirname(join(folder, source)), { recursive: true });
      appendFileSync(join(folder, source), code);
    }
    execFileSync(process.execPath, [join(ROOT, 'scripts/registry.mjs'), src]);
    const outfile = join(folder, 'built.mjs');
    await build({
      stdin: { contents: ENTRY, resolveDir: folder },
      bundle: true,
      format: 'esm',
      packages: 'external',
      outfile,
    });
    lw = createRequire(import.meta.url)(outfile);
    bundle = await lw.bakeRecipe(recipe());
    level = lw.generate(bundle, { seed: 3 });
    span = level.size[0] - 8;
  }, 60_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('generates, and spawns in the shape that it made', () => {
    expect(level.pieces.map(({ piece }) => piece)).toEqual(['cell', undefined, 'cell']);
    expect(level.actors).toHaveLength(14);
    expect(level.actors.some((actor) => actor.in === 1)).toBe(true);
    expect(lw.pieceAt(bundle, level, [6, 2])).toBe(1);
    expect(Object.keys(lw.measure(bundle, level))).not.toContain('uses.undefined');
  });

  test('verifies, as made and as stored', () => {
    for (let seed = 1; seed <= 8; seed++) expect(codesOf(lw.generate(bundle, { seed }))).toEqual([]);
    expect(codesOf(lw.parseLevel(lw.serializeLevel(level)))).toEqual([]);
  });

  test('is judged by the common checks and by its own', async () => {
    const { map } = level.pieces[1];
    const cut = map.map((row) => `${row.slice(0, 2)}#${row.slice(3)}`);
    expect(codesOf(withHall({ map: cut }))).toContain('walled-off');
    expect(codesOf({ ...withHall({ map: cut }), fingerprint: level.fingerprint })).toContain('wrong-fingerprint');
    expect(codesOf(withHall({ map: map.with(0, `#.${map[0].slice(2)}`) }))).not.toEqual([]);
    expect(codesOf(withHall({ map: map.with(0, '#') }))).toEqual(['not-a-level']);
    expect(codesOf(withHall({ piece: 'cell' }))).toEqual(['unknown-piece']);
    expect(codesOf(withHall({ mirror: true }))).toContain('wrong-turn');
    expect(codesOf(level, await lw.bakeRecipe(recipe(5)))).toContain('long-hall');
  });

  test("takes the architecture page's feature", async () => {
    const signed = await lw.bakeRecipe({ ...recipe(), signs: 1 });
    const made = lw.generate(signed, { seed: 3 });
    expect([made.signs, level.signs, codesOf(made, signed)]).toEqual([[0, 1, 2], undefined, []]);
    expect(codesOf({ ...made, signs: [7] }, signed)).toContain('stray-sign');
  });

  test('composes', async () => {
    const [wall, floor] = ['#'.repeat(span + 8), `#..##${'.'.repeat(span - 2)}##..#`];
    const rows = [wall, floor, floor.replaceAll('##', '++'), floor, wall];
    expect((await written('txt')).trimEnd().split('\n')).toEqual(rows);
    const { cells } = lw.composeCollision(bundle, level);
    expect([...cells].map((cell) => cell === cells[0])).toEqual([...rows.join('')].map((glyph) => glyph === '#'));
    expect(lw.findPath(lw.composeNav(bundle, level), level.start, level.goal)).toBeTruthy();
    expect(await written('tmx')).toContain(`width="${span + 8}" height="5"`);
    expect(Buffer.from(await written('glb')).toString('latin1')).toMatch(/^glTF[^]*"map-\w+_1"/);
  });

  test('draws', async () => {
    const svg = await written('svg');
    expect(svg).toMatch(/^<svg/);
    expect(svg).not.toContain('undefined');
    level = withHall({ map: level.pieces[1].map.with(1, '#'.repeat(span)) });
    expect(await written('svg')).not.toBe(svg);
  });
});
