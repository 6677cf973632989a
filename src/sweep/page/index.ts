import { rangeText } from '../../core/words.ts';
import type { Bundle } from '../../model/bundle.ts';
import { verdictsOf } from '../expectations.ts';
import { figuresOf } from '../figures.ts';
import type { Summary } from '../summary.ts';
import { client, type PageData } from './client.ts';
import { element, text } from './markup.ts';
import { patternUse } from './pattern-use.ts';
import { Gallery } from './pictures.ts';
import { pieceUse } from './piece-use.ts';
import * as sections from './sections.ts';
import { STYLE } from './style.ts';

const ALWAYS = [sections.headline, sections.expectations, sections.failures, sections.changes];
const WITH_LEVELS = [
  sections.contactSheet,
  pieceUse,
  patternUse,
  sections.histograms,
  sections.heatMap,
  sections.repeats,
  sections.pacing,
  sections.landings,
];

const shellWord = (word: string) => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A sweep as one page that needs no other file. `recipe` is how the commands on it name the recipe. */
export function sweepPage(bundle: Bundle, summary: Summary, recipe = `${bundle.name}.yaml`): string {
  const figures = figuresOf(bundle, summary);
  const story = {
    summary,
    figures,
    verdicts: verdictsOf(bundle, summary, figures),
    gallery: new Gallery(bundle, summary),
  };
  const options = Object.entries(summary.options).map((option) => option.join('='));
  const command = ['levelwright', 'generate', recipe, ...options.flatMap((option) => ['--set', option])]
    .map(shellWord)
    .join(' ');
  const data: PageData = { command, columns: summary.columns, sample: summary.sample };
  return [
    '<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">`,
    text('title', `${summary.name}: sweep`),
    `<style>${STYLE}</style>`,
    text('h1', summary.name),
    text(
      'p',
      `Seeds ${[summary.ranges.map(rangeText).join(', '), ...options].join(' · ')}. Click any bar, row, square or picture for its seeds.`,
    ),
    ...[...ALWAYS, ...(figures.failed < figures.seeds ? WITH_LEVELS : [])].map((section) => section(story)),
    element(
      'aside',
      { id: 'seeds', class: 'card', hidden: '', 'aria-live': 'polite' },
      '<button id="close">Close</button><div id="about"></div>',
    ),
    `<script>(${client})(${JSON.stringify(data).replaceAll('<', '\\u003c')})</script></html>\n`,
  ].join('\n');
}
