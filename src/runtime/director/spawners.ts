// Spawners keep their own time and cost the director nothing. It only holds them back while it rests.
import { distance, type Vec } from '../../core/geometry.ts';
import { drawSquad, drawUpTo } from '../../features/forces/rules.ts';
import type { Population } from './population.ts';
import type { Order } from './state.ts';

/** A player is `far` only this many times the range away, so that one on the edge does not make it flicker. */
const SLACK = 1.2;

const ruleOf = ({ plan, level }: Population, index: number) => plan.spawners![level.spawners![index].spawner];
const rangeOf = (field: Population, index: number) => ruleOf(field, index).range ?? field.tuning.spawnerRange;
const isSpent = (field: Population, index: number) =>
  field.state.posts[index].waves >= (ruleOf(field, index).waves ?? Infinity);
const isItsWave = (index: number) => (order: Order) => order.cause === 'spawner' && order.from === index;

function hear(field: Population, index: number, signal: string): void {
  const { start, stop } = ruleOf(field, index);
  if (stop.includes(signal)) field.state.posts[index].wanted = false;
  else if (start.includes(signal)) field.state.posts[index].wanted = true;
}

/** An alarm is heard only within a spawner's range; any other signal, everywhere. */
export function signalSpawners(field: Population, signal: string, at?: Vec): void {
  for (const [index, spawner] of (field.level.spawners ?? []).entries())
    if (signal !== 'alarm' || !at || distance(at, spawner.at) <= rangeOf(field, index)) hear(field, index, signal);
}

export function destroySpawner(field: Population, id: string): void {
  const { state } = field;
  const index = field.level.spawners?.findIndex((spawner) => spawner.id === id) ?? -1;
  if (index < 0 || state.posts[index].destroyed || !ruleOf(field, index).destructible) return;
  Object.assign(state.posts[index], { destroyed: true, running: false });
  state.orders = state.orders.filter(({ from }) => from !== index);
  field.report({ type: 'spawner', id, state: 'destroyed' });
}

export function endWave(field: Population, index: number): void {
  field.state.posts[index].next = field.state.time + ruleOf(field, index).timing.wave;
  if (isSpent(field, index)) field.report({ type: 'spawner', id: field.level.spawners![index].id, state: 'spent' });
}

function sendWave(field: Population, index: number): void {
  const { plan, random, state } = field;
  const { spawner, at } = field.level.spawners![index];
  const { encounters, count } = ruleOf(field, index);
  const rosters = count
    ? drawUpTo(plan, encounters, random, random.roll(count), () => 1)
    : [drawSquad(plan, encounters, random) ?? []].flat();
  const units = rosters.flatMap((roster) => roster.units);
  const [nearest] = state.players.toSorted((a, b) => distance(a.at, at) - distance(b.at, at));
  state.posts[index].waves++;
  if (!units.length) return endWave(field, index);
  field.order(
    { squad: rosters[0].squad, units },
    { cause: 'spawner', arrival: spawner, at, to: nearest.at, from: index },
  );
}

export function runSpawners(field: Population): void {
  const { state } = field;
  for (const [index, { id, at, in: piece }] of (field.level.spawners ?? []).entries()) {
    const post = state.posts[index];
    if (post.destroyed || isSpent(field, index)) continue;
    const near = field.distanceOf(at) <= rangeOf(field, index) * (post.near ? SLACK : 1);
    if (near !== post.near) hear(field, index, near ? 'near' : 'far');
    post.near = near;

    if (post.wanted !== post.running && (post.running || state.time >= post.next)) {
      const { first, cooldown } = ruleOf(field, index).timing;
      post.running = post.wanted;
      post.next = state.time + (post.running ? first : cooldown);
      state.orders = state.orders.filter((order) => !isItsWave(index)(order));
      field.report({ type: 'spawner', id, state: post.running ? 'started' : 'stopped' });
    }
    const isDue = post.running && state.time >= post.next - 1e-9 && state.phase !== 'rest';
    // Units that came out beyond the leash would only be taken away again.
    const canAttack = isDue && field.distanceOf(at) < field.tuning.leash && field.access.has(piece);
    if (canAttack && field.room > 0 && !state.orders.some(isItsWave(index))) sendWave(field, index);
  }
}
