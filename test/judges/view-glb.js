// Renders glb files with three.js in Chromium.
//
//   node test/judges/view-glb.js level.glb out.png ['{ "from": [0, 9, 9], "at": [0, 0, 0] }']
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

/**
 * A viewer that can take many pictures. `view(glb, camera)` gives `{ png, triangles, calls, bounds }`. The camera,
 * in glTF's space and metres, may have:
 *
 *   from, at      where it stands and what it looks at; by default it frames the whole scene
 *   direction     from the scene to a camera that frames it; [0.35, 1, 0.75] by default, [0, 0, 1] for a side view
 *   zoom, fov, width, height, background, fog: [near, far], exposure
 *   ambient, sun  the strength of the viewer's own light; shadows: true lets the sun cast them
 *   lights        how many of the file's lights shine, nearest first; 24 by default
 *   hide          a pattern for the names of nodes to leave out, such as 'ceiling'
 */
export async function openViewer(executablePath = '/usr/bin/chromium') {
  const entryPoints = [fileURLToPath(new URL('view-glb.page.js', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, logLevel: 'error' });
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return {
    async view(glb, camera = {}) {
      const base64 = Buffer.from(glb).toString('base64');
      const { png, ...facts } = await page.evaluate((input) => globalThis.renderGlb(...input), [base64, camera]);
      return { png: Buffer.from(png.split(',')[1], 'base64'), ...facts };
    },
    close: () => browser.close(),
  };
}

/** One picture. */
export async function viewGlb(glb, camera, executablePath) {
  const viewer = await openViewer(executablePath);
  try {
    return await viewer.view(glb, camera);
  } finally {
    await viewer.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [input, output, camera = '{}'] = process.argv.slice(2);
  const { png, ...facts } = await viewGlb(readFileSync(input), JSON.parse(camera));
  writeFileSync(output, png);
  console.log(JSON.stringify(facts));
}
