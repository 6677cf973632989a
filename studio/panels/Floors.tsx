import type { NestedLevel } from 'levelwright';
import { contentsOf } from '../map/scene.ts';
import { floors, isPaintingFloor, showFloor, shownFloor } from '../state/floors.ts';
import { useKeys } from '../state/keys.ts';
import { IconButton } from './controls.tsx';

/** Floors of one recipe are told apart by the options in which they differ from the floor before. */
function titleOf({ bundle, level, from, portal }: NestedLevel): string {
  const changed = Object.entries(level.options).filter(([name, value]) => from && from.level.options[name] !== value);
  const isSameRecipe = from?.bundle.hash === bundle.hash;
  const name = isSameRecipe && changed.length ? changed.flat().join(' ') : bundle.name;
  return portal ? `${name}, by ${portal.id}` : name;
}

export function Floors() {
  const [all, shown] = [floors.value, shownFloor.value!];
  const step = (steps: number) => () => showFloor(all.at((all.indexOf(shown) + steps) % all.length)!.way);
  useKeys({ PageUp: step(-1), PageDown: step(1) });
  return (
    <section aria-label="Floors" aria-busy={isPaintingFloor.value}>
      <h3>
        Floor {all.indexOf(shown) + 1} of {all.length}
      </h3>
      <div class="stepper">
        <IconButton icon="left" label="Previous floor" keys="Page Up" onClick={step(-1)} />
        <select
          aria-label="Floor"
          value={all.indexOf(shown)}
          onChange={({ currentTarget }) => showFloor(all[currentTarget.selectedIndex].way)}
        >
          {all.map((floor, index) => (
            <option value={index}>{titleOf(floor)}</option>
          ))}
        </select>
        <IconButton icon="right" label="Next floor" keys="Page Down" onClick={step(1)} />
      </div>
      <p class="faint">{contentsOf(shown.level)}</p>
    </section>
  );
}
