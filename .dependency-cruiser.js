const OWN = '^src/(layouts|features|registry)/';

/** In the folders of layouts and features, a file's name says who may read it. */
const BY_NAME = {
  rules: [`${OWN}(.*/|)(rules|region)([.]ts$|/)`],
  schema: [`${OWN}(.*/|)schema[.]ts$`, '^src/schema/'],
  advice: [`${OWN}(.*/|)advice([.]ts$|/)`],
  verify: [`${OWN}(.*/|)verify([.]ts$|/)`, '^src/verify/'],
};

const BASE = ['core', 'model', 'rules'];
const GROUND = [...BASE, 'space', 'play'];

/** What each part of src/ may import, besides itself. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  core: [],
  model: BASE,
  rules: BASE,
  schema: [...BASE, 'formats'],
  space: GROUND,
  play: GROUND,
  solvers: GROUND,
  advice: [...GROUND, 'solvers', 'generate'],
  generate: [...GROUND, 'solvers'],
  compose: GROUND,
  // docs/verify.md lists what it shares with generation. It has no search of the generator's.
  verify: [
    ...BASE,
    'compose',
    'space/(barriers|blockers|furniture|moods|site-solids)',
    'play/movement/(agile/index|body|field|rock-runs|runs|survey|treads)',
  ],
  runtime: [...GROUND, 'compose'],
  simulate: [...GROUND, 'compose', 'runtime', 'formats'],
  formats: [...GROUND, 'compose'],
  bake: [...GROUND, 'schema', 'solvers', 'advice', 'generate', 'formats'],
  embed: [...GROUND, 'solvers', 'generate', 'compose', 'bake'],
  sweep: [...GROUND, 'solvers', 'generate', 'compose', 'verify', 'runtime', 'formats'],
};

const named = Object.values(BY_NAME).flat();
const pathsOf = (part) =>
  BY_NAME[part] ?? [part === 'solvers' ? `^(?!${named.join('|')})${OWN.slice(1)}` : `^src/${part}[/.]`];

const importsOf = (part, others) => ({
  name: `imports-of-${part}`,
  severity: 'error',
  from: { path: pathsOf(part) },
  ...others,
});

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([part, others]) =>
      importsOf(part, {
        to: {
          path: '^src/',
          // Any part may name the type of a rule.
          pathNot: [part, ...others, ...(part === 'core' ? [] : ['schema'])].flatMap(pathsOf),
        },
      }),
    ),
    {
      name: 'games-ship-no-schema',
      severity: 'error',
      from: { path: '^src/', pathNot: [...BY_NAME.schema, '^src/(bake|embed|formats|node|cli)/'] },
      to: { path: [...BY_NAME.schema, '/zod/'], dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'node-stays-at-the-edge',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(node|cli)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: { path: '^src/' },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' } },
};
