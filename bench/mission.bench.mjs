// A tick of the mission and the director, with four players and 500 living enemies, against generating their planet.
import { fileURLToPath } from 'node:url';
import { generate } from 'levelwright';
import { loadRecipe } from 'levelwright/node';
import { createDirector, createMission } from 'levelwright/runtime';
import { race, table, timeOnce } from './measure.mjs';

const LIVING = 500;
const FRAME = 1 / 60;

const planet = await loadRecipe(fileURLToPath(new URL('../examples/planet/planet.yaml', import.meta.url)));
const options = { difficulty: 'hard' };
const level = generate(planet, { seed: 1, options });
const [x, y] = level.objectives[0].at;
const players = [0, 1, 2, 3].map((i) => [x + 30 + 3 * i, y]);

let mission, director;
const setUp = timeOnce(() => {
  mission = createMission(planet, level);
  // With room above 500, so that it goes on spawning while it is timed.
  director = createDirector(planet, level, { cap: 2 * LIVING });
});

/** New enemies leave their lanes and stand around the players, where all of them count towards pressure. */
function closeIn(reports) {
  for (const { type, id, time } of reports) {
    const far = 5 + (time % 30);
    if (type === 'spawn') director.move(id, [players[0][0] + far * Math.cos(time), y + far * Math.sin(time)]);
  }
}

for (let second = 0; director.living.size < LIVING; second++) {
  if (second > 100_000) throw new Error(`only ${director.living.size} enemies came`);
  closeIn(director.tick(1, players));
  director.send({ type: 'alarm', at: players[0] });
}

function tick() {
  if (mission.status !== 'active') mission = createMission(planet, level);
  for (const report of mission.tick(FRAME, players)) director.send(report);
  closeIn(director.tick(FRAME, players));
  for (const { id, actor } of director.living.values()) {
    if (director.living.size <= LIVING) break;
    for (const listener of [mission, director]) listener.send({ type: 'killed', id, actor });
  }
}

function tickAndMove(frame) {
  const sway = frame % 2 ? 0.05 : -0.05;
  for (const { id, at } of director.living.values()) director.move(id, [at[0] + sway, at[1], at[2]]);
  tick();
}

const times = race({ planet: (seed) => generate(planet, { seed, options }), tick, tickAndMove }, { batchMs: 200 });
table(`A tick with four players and ${director.living.size} living enemies`, [
  { what: 'generating the planet', ms: times.planet, 'ticks to a planet': '' },
  { what: 'setting up, once', ms: setUp, 'ticks to a planet': '' },
  { what: 'a tick', ms: times.tick, 'ticks to a planet': times.planet / times.tick },
  {
    what: 'a tick that also moves every enemy',
    ms: times.tickAndMove,
    'ticks to a planet': times.planet / times.tickAndMove,
  },
]);
