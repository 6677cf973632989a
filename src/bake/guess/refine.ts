// What is tried on rooms that give levels already: a player, a grid, and no more turning than they need.
import { gcd } from '../../core/maths.ts';
import { planOf } from '../../model/plan.ts';
import type { Draft, Keys } from './draft.ts';
import { type Proof, proveRoute } from './route.ts';
import type { RoomSet } from './sets.ts';
import type { RoomTrials } from './trial.ts';

/** Sizes with a smaller common divisor have it by chance. */
const SMALLEST_GRID = 4;

/** From a modest platformer's hero to one who goes almost anywhere. */
const PLAYERS: Keys[] = [
  { jump: { up: 3, across: 4 } },
  { jump: { up: 5, across: 6 }, drops: true },
  { jump: { up: 5, across: 6 }, drops: true, climbs: true },
];

const noted = (draft: Draft, key: string, note: string): Draft => ({
  ...draft,
  notes: { ...draft.notes, [key]: note },
});

/** For a player who can finish each level, or for art that stays upright, a guess may lose this share of its worth. */
const TOLERATED = 0.2;
/** What is only tidier may lose no more than chance does. */
const NOISE = 0.05;

async function firstAsGood(trials: RoomTrials, proof: Proof, drafts: Draft[], loss = NOISE): Promise<Proof> {
  for (const draft of drafts) {
    const other = await proveRoute(trials, draft);
    if (other && other.worth >= (1 - loss) * proof.worth) return other;
  }
  return proof;
}

async function withPlayer(trials: RoomTrials, proof: Proof, { hasWater }: RoomSet): Promise<Proof> {
  const note =
    'A guess, from what the rooms ask of a player. Every level can be finished by this player, so put in your own, in cells.';
  const drafts = PLAYERS.map((player) =>
    noted({ ...proof.draft, player: hasWater ? { ...player, swims: true } : player }, 'player', note),
  );
  const without =
    'No `player` that was tried gets through half of the rooms, so jumps are not checked. Add yours, such as `player: { jump: { up: 3, across: 4 } }`, and `levelwright check` says where it is stopped.';
  let best = { ...proof, draft: noted(proof.draft, 'player', without) };
  // Half of the rooms in levels that can be finished are better than all of them in levels that may not be.
  let least = proof.worth / 2;
  for (const draft of drafts) {
    const other = await proveRoute(trials, draft);
    if (other && other.worth > least) [best, least] = [other, other.worth];
    if (least >= (1 - TOLERATED) * proof.worth) break;
  }
  return best;
}

async function withGrid(trials: RoomTrials, proof: Proof): Promise<Proof> {
  const { draft } = proof;
  const shapes = planOf((await trials.bundleOf(draft))!, '1')
    .pieces.filter(({ id }) => proof.used.has(id))
    .map(({ shape }) => shape);
  if (shapes.length < 2 || !shapes[0].cells) return proof;
  const [x, y] = [0, 1].map((axis) => shapes.map(({ size }) => size[axis]).reduce(gcd));
  if (Math.min(x, y) < SMALLEST_GRID) return proof;
  const fact = `The rooms are whole squares of ${x}×${y} cells`;
  const { sections, ...heading } = draft.layout;
  const onGrid = { ...draft, layout: { ...heading, grid: x === y ? x : [x, y], sections } };
  const free = noted(draft, 'layout', `${fact}, but too few of their doors line up on a \`grid\` of that size.`);
  return firstAsGood(trials, { ...proof, draft: free }, [noted(onGrid, 'grid', `${fact}, and their doors line up.`)]);
}

/** Art may have writing in it, or walls that show their faces, so it is turned only where that brings in more rooms. */
async function withLeastTurning(trials: RoomTrials, proof: Proof): Promise<Proof> {
  const { draft } = proof;
  const { mirror, turn } = draft.moves;
  const asDrawn = noted(
    { ...draft, moves: {} },
    'moves',
    'The rooms join as drawn. `mirror: true` would give more variety.',
  );
  const mirrored = noted({ ...draft, moves: { mirror } }, 'mirror', 'Mirrored, more of the rooms can be joined.');
  if (!turn) return firstAsGood(trials, { ...proof, draft: mirrored }, [asDrawn]);
  const turned = noted(
    draft,
    'turn',
    'Turned, more of the rooms can be joined. Remove this if their walls show faces.',
  );
  const upright = await firstAsGood(trials, { ...proof, draft: turned }, [mirrored], TOLERATED);
  return upright.draft.moves.turn ? upright : firstAsGood(trials, upright, [asDrawn]);
}

export async function refine(trials: RoomTrials, first: Proof, set: RoomSet): Promise<Proof> {
  let proof = first;
  if (proof.draft.view === 'side') proof = await withPlayer(trials, proof, set);
  if (set.hasTiles) proof = await withLeastTurning(trials, proof);
  return withGrid(trials, proof);
}
