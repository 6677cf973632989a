import { refuseInput } from '../core/diagnostics.ts';
import { hashOf } from '../core/hash.ts';
import { own } from '../core/memo.ts';
import { streamOf } from '../core/random.ts';
import { counted } from '../core/words.ts';
import { type Bundle, FORMAT } from '../model/bundle.ts';
import type { Campaign, Chapter, Mission } from '../model/campaign.ts';
import { settle } from '../model/choices.ts';
import { completeOptions, type Options } from '../model/options.ts';
import { rollChoice } from '../model/plan.ts';
import { type Request, seedText } from './request.ts';

/** Of the options that a recipe has, the chapter's value at this point of its run, or else the player's. */
function optionsOf(bundle: Bundle, chapter: Chapter, players: Options, nth: number, count: number): Options {
  const given = Object.keys(bundle.options).flatMap((name) => {
    const values = own(chapter.options, name);
    const value = values?.length
      ? values[count > 1 ? Math.round((nth * (values.length - 1)) / (count - 1)) : 0]
      : own(players, name);
    return value === undefined ? [] : [[name, value]];
  });
  return completeOptions(bundle, Object.fromEntries(given));
}

/** Recipes are dealt like cards: each comes up once before any comes again, and none twice running. */
function deal({ id, bundles }: Chapter, seed: string, count: number): number[] {
  const random = streamOf(seed, 'campaign', id, 'recipes');
  const dealt: number[] = [];
  while (dealt.length < count) {
    const pack = random.shuffle([...bundles]);
    dealt.push(...(pack[0] === dealt.at(-1) ? pack.reverse() : pack));
  }
  return dealt.slice(0, count);
}

/** The missions of a campaign seed, in order. No level is made, so this costs next to nothing. */
export function missionsOf(campaign: Campaign, request: Pick<Request, 'seed' | 'options'>): Mission[] {
  if (campaign?.format !== FORMAT || !campaign.campaign || !campaign.bundles) {
    const help =
      'pass what `loadCampaign` or `bakeCampaign` returns, or the parsed file that `levelwright bake` writes';
    refuseInput('not-a-campaign', `this is no campaign of format ${FORMAT}`, help);
  }
  const seed = seedText(request?.seed);
  const players = completeOptions(campaign, request.options);
  const missions: Mission[] = [];
  for (const chapter of settle(campaign.campaign, { options: players, roll: (choice) => rollChoice(choice, seed) })) {
    const { id, storySeed, data } = chapter;
    const count = streamOf(seed, 'campaign', id, 'count').roll(chapter.count);
    deal(chapter, seed, count).forEach((index, nth) => {
      const bundle = campaign.bundles[index];
      missions.push({
        number: missions.length + 1,
        id,
        story: storySeed !== undefined,
        bundle,
        // By id and not by number, so that adding a mission changes no other.
        seed: storySeed ?? hashOf([seed, id, nth]),
        options: optionsOf(bundle, chapter, players, nth, count),
        ...(data !== undefined && { data }),
      });
    });
  }
  return missions;
}

export function missionNumbered(missions: Mission[], number: number): Mission {
  if (missions[number - 1]) return missions[number - 1];
  const message = `there is no mission ${number}: this seed's campaign has ${counted(missions.length, 'mission')}`;
  refuseInput('no-such-mission', message, 'missions are numbered from 1');
}
