// Plays 40 minutes of a scripted game from a level code, and prints the log. Arguments: bundle file, code, and the
// ticks at which to save and restore.
import { readFileSync } from 'node:fs';
import { fromLevelCode } from '../../dist/index.js';
import { createDirector, createMission, skyAt } from '../../dist/runtime/index.js';

const [file, code, ...breaks] = process.argv.slice(2);
const bundle = JSON.parse(readFileSync(file, 'utf8'));
const level = fromLevelCode(bundle, code);
let [mission, director] = [createMission(bundle, level), createDirector(bundle, level)];

const TICKS = 40 * 60 * 4;
const stops = [level.start, ...level.objectives.filter(({ id }) => id !== 'extract').map(({ at }) => at), level.goal];
const log = [];
const hear = (reports) => reports.forEach((report) => log.push(report, ...director.send(report)));

/** The squad drifts from each objective to the next, and lingers there. */
function squadAt(tick) {
  const along = (tick / TICKS) * (stops.length - 1);
  const [from, to] = [stops[Math.floor(along)], stops[Math.floor(along) + 1]];
  const share = Math.min(1, 2 * (along % 1));
  return [0, 1, 2, 3].map((player) => [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * share + player));
}

function* eventsAt(tick, [at]) {
  const [oldest] = director.living.values();
  if (oldest && tick % 5 === 0) yield { type: 'killed', id: oldest.id, actor: oldest.actor };
  if (tick % 700 === 0) yield { type: 'alarm', at };
  for (const { stage, status, targets, at: place, behind } of tick % 60 ? [] : mission.progress()) {
    const [{ id, prompt } = {}] = targets;
    const used = stage.requires?.[0];
    for (const target of stage.type === 'escort' ? targets : []) yield { type: 'moved', id: target.id, at };
    // The script never goes down to the bunker, and works its terminal from afar.
    if (status !== 'active' || (!behind && Math.hypot(place[0] - at[0], place[1] - at[1]) > 50)) continue;
    yield { type: 'call-in', at: place, with: used };
    if (prompt) yield { type: 'interact', id, input: prompt.code?.[prompt.amount] ?? prompt.bearing };
    else if (id && ['destroy', 'kill'].includes(stage.type)) yield { type: 'destroyed', id, with: used };
    else if (id) yield { type: 'pickup', id, player: 0 };
  }
}

for (let tick = 0; tick < TICKS; tick++) {
  if (breaks.includes(String(tick))) {
    const saved = JSON.parse(JSON.stringify([mission.save(), director.save()]));
    const again = fromLevelCode(bundle, code);
    [mission, director] = [
      createMission(bundle, again, { state: saved[0] }),
      createDirector(bundle, again, { state: saved[1] }),
    ];
  }
  const players = squadAt(tick);
  hear(mission.tick(0.25, players));
  log.push(...director.tick(0.25, players));
  for (const event of [...eventsAt(tick, players)]) {
    hear(mission.send(event));
    log.push(...director.send(event));
  }
  if (tick % 240 === 0)
    log.push({ type: 'sky', pressure: director.pressure, ...skyAt(bundle, level, tick / 4, players[0]) });
}
console.log(JSON.stringify([...log, mission.save(), director.save()]));
