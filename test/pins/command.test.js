import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { levelwright, scratch } from '../helpers.js';
import { COUNTRY } from '../tiles/kits.js';
import { lookOf } from './kept.js';

const RECIPE = `format: 1
pieces: ${JSON.stringify(COUNTRY)}
actors: { hare: {} }
spawn: { hare: 5 }
layout:
  kind: tiles
  grid: 4
  size: 6
`;

function project() {
  const folder = scratch({ 'fen.yaml': RECIPE });
  const run = (words) => levelwright(words.split(' '), folder);
  const make = (flags) => {
    const { levels } = JSON.parse(run(`generate fen.yaml ${flags} --to json --json`).stdout);
    return JSON.parse(readFileSync(join(folder, levels[0].files[0]), 'utf8'));
  };
  return { folder, run, make, first: make('--seed 7') };
}

test('--keep and --pin give the level that the printed entries give in the recipe', () => {
  const { folder, run, make, first } = project();
  const kept = make('--keep fen-7.json --pin 0,4..6 --seed 8');
  expect(kept.pieces.map((each) => lookOf(each))).toEqual(
    expect.arrayContaining([0, 4, 5, 6].map((i) => lookOf(first.pieces[i]))),
  );
  expect(kept.pieces).not.toEqual(first.pieces);
  appendFileSync(join(folder, 'fen.yaml'), run('pins fen.yaml fen-7.json --pin 0,4..6').stdout);
  expect(make('--seed 8').fingerprint).toBe(kept.fingerprint);
});

test('--keep with --stage-seed rerolls that stage alone', () => {
  const { run, make, first } = project();
  const again = make('--keep fen-7.json --stage-seed actors=2 --out again');
  expect(again.pieces).toEqual(first.pieces);
  expect(again.actors).not.toEqual(first.actors);
  expect(run('generate fen.yaml --keep fen-7.json --pin 3 --seeds 6..8 --to json').stderr).toContain('written over');
  expect(run('generate fen.yaml --pin 3').status).toBe(2);
  expect(run('generate fen.yaml --keep fen-7.json --pin 3..99999999999').stderr).toContain('no piece 99999999999');
});
