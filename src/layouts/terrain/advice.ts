// Slips in a terrain's rules that generation would pass over, so that only baking need look for them.
import { type Diagnostic, invalid, warning } from '../../core/diagnostics.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../shared/faults.ts';
import { choiceOf } from '../shared/supply.ts';
import { siteChoicesOf, tooWide } from './pieces.ts';
import type { TerrainRules } from './schema.ts';

function* onWater(rules: TerrainRules): Generator<Diagnostic> {
  const { water, relief } = rules;
  if (!water || water.level <= relief) return;
  const message = `water at ${water.level} drowns land that rises to about ${relief}`;
  yield warning('drowned', message, at(rules, 'water', 'lower `water`: it is a height above the lowest land'));
}

function* onSites(plan: Plan<TerrainRules>): Generator<Diagnostic> {
  const { sites } = plan.layout;
  for (const end of ['start', 'goal'] as const) {
    const [first, ...others] = sites.filter((rule) => rule[end]);
    for (const rule of others) {
      const message = `both \`${first.id}\` and \`${rule.id}\` are the ${end}`;
      yield invalid('two-ends', message, at(rule, end, `keep \`${end}\` on one`));
    }
  }
  for (const rule of sites) {
    const fitting = siteChoicesOf(plan).get(rule)!;
    if (rule.except && !rule.use) {
      const message = `\`${rule.id}\` has no \`use\`, so it has no piece`;
      yield invalid('except-alone', message, at(rule, 'except', 'add `use`, or remove `except`'));
    }
    // A site that must be there and that no piece fits is refused by `check`.
    if (!rule.use || (rule.count[0] && !fitting.length)) continue;
    for (const piece of choiceOf(plan, rule)) if (!fitting.includes(piece)) yield tooWide(warning, piece, rule);
  }
}

function* onRoads({ roads }: TerrainRules): Generator<Diagnostic> {
  for (const road of roads.filter(({ width, meshWidth = width }) => meshWidth < width)) {
    const message = `a road ${road.width} wide is drawn only ${road.meshWidth} wide`;
    yield invalid('road-width', message, at(road, 'meshWidth', 'raise `meshWidth`'));
  }
}

function* onSkin({ skin = [], roads }: TerrainRules): Generator<Diagnostic> {
  const [base] = skin;
  const key = (['height', 'slope', 'region', 'road', 'site', 'patches'] as const).find((each) => base?.[each]);
  if (key) {
    const message = `\`${base.id}\` is the first layer, which lies everywhere, so it takes no \`${key}\``;
    yield invalid('skin-base', message, at(base, key, 'put a plain layer before it'));
  }
  const help = 'give a road that `kind`, or remove it';
  for (const layer of skin) {
    for (const kind of layer.road?.filter((each) => roads.every((road) => road.kind !== each)) ?? [])
      yield warning('unused-layer', `no road is of the kind \`${kind}\``, at(layer, 'road', help));
  }
}

export function adviseOnTerrain(plan: Plan): Diagnostic[] {
  const { layout } = plan;
  if (layout.kind !== 'terrain') return [];
  return [...onWater(layout), ...onSites(plan as Plan<TerrainRules>), ...onRoads(layout), ...onSkin(layout)];
}

export const adviseOnScatter = ({ layout, scatter = {} }: Plan): Diagnostic[] =>
  Object.entries(scatter)
    .filter(([, { underwater }]) => underwater && layout.kind === 'terrain' && !layout.water)
    .map(([actor, species]) =>
      warning(
        'unused-species',
        `\`${actor}\` grows under water, and there is none`,
        at(species, 'underwater', 'give the layout `water`'),
      ),
    );
