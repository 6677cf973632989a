import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { levelwright, ROOT, scratch } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

const recipe = (section, more) =>
  JSON.stringify({
    format: 1,
    pieces: [HALL],
    layout: { kind: 'route', sections: [{ id: 'main', pieces: 3, ...section }] },
    ...more,
  });

test('`generate` leaves to `check` the warnings about pieces that no rule uses', () => {
  const walled = (id) => ({ id, map: ['#####', '+.#.+', '#####'] });
  const folder = scratch({
    'a.yaml': recipe({ use: ['hall', 'used'] }, { player: {}, pieces: [HALL, walled('used'), walled('idle')] }),
  });
  const warned = (command) =>
    JSON.parse(levelwright([command, 'a.yaml', '--json'], folder).stdout)
      .diagnostics.filter(({ code }) => code === 'cannot-cross')
      .map(({ message }) => /`(\w+)`/.exec(message)[1]);
  expect([warned('generate'), warned('check').sort()]).toEqual([['used'], ['idle', 'used']]);
});

test('with `--seeds`, a failure is printed while the run goes on', async () => {
  const folder = scratch({ 'a.yaml': recipe({ spawn: { rat: 15 } }, { actors: { rat: { needs: { apart: 4 } } } }) });
  const words = 'generate a.yaml --seeds 1..1000000000'.split(' ');
  const child = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...words], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(child, 'exit');
  const [printed] = await once(child.stderr, 'data', { signal: AbortSignal.timeout(60_000) }).finally(() =>
    child.kill(),
  );
  await ended;
  expect(`${printed}`).toMatch(/^budget\[[^]*seed 1\b/);
});
