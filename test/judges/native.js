import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { serializeBundle } from '../../src/bake/index.ts';
import { serializeCampaign } from '../../src/bake/campaign.ts';
import { generate, generateMission } from '../../src/index.ts';
import { loadCampaign, loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';
import { requestsFor, SHIPPED } from '../stored/recipes.js';

export const BAKED = [...SHIPPED, 'examples/campaign/campaign.yaml'];

/** A shipped recipe's file as a game has it, and what Node makes of a request. */
export async function shipped(path) {
  const isCampaign = path.includes('campaign');
  const baked = await (isCampaign ? loadCampaign : loadRecipe)(join(ROOT, path));
  return {
    baked,
    file: (isCampaign ? serializeCampaign : serializeBundle)(baked),
    requests: requestsFor(baked).map((request) => (isCampaign ? { ...request, mission: 3 } : request)),
    levelOf: (request) => (isCampaign ? generateMission : generate)(baked, request),
  };
}

/** Far more work than any test waits for: one path that fills 100 by 100 rooms. */
export const ENDLESS = {
  format: 1,
  pieces: { id: 'hall', turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] },
  layout: { kind: 'route', bounds: [500, 500], sections: [{ id: 'all', pieces: 10_000 }] },
};

export const exampleIn = (page, language) =>
  readFileSync(join(ROOT, page), 'utf8').split(`\`\`\`${language}\n`)[1].split('```')[0];

export function folderForFile() {
  const folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a program that must end well and say nothing else. Gives the parts of its output, which end in zero bytes. */
export function partsFrom(program, words, options) {
  const settings = { encoding: 'utf8', maxBuffer: 1 << 30, timeout: 500_000, ...options };
  const { stdout, stderr, status } = spawnSync(program, words, settings);
  expect([status, stderr]).toEqual([0, '']);
  return stdout.split('\0').slice(0, -1);
}

/** The difference of two level files may be megabytes long. */
export const expectSame = (text, wanted) => expect(text === wanted, text.slice(0, 300)).toBe(true);
