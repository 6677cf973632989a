import type { Mission } from 'levelwright';
import { useKeys } from '../state/keys.ts';
import { asked, goToMission } from '../state/request.ts';
import { Facts, IconButton } from './controls.tsx';

export const titleOf = ({ number, id }: Mission) => `${number}. ${id}`;

export function Missions({ missions, mission }: { missions: Mission[]; mission: Mission }) {
  const { number, story, bundle, seed, options, data } = mission;
  const { missionSeed } = asked.value;
  const origin = story ? { story: 'the same for every seed' } : { recipe: bundle.name, seed: missionSeed ?? seed };
  const step = (by: number) => missions[number - 1 + by] && goToMission(number + by);
  useKeys({ '[': () => step(-1), ']': () => step(1) });
  return (
    <section aria-label="Campaign">
      <div class="heading">
        <h3>
          <label for="mission">
            Mission {number} of {missions.length}
          </label>
        </h3>
        {missionSeed !== undefined && (
          <button class="link" onClick={() => goToMission(number)}>
            Back to its own seed
          </button>
        )}
      </div>
      <div class="stepper">
        <IconButton icon="left" label="Previous mission" keys="[" onClick={() => step(-1)} />
        <select id="mission" value={number} onChange={(event) => goToMission(Number(event.currentTarget.value))}>
          {missions.map((each) => (
            <option value={each.number}>{titleOf(each)}</option>
          ))}
        </select>
        <IconButton icon="right" label="Next mission" keys="]" onClick={() => step(1)} />
      </div>
      <Facts facts={{ ...options, ...origin, data }} />
    </section>
  );
}
