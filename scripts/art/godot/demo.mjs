// What the two demos share.
import { mkdirSync, writeFileSync } from 'node:fs';
import { file, node, sceneList, sceneTable, sceneText } from './scene.mjs';

export const DEMO = 'levelwright_demo';
export const SHEET = file('Texture2D', `${DEMO}/crypt.png`);
export const script = (path) => file('Script', `${DEMO}/${path}.gd`);
export const titled = (name) => name[0].toUpperCase() + name.slice(1);

/** Where each figure is on the sheet. */
const TILES = {
  start: 47,
  skeleton: 48,
  ghost: 49,
  bat: 50,
  lich: 53,
  chest: 54,
  key: 56,
  goal: 57,
  lock: 58,
  flame: 143,
};
export const THINGS = ['skeleton', 'ghost', 'bat', 'lich', 'chest', 'key', 'goal'];
export const FLIERS = ['ghost', 'bat'];
export const frameOf = (name) => ({ texture: SHEET, hframes: 16, vframes: 12, frame: TILES[name] });

export function save(path, content) {
  const url = new URL(`../../../engines/godot/${DEMO}/${path}`, import.meta.url);
  mkdirSync(new URL('.', url), { recursive: true });
  writeFileSync(url, content);
}

export const saveScene = (path, root) => save(`${path}.tscn`, sceneText(root));

export function saveGame(folder, rooms, recipe, more = []) {
  const at = (name) => `${DEMO}/${folder}/${name}.tscn`;
  const things = Object.fromEntries([...THINGS, 'lock'].map((name) => [name, at(`things/${name}`)]));
  const generator = node('Generator', 'LevelwrightGenerator', {
    rooms: sceneList(rooms.map((name) => at(`rooms/${name}`))),
    recipe: `"${recipe}"`,
    actors: sceneTable({ ...things, start: at('player') }),
    level_seed: '"1"',
  });
  const label = node('Label', 'Label', {
    offset_left: 16,
    offset_top: 10,
    'theme_override_colors/font_outline_color': 'Color(0.07, 0.06, 0.11, 1)',
    'theme_override_constants/outline_size': 8,
    'theme_override_font_sizes/font_size': 20,
  });
  const children = [generator, node('Hud', 'CanvasLayer', {}, [label]), ...more];
  saveScene(`${folder}/game`, node('Game', 'Node', { script: script('game') }, children));
}
