// Projects for Godot to run: the starter, and scenes as its editor would save them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import {
  file,
  node,
  sceneList,
  sceneTable,
  sceneText,
  strings,
  tileData,
  vector,
} from '../../../scripts/art/godot/scene.mjs';
import { ROOT } from '../../helpers.js';

export const filesIn = (cwd, ignore = []) =>
  Object.fromEntries(globSync('**', { cwd, ignore }).map((path) => [path, readFileSync(join(cwd, path))]));

export const levelwright = (cwd, ...words) =>
  execFileSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...words], { cwd, encoding: 'utf8' });

/** The tiles of a drawing, in which `_` is none, and `d` is a door with no floor. */
export function tilesOf(rows, { wall = [15, 3], floor = [13, 5], from = [0, 0] } = {}) {
  const cells = rows.flatMap((row, y) => [...row].map((glyph, x) => ({ glyph, at: [x + from[0], y + from[1]] })));
  const tiled = cells.filter(({ glyph }) => !'_d'.includes(glyph));
  return {
    tile_map_data: tileData(tiled.map(({ glyph, at }) => [...at, 0, ...(glyph === '#' ? wall : floor), 0])),
    tile_set: file('TileSet', 'levelwright_demo/2d/tiles.tres'),
    marks: (glyphs, type, more) =>
      cells
        .filter(({ glyph }) => glyphs.includes(glyph))
        .map(({ at }) => node(type, type, { position: vector(...at.map((value) => 16 * value + 8)), ...more })),
  };
}

/** A scene that is one TileMapLayer, with a door on each `D` or `d`. */
export function roomOf(rows, options, more = () => []) {
  const { marks, ...layer } = tilesOf(rows, options);
  return sceneText(node('Room', 'TileMapLayer', layer, [...marks('Dd', 'LevelwrightDoor2D'), ...more(marks)]));
}

/** Every name and value comes from the page's steps. */
export function tutorial() {
  const page = readFileSync(join(ROOT, 'docs/godot.md'), 'utf8').split('## From three scenes')[1].split('\n## ')[0];
  const said = (pattern) => pattern.exec(page).slice(1);
  const [drawing, recipe] = [...page.matchAll(/```text\n([^]*?) *```/g)].map(([, text]) => text.replace(/^ {3}/gm, ''));
  const [names, ...rows] = drawing
    .trim()
    .split('\n')
    .map((row) => row.split(/ +/));
  const [wall, floor] = said(/bricks at atlas coordinates \((.*?)\), and the rest with the floor at \((.*?)\)/).map(
    (pair) => JSON.parse(`[${pair}]`),
  );
  const [root, tileSet] = said(/root of each is a (\w+), whose Tile Set is `(.*?)`/);
  const [door, socket, tag] = said(/Add a `(\w+)` on each `D`, and on the `S` a `(\w+)` with the tag `(\w+)`/);
  const [main, generator] = said(/Make `(.*?)`, whose root is a `(\w+)`/);
  const actors = [...page.matchAll(/`(\w+)` the scene `(.*?)`/g)].map((match) => match.slice(1));

  const scenes = names.map((name, column) => {
    const { marks, tile_map_data } = tilesOf(
      rows.map((row) => row[column]),
      { wall, floor },
    );
    const children = [...marks('D', door), ...marks('S', socket, { tags: strings(tag) })];
    return [
      `tutorial/${name}`,
      sceneText(node('Room', root, { tile_map_data, tile_set: file('TileSet', tileSet) }, children)),
    ];
  });
  const properties = {
    rooms: sceneList(scenes.map(([path]) => path)),
    recipe: `"${recipe}"`,
    actors: sceneTable(Object.fromEntries(actors)),
  };
  const files = { ...Object.fromEntries(scenes), [`tutorial/${main}`]: sceneText(node('Main', generator, properties)) };
  return { files, recipe, rooms: names.map((name) => `tutorial/${name.replace('.tscn', '')}`) };
}
