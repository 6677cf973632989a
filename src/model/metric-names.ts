const JOINED = ['doors'];
const BUILT = [...JOINED, 'edges'];
const ALL = [...BUILT, 'land'];

/** What a sweep measures: how pieces join in the layouts that have each figure, and what it means. */
export const METRICS = {
  pieces: [ALL, 'Placed pieces, without parts'],
  pathLength: [JOINED, 'Pieces on the path from start to goal'],
  pathDistance: [JOINED, 'Cells from start to goal, in straight lines from door to door'],
  loops: [JOINED, 'Links beyond those that a tree needs'],
  deadEnds: [JOINED, 'Pieces with one link, other than start, goal and caps'],
  backtracking: [JOINED, 'Links walked again by a player who fetches the nearest key whenever the goal is locked'],
  keyDistance: [JOINED, 'Links from a key to the nearest door of its lock, on average'],
  width: [JOINED, 'In cells'],
  height: [JOINED, 'In cells'],
  density: [JOINED, "The share of the level's bounds that pieces cover"],
  variety: [BUILT, 'How many different pieces appear'],
  twins: [BUILT, 'The share of pairs of neighbours that are one piece twice'],
  network: [['edges'], 'The share of pieces that carry the `connect` label'],
  deposits: [['edges'], 'Deposits of all resources'],
  resourceDistance: [
    ['edges'],
    'Cells from the start to the nearest deposit of each basic resource, in straight lines, summed',
  ],
  relief: [['land'], 'The highest land less the lowest'],
  steep: [['land'], 'The share of the land that is too steep to walk'],
  water: [['land'], 'The share of the land under water'],
  sites: [['land'], 'Sites of all kinds'],
  siteDistance: [['land'], 'From the start to the furthest site, in a straight line'],
  roadLength: [['land'], 'Of all roads together'],
  scatter: [['edges', 'land'], 'Scattered plants, rocks and props'],
  actors: [ALL, 'Actors, without decoration'],
  threat: [ALL, 'The summed `pacing.threat` of all actors'],
  reward: [ALL, 'The summed `pacing.reward` of all actors'],
  levels: [[] as string[], 'The first level and those behind its portals'],
  steps: [ALL, 'Pieces that the search placed, counting those that it took back'],
} satisfies Record<string, [joins: string[], meaning: string]>;

export type MetricName = keyof typeof METRICS;

/** The figures that every recipe may name: those above, and a count of each actor and each piece. */
export const metricNames = (actors: Iterable<string>, pieces: Iterable<string>) => [
  ...Object.keys(METRICS),
  ...[...actors].map((actor) => `actors.${actor}`),
  ...[...pieces].map((piece) => `uses.${piece}`),
];
