import { defineConfig } from 'vitest/config';

// No test asserts on time; the limit only ends one that hangs. Loading the source anew for each file would take longer
// than the tests do.
const shared = { testTimeout: 600_000, hookTimeout: 600_000, isolate: false };

/** These go through every example, page or real file, try many random recipes, or start the command many times. */
const BROAD = [
  'test/{campaign,cli,docs,examples,fuzz,package,stored,sweep}/**/*.test.js',
  'test/**/{against-brute-force,command,examples,oracle,planet,random,real-*}.test.js',
  'test/{biomes/packages,caves/meshes,generate/{modules,pausing},layout/alike,pins/agreeing,player/bound}.test.js',
  'test/{inside/{rooms,sites},portals/{art,crossing},recipe/typed,studio/{explorer,play},terrain/output,verify/every-key}.test.js',
];
const JUDGES = ['test/judges/**/*.test.js'];

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'unit', include: ['test/**/*.test.js'], exclude: [...BROAD, ...JUDGES] } },
      { test: { ...shared, name: 'broad', include: BROAD } },
      { test: { ...shared, name: 'judges', include: JUDGES, isolate: true } },
    ],
  },
});
