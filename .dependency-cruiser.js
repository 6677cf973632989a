const GENERATOR = ['core', 'model', 'space', 'layout', 'populate'];

/** What each part of src/ may import, besides itself. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  core: [],
  model: ['core'],
  space: ['core', 'model'],
  layout: ['core', 'model', 'space'],
  populate: ['core', 'model', 'space'],
  generate: GENERATOR,
  compose: ['core', 'model', 'space'],
  // docs/verify.md lists what it shares with generation. It has no search of the generator's.
  verify: [
    'core',
    'model',
    'compose',
    'space/(blockers|furniture|moods|site-solids)',
    'space/movement/(body|field|rock-runs|runs|survey|treads)',
  ],
  runtime: ['core', 'model', 'space', 'compose'],
  simulate: ['core', 'model', 'space', 'compose', 'runtime', 'formats'],
  formats: ['core', 'model', 'space', 'compose'],
  bake: [...GENERATOR, 'generate', 'formats'],
  sweep: [...GENERATOR, 'generate', 'compose', 'verify', 'runtime', 'formats'],
};

const within = (parts) => `^src/(${parts.join('|')})[/.]`;

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([part, others]) => ({
      name: `imports-of-${part}`,
      severity: 'error',
      from: { path: within([part]) },
      to: { path: '^src/', pathNot: within([part, ...others]) },
    })),
    {
      name: 'node-stays-at-the-edge',
      severity: 'error',
      from: { path: '^src/', pathNot: within(['node', 'cli']) },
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
