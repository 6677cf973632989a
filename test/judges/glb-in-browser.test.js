import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { decode } from 'fast-png';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { glbOf, ONE_PIECE } from '../gltf/files.js';
import { DUNGEON, filesIn, TOWN } from '../gltf/packs.js';
import { bakeRecipe, describeData, describeJudge, ROOT } from '../helpers.js';
import { viewGlb } from './view-glb.js';

const PAGE = `
  import { bake, memoryFiles } from './src/bake/index.ts';
  import { provideDracoWasm } from './src/formats/gltf/decoders.ts';
  import { writeGlb } from './src/formats/gltf/write.ts';
  import { generate } from './src/index.ts';
  import { planFor } from './src/model/plan.ts';

  globalThis.glbOf = async (texts, wasm) => {
    provideDracoWasm(async () => Uint8Array.fromBase64(wasm).buffer);
    const files = memoryFiles(Object.fromEntries(texts.map(([path, text]) => [path, Uint8Array.fromBase64(text)])));
    const bundle = await bake('level.yaml', files);
    const level = generate(bundle, { seed: 1 });
    const [{ content }] = await writeGlb({ plan: planFor(bundle, level), level, name: 'level', files, warn() {} });
    return content.toBase64();
  };
`;

/** The share of a picture's pixels that pass a test. */
function shareOf(png, wanted) {
  const { data, channels } = decode(png);
  let count = 0;
  for (let i = 0; i < data.length; i += channels) count += Number(wanted(data[i], data[i + 1], data[i + 2]));
  return (count * channels) / data.length;
}

describeJudge('chromium', 'glTF in a browser', (executablePath) => {
  describeData('gltf-awkward', 'compressed meshes', (folder) => {
    test('bake and are written to the same bytes as in Node', async () => {
      const files = filesIn(join(folder, 'gltf-transform/compressed'));
      const recipe = {
        format: 1,
        pieces: [{ from: 'BoxDraco.gltf', parts: [{ use: 'BoxMeshopt' }] }, { from: 'BoxMeshopt.glb' }], // prettier-ignore
        layout: { ...ONE_PIECE, sections: [{ id: 'all', use: 'BoxDraco', pieces: 1 }] },
      };
      const bundle = await bakeRecipe(recipe, files);
      const inNode = await glbOf(bundle, generate(bundle, { seed: 1 }), files);

      const { outputFiles } = await build({
        stdin: { contents: PAGE, resolveDir: ROOT },
        bundle: true,
        write: false,
        external: ['node:*'],
        logLevel: 'error',
      });
      const browser = await chromium.launch({ executablePath });
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      await page.addScriptTag({ content: outputFiles[0].text });
      const texts = Object.entries({ ...files, 'level.yaml': JSON.stringify(recipe) }).map(([path, content]) => [
        path,
        Buffer.from(content).toString('base64'),
      ]);
      const wasm = readFileSync(join(ROOT, 'node_modules/draco3dgltf/draco_decoder_gltf.wasm'), 'base64');
      expect(await page.evaluate((input) => globalThis.glbOf(...input), [texts, wasm])).toBe(
        Buffer.from(inNode).toString('base64'),
      );
    });
  });

  // All of a pack's colour is in its texture, so without that these would be white.
  for (const [set, recipe, paint, isPaint] of [
    ['gltf-kaykit-dungeon', DUNGEON, 'brown wood', (red, green, blue) => red > green * 1.3 && green > blue],
    ['gltf-kenney-city', TOWN, 'green grass', (red, green, blue) => green > red * 1.3 && green > blue * 1.1],
  ]) {
    describeData(set, set, (folder) => {
      test(`shows ${paint} in three.js`, async () => {
        const files = filesIn(folder);
        const bundle = await bakeRecipe(recipe, files);
        const glb = await glbOf(bundle, generate(bundle, { seed: 1 }), files);
        const { png } = await viewGlb(glb, { width: 400, height: 300, lights: 0 }, executablePath);
        expect(shareOf(png, isPaint)).toBeGreaterThan(0.005);
      });
    });
  }
});
