import { type Diagnostic, invalid } from '../core/diagnostics.ts';
import { sum } from '../core/maths.ts';
import { own } from '../core/memo.ts';
import { grouped, listed, suggest } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { type Campaign, type Chapter, MOST_MISSIONS } from '../model/campaign.ts';
import { branchesOf, isChoice, possibleEntries } from '../model/choices.ts';
import { placeOf } from '../model/origin.ts';

/** Every value that an undecided one can settle to, at its top. */
function waysOf<Value>(node: unknown): Value[] {
  if (typeof node === 'object' && node !== null && isChoice(node)) return branchesOf(node).flatMap(waysOf<Value>);
  return node === undefined ? [] : [node as Value];
}

function checkValues(chapter: Chapter, bundle: Bundle, name: string, values: string[], whose: string): Diagnostic[] {
  const known = own(bundle.options, name);
  return values
    .filter((value) => known && !known.includes(value))
    .map((value) =>
      invalid('unknown-option', `${whose} gives \`${name}\` the value \`${value}\`, which \`${bundle.name}\` lacks`, {
        ...placeOf(chapter, 'options'),
        help: suggest(value, known!),
      }),
    );
}

function checkOptions(campaign: Campaign, chapter: Chapter): Diagnostic[] {
  const bundles = chapter.bundles.map((index) => campaign.bundles[index]);
  const given = waysOf<Record<string, unknown>>(chapter.options).flatMap(Object.entries);
  const names = bundles.flatMap(({ options }) => Object.keys(options));
  const passed = Object.entries(campaign.options).filter(([name]) => !given.some(([other]) => other === name));
  const recipes = listed(
    bundles.map(({ name }) => name),
    'or',
  );
  const lacking = (name: string) =>
    invalid('unknown-option', `there is no option \`${name}\` in ${recipes}`, {
      ...placeOf(chapter, 'options'),
      help: suggest(name, names),
    });
  return [
    ...given.flatMap(([name]) => (names.includes(name) ? [] : lacking(name))),
    ...bundles.flatMap((bundle) => [
      ...given.flatMap(([name, values]) =>
        checkValues(chapter, bundle, name, possibleEntries(values) as string[], `\`${chapter.id}\``),
      ),
      ...passed.flatMap(([name, values]) => checkValues(chapter, bundle, name, values, 'the campaign')),
    ]),
  ];
}

/** What is wrong between a campaign's entries and their recipes, under any of its choices. */
export function checkChapters(campaign: Campaign): Diagnostic[] {
  const chapters = possibleEntries(campaign.campaign) as Chapter[];
  const found = chapters.flatMap((chapter) => checkOptions(campaign, chapter));
  const seen = new Set<string>();
  for (const chapter of chapters) {
    const details = { ...placeOf(chapter, 'id'), help: 'rename one' };
    if (seen.has(chapter.id)) found.push(invalid('repeated-id', `two entries are called \`${chapter.id}\``, details));
    seen.add(chapter.id);
  }
  const most = sum(chapters.map(({ count }) => Math.max(...waysOf<Chapter['count']>(count).map(([, high]) => high))));
  if (most > MOST_MISSIONS) {
    const message = `the campaign can have ${grouped(most)} missions, and the limit is ${grouped(MOST_MISSIONS)}`;
    found.push(invalid('too-large', message, { ...placeOf(chapters[0]), help: 'lower a `count`' }));
  }
  return found;
}
