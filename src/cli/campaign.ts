// What the commands do when they are given a campaign in place of a recipe.
import { setImmediate } from 'node:timers/promises';
import { relative } from 'pathe';
import { refuseInput } from '../core/diagnostics.ts';
import { fileSafe } from '../formats/writer.ts';
import { missionNumbered, missionsOf } from '../generate/campaign.ts';
import { readLevelCode } from '../generate/code.ts';
import { generateAsync, GenerationError } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign, Mission } from '../model/campaign.ts';
import { deliver, type Destination, showBestTry } from './deliver.ts';
import type { GenerateFlags } from './generate.ts';
import { ProgressBar } from './progress.ts';
import type { Report } from './report.ts';

/** The recipe of a level, by the start of its bundle's hash. */
export function bundleIn({ bundles }: Campaign, hash: string): Bundle {
  const bundle = bundles.find((each) => each.hash.startsWith(hash));
  if (bundle) return bundle;
  const help = "name the level's own recipe in place of the campaign";
  refuseInput('wrong-bundle', 'no recipe of the campaign, as it is now, made this level', help);
}

export const bundleOfCode = (campaign: Campaign, code: string) =>
  bundleIn(campaign, readLevelCode(campaign.bundles[0], code).hash);

/** Makes the missions of each seed, and gives the paths written. A whole campaign also gets a file that lists them. */
export async function generateCampaign(report: Report, campaign: Campaign, flags: GenerateFlags & Destination) {
  const [first, last] = flags.seeds ?? [1, 1];
  const levels: { campaignSeed: string; files: string[] }[] = [];
  const [lists, bestTries]: string[][] = [[], []];
  Object.assign(report.result, { levels, lists, bestTries });
  const bar = new ProgressBar();

  async function make({ bundle, ...mission }: Mission, name: string, share: number) {
    const { seed, options } = mission;
    const onProgress = () => bar.show(share, name);
    const request = { seed, options, seeds: mission.story ? undefined : flags.stageSeed, budget: flags.budget };
    try {
      const level = await generateAsync(bundle, { ...request, slice: 50, onProgress }).finally(() => bar.clear());
      return { ...mission, recipe: bundle.name, ...(await deliver(report, bundle, level, flags, name)) };
    } catch (error) {
      if (!(error instanceof GenerationError)) throw error;
      for (const each of error.diagnostics)
        report.add({ ...each, notes: [...(each.notes ?? []), { message: `in the mission ${name}` }] });
      await report.flush();
      if (error.bestTry?.pieces.length && !bestTries.length)
        bestTries.push(...(await showBestTry(report, bundle, error.bestTry, flags)));
    }
  }

  for (let number = first; number <= last; number++) {
    const seed = flags.seed ?? String(number);
    const name = `${fileSafe(campaign.name)}-${fileSafe(seed)}`;
    const all = missionsOf(campaign, { seed, options: flags.set });
    const missions = [];
    for (const mission of flags.mission ? [missionNumbered(all, flags.mission)] : all) {
      const place = String(mission.number).padStart(Math.max(2, String(all.length).length), '0');
      const share = (number - first + mission.number / all.length) / (last - first + 1);
      const made = await make(mission, `${name}-${place}-${fileSafe(mission.id)}`, share);
      if (made) missions.push(made);
      await setImmediate();
    }
    for (const mission of missions) levels.push({ campaignSeed: seed, ...mission });
    if ((!flags.to && !flags.out) || flags.mission || missions.length < all.length) continue;
    const folder = flags.out ?? '.';
    const listed = missions.map((each) => ({ ...each, files: each.files.map((file) => relative(folder, file)) }));
    const content = `${JSON.stringify({ format: campaign.format, campaign: campaign.hash, seed, missions: listed }, null, 2)}\n`;
    lists.push(...flags.save([{ path: `${name}.campaign.json`, content }]));
  }
  return [...new Set([...levels.flatMap(({ files }) => files), ...lists])];
}
