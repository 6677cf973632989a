// What a page takes for granted. `files` are the reader's own, `example` is its `bundle` if it shows no recipe, `given`
// stands in for the reader's game, and `then` checks what the page promises.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect } from 'vitest';
import { serializeLevel } from '../../src/index.ts';
import { levelwright, ROOT } from '../helpers.js';
import { ldtkProject, tiledRooms } from './drawings.js';

const bytesOf = (path) => readFileSync(join(ROOT, path));
const nothing = () => {};

const hasLockAndChest = ({ level }) => {
  expect(level.links.filter(({ lock }) => lock)).toHaveLength(1);
  expect(level.actors.map(({ actor }) => actor)).toEqual(expect.arrayContaining(['key', 'chest']));
};

export const SETTINGS = {
  'README.md': {
    then(_, { blocks }) {
      const { stdout } = levelwright(['generate', 'cellar.yaml', '--seed', '1'], process.cwd());
      expect(stdout.replace(/ +$/gm, '')).toContain(blocks.find(({ language }) => language === 'text').code);
    },
  },
  'docs/art.md': { example: 'crypt', given: () => ({ x: 3, y: 4 }) },
  'docs/campaigns.md': {
    files: () =>
      Object.fromEntries(
        ['landing-bay.tmx', 'mother-lode.tmx'].map((name) => [name, bytesOf(`examples/campaign/${name}`)]),
      ),
    given: () => ({ menu: { add: (number, title, start) => start() } }),
  },
  'docs/engines.md': {
    given: () => ({
      bundleText: readFileSync('crypt.json', 'utf8'),
      Levelwright: runInNewContext(`${bytesOf('dist/levelwright.min.js')}\nLevelwright`),
    }),
    then: ({ levelText }) => expect(JSON.parse(levelText(7)).seed).toBe('7'),
  },
  'docs/missions.md': {
    given: () => ({ showToPlayers: nothing, obey: nothing }),
    then: ({ onFrame, level }) => onFrame(1, level.start),
  },
  'docs/pins.md': { example: 'crypt' },
  'docs/packages.md': { example: 'cave-trek' },
  'docs/navigation.md': {
    example: 'crypt',
    given: ({ level }) => ({ player: { at: level.start }, enemies: [{ at: level.goal }] }),
  },
  'docs/runtime.md': {
    given: () => ({ show: nothing, hide: nothing, resume: nothing, pause: nothing, create: nothing, destroy: nothing }),
    then: ({ onFrame, level }) => [level.start, level.goal].forEach((feet) => onFrame(feet)),
  },
  'docs/verify.md': {
    example: 'crypt',
    given: ({ level }) => ({ text: serializeLevel(level) }),
    then: ({ problems }) => expect(problems).toEqual([]),
  },
  'docs/tutorial-tiled.md': {
    files: (page) => ({ 'tiles.png': bytesOf('docs/images/tiles.png'), ...tiledRooms(page) }),
    then: hasLockAndChest,
  },
  'docs/tutorial-ldtk.md': { files: (page) => ({ 'rooms.ldtk': ldtkProject(page) }), then: hasLockAndChest },
  'docs/tutorial-blender.md': {
    files: () => ({ 'modules.glb': bytesOf('test/docs/fixtures/modules.glb') }),
    then: hasLockAndChest,
  },
};
