// Feeds spoilt files to the built library: `node test/fuzz/run.js [RUNS] [FIRST SEED] [SAMPLE…]`.
// It names each try before making it, so that the last line tells which one ran out of memory or never ended.
import { writeSync } from 'node:fs';
import { serializeBundle } from '../../dist/bake/bundle-file.js';
import { parseCampaign, serializeCampaign } from '../../dist/bake/campaign.js';
import { bake, bakeCampaign, memoryFiles, parseBundle } from '../../dist/bake/index.js';
import { streamOf } from '../../dist/core/random.js';
import { writeLevel } from '../../dist/formats/index.js';
import { generate, generateMission, LevelError, parseLevel, serializeLevel, verify } from '../../dist/index.js';
import { provideInstalledResources } from '../../dist/node/resources.js';
import { EXTREMES } from './extremes.js';
import { SAMPLES } from './samples.js';
import { spoil } from './spoil.js';

provideInstalledResources();

const ART = ['png', 'tmx', 'ldtk'];
const FORMATS = { tmx: ART, tileset: ART, template: ART, image: ['png'], tmj: ART, ldtk: ART, ldtkl: ['tmj'], bundle: ART, gltf: ['glb'], glb: ['glb'] }; // prettier-ignore

/** A file that is taken must give a sound level that can be written. */
async function use(bundle, files, name) {
  const level = generate(bundle, { seed: 1 });
  const [fault] = verify(bundle, level).filter(({ kind }) => kind !== 'warning');
  if (fault) throw new Error(`the level is broken: ${fault.message}`);
  for (const format of ['json', 'svg', ...(FORMATS[name] ?? [])]) await writeLevel(format, bundle, level, { files });
}

async function allSamples() {
  const bundle = await bake('level.yaml', memoryFiles(SAMPLES.tmx.files));
  const campaign = await bakeCampaign('campaign.yaml', memoryFiles(SAMPLES.campaign.files));
  const written = (text, read) => ({
    file: 'file.json',
    files: { ...SAMPLES.tmx.files, 'file.json': text },
    read: async (files) => read(Buffer.from(await files.read('file.json')).toString(), files),
  });
  const play = (read) => serializeLevel(generateMission(read, { seed: 1, mission: 2 }));
  return {
    ...SAMPLES,
    campaign: { ...SAMPLES.campaign, read: async (files) => play(await bakeCampaign('campaign.yaml', files)) },
    bundle: written(serializeBundle(bundle), (text, files) => use(parseBundle(text), files, 'bundle')),
    'baked campaign': written(serializeCampaign(campaign), (text) => play(parseCampaign(text))),
    level: written(serializeLevel(generate(bundle, { seed: 1 })), (text) => {
      const faults = verify(bundle, parseLevel(text));
      if (faults.length) throw new LevelError(faults);
    }),
  };
}

const say = (line) => writeSync(1, `${JSON.stringify(line)}\n`);

async function attempt(title, name, { file, files, read }, content = files[file]) {
  say({ title });
  const start = process.cpuUsage();
  const outcome = { title, sample: name };
  try {
    const project = memoryFiles({ ...files, [file]: content });
    await (read ? read(project) : use(await bake('level.yaml', project), project, name));
    outcome.codes = [];
  } catch (error) {
    const faults = error instanceof LevelError ? error.diagnostics.filter(({ kind }) => kind !== 'warning') : [];
    if (faults.length) outcome.codes = faults.map(({ code }) => code);
    else outcome.crash = String(error.stack).split('\n').slice(0, 4).join('\n');
  }
  const { user, system } = process.cpuUsage(start);
  say({ ...outcome, seconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS >> 10 });
}

const [runs = 30, first = 1, ...only] = process.argv.slice(2);
const samples = await allSamples();
for (const [name, sample] of Object.entries(samples)) {
  if (only.length && !only.includes(name)) continue;
  await attempt(`${name}, sound`, name, sample);
  for (let seed = Number(first); seed < Number(first) + Number(runs); seed++) {
    const random = streamOf(String(seed), name);
    const content = spoil(sample.files[sample.file], (count) => random.below(Math.max(1, count)));
    await attempt(`${name}, seed ${seed}`, name, sample, content);
  }
}
for (const [title, [name, , change]] of Object.entries(EXTREMES)) {
  const { file, files } = samples[name];
  if (!only.length || only.includes(title)) await attempt(title, name, samples[name], change(files[file], files));
}
