import { type Diagnostic, impossible, invalid, isFailure, warning } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { streamOf } from '../../core/random.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { startRuleOf } from '../../model/land.ts';
import { type Located, placeOf } from '../../model/origin.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { type SiteRule, TERRAIN_LIMITS, type TerrainRules } from '../../model/rules/terrain.ts';
import { samplesOf } from './field.ts';
import { castPieces, choicesOf, discOf } from './pieces.ts';
import { checkPins } from './pins.ts';
import { fewestOf, leastApart, mostOf, sitesOf, whyNoRoom } from './room.ts';
import { spotsOf } from './stamps.ts';

type Checks = Generator<Diagnostic>;

const at = (rule: Located, key: string, help: string) => ({ ...placeOf(rule, key), help });

function* checkMap({ layout, view }: Plan<TerrainRules>): Checks {
  const { size, spacing, water, relief } = layout;
  const samples = samplesOf(layout);
  if (view === 'side')
    yield invalid('terrain-view', 'a terrain is seen from the top', at(layout, 'kind', 'remove `view: side`'));
  if (samples.some((count, axis) => Math.abs((count - 1) * spacing - size[axis]) > 1e-6)) {
    const near = samples.map((count) => Number((Math.max(1, count - 1) * spacing).toPrecision(12))).join(', ');
    const message = `${size.join('×')} is no whole number of samples ${spacing} apart`;
    yield invalid('terrain-size', message, at(layout, 'size', `use \`size: [${near}]\``));
  }
  if (Math.max(...samples) > TERRAIN_LIMITS.side) {
    const message = `the land has ${samples.join('×')} samples, and may have ${grouped(TERRAIN_LIMITS.side)} each way`;
    yield invalid('too-large', message, at(layout, 'size', 'raise `spacing`, or lower `size`'));
  }
  if (water && water.level > relief) {
    const message = `water at ${water.level} drowns land that rises to about ${relief}`;
    yield warning('drowned', message, at(layout, 'water', 'lower `water`: it is a height above the lowest land'));
  }
}

function* checkForm({ stamps, displace, size }: TerrainRules): Checks {
  for (const group of stamps) {
    const spots = spotsOf(group, size);
    const widest = Math.max(...group.features.map(({ radius, stretch }) => 2 * radius[1] * stretch[1]));
    if (spots > TERRAIN_LIMITS.stamps || spots * Math.min(1, (widest * widest) / (size[0] * size[1])) > 200) {
      const message = `${counted(Math.round(spots), 'stamp')} of this size are too many for the map`;
      yield invalid(
        'too-large',
        message,
        at(group, 'density', 'lower `density`: it counts spots to a million square cells'),
      );
    }
    for (const stamp of group.features.filter(({ shape, profile }) => !shape === !profile))
      yield invalid(
        'stamp-shape',
        'a stamp has either a `shape` or a `profile`',
        at(stamp, 'shape', 'give one of the two'),
      );
  }
  for (const rule of displace.filter(({ kind, height }) => kind !== 'flatten' && height === undefined))
    yield invalid(
      'no-height',
      `\`${rule.kind}\` needs a \`height\``,
      at(rule, 'kind', 'say how far, such as `height: 5`'),
    );
}

function* checkSite(rules: TerrainRules, rule: SiteRule): Checks {
  const { id, flat, radius, region, count } = rule;
  if (rules.sites.find((other) => other.id === id) !== rule)
    yield invalid('duplicate-site', `two sites are named \`${id}\``, at(rule, 'id', 'rename one, or use `count`'));
  if (rule.except && !rule.use)
    yield invalid(
      'except-alone',
      `\`${id}\` has no \`use\`, so it has no piece`,
      at(rule, 'except', 'add `use`, or remove `except`'),
    );
  if (flat > radius)
    yield invalid(
      'flat-too-wide',
      `\`${id}\` is level to ${flat}, past its radius of ${radius}`,
      at(rule, 'flat', 'lower `flat`, or raise `radius`'),
    );
  for (const end of ['start', 'goal'] as const) {
    const first = end === 'start' ? startRuleOf(rules) : rules.sites.find((other) => other.goal);
    if (rule[end] && rule !== first)
      yield invalid(
        'two-ends',
        `both \`${first!.id}\` and \`${id}\` are the ${end}`,
        at(rule, end, `keep \`${end}\` on one`),
      );
    if (rule === first && count[0] === 0)
      yield invalid(
        'no-end',
        `\`${id}\` is the ${end}, so there must be one`,
        at(rule, 'count', `raise \`count\`, or put \`${end}: true\` on another site`),
      );
  }
  if (region && count[1] > 0 && rules.regions.highland === Number(region === 'lowland'))
    yield impossible(
      'no-region',
      `\`${id}\` lies in ${region}, and there is none`,
      at(rule, 'region', 'change `highland` under `regions`'),
    );
}

function* checkRoads({ roads, size }: TerrainRules): Checks {
  for (const road of roads) {
    if (road.meshWidth !== undefined && road.meshWidth < road.width)
      yield invalid(
        'road-width',
        `a road ${road.width} wide is drawn only ${road.meshWidth} wide`,
        at(road, 'meshWidth', 'raise `meshWidth`'),
      );
    if (road.width > Math.min(...size))
      yield impossible(
        'road-width',
        `a road ${road.width} wide is wider than the map`,
        at(road, 'width', 'lower `width`'),
      );
  }
}

function* checkSkin({ skin = [], roads }: TerrainRules): Checks {
  for (const [i, layer] of skin.entries()) {
    const key = (['height', 'slope', 'region', 'road', 'site', 'patches'] as const).find((each) => layer[each]);
    if (i === 0 && key) {
      const message = `\`${layer.id}\` is the first layer, which lies everywhere, so it takes no \`${key}\``;
      yield invalid('skin-base', message, at(layer, key, 'put a plain layer before it'));
    }
    const kinds = roads.map(({ kind }) => kind);
    for (const kind of layer.road?.filter((each) => !kinds.includes(each)) ?? [])
      yield warning(
        'unused-layer',
        `no road is of the kind \`${kind}\``,
        at(layer, 'road', 'give a road that `kind`, or remove it'),
      );
  }
}

function* checkPieces(plan: Plan<TerrainRules>): Checks {
  const rules = plan.layout;
  const choices = choicesOf(plan);
  for (const rule of rules.sites.filter(({ use }) => use)) {
    for (const piece of piecesFor(plan, rule).filter((each) => !choices.get(rule)!.includes(each))) {
      const message = `the piece \`${piece.id}\` is too large for \`${rule.id}\``;
      const help = `raise \`radius\` to ${Math.ceil(discOf(piece).radius)}`;
      const fatal = !choices.get(rule)!.length && rule.count[0] > 0;
      yield (fatal ? impossible : warning)('piece-too-large', message, at(rule, 'radius', help));
    }
  }
  const usable = new Set([...choices.values()].flat());
  const partRules = plan.pieces.flatMap((piece) => piece.parts ?? []);
  const unused = plan.pieces.find(
    (piece) => piece.min > 0 && !usable.has(piece) && !partRules.some((rule) => allows(plan, rule, piece)),
  );
  const cast = (counts: number[]) => castPieces(plan, sitesOf(rules, counts), streamOf(''));
  const owed = unused ?? cast(mostOf(rules)).owed;
  if (owed) {
    const message = `too few sites can take \`${owed.id}\`, which must appear ${counted(owed.min, 'time')}`;
    yield impossible('too-few-sites', message, at(owed, 'min', "lower its `min`, or add it to more sites' `use`"));
  }
  const { bare } = cast(fewestOf(rules));
  if (bare) {
    const names = listed(choices.get(bare)!.map(({ id }) => id)) || 'no piece';
    const message = `there are too few pieces for \`${bare.id}\`, which can take ${names}`;
    yield impossible(
      'too-few-pieces',
      message,
      at(bare, 'use', 'add to its `use`, or raise the `max` or `weight` of its pieces'),
    );
  }
}

export function checkTerrain(plan: Plan<TerrainRules>): Diagnostic[] {
  const rules = plan.layout;
  const found = [...checkMap(plan), ...checkForm(rules), ...checkRoads(rules), ...checkSkin(rules)];
  for (const rule of rules.sites) found.push(...checkSite(rules, rule));
  if (rules.pins) found.push(...checkPins(plan, choicesOf(plan), leastApart));
  if (found.some(isFailure)) return found;
  const crowded = whyNoRoom(rules, fewestOf(rules));
  if (crowded) return [...found, crowded];
  if (sum(mostOf(rules)) > TERRAIN_LIMITS.sites) {
    const message = `there may be ${grouped(sum(mostOf(rules)))} sites, and the limit is ${grouped(TERRAIN_LIMITS.sites)}`;
    return [...found, invalid('too-large', message, at(rules, 'sites', 'lower their `count`'))];
  }
  return [...found, ...checkPieces(plan)];
}
