// Which floor is shown: the level that was made, or one behind its portals.
import { computed, effect, signal, untracked } from '@preact/signals';
import { type Level, levelsOf, type NestedLevel } from 'levelwright';
import { type Scene, sceneOf } from '../map/scene.ts';
import type { Art } from '../work/tasks.ts';
import { LANES } from '../work/use-job.ts';
import { addressed } from './addressed.ts';
import { scene, soundScene } from './level.ts';
import { source } from './project.ts';
import { selection, tellOfArt } from './ui.ts';

const wanted = addressed('floor');
const whole = computed(() => soundScene.value?.level);

/** The first floor, and then each one behind a portal, followed by those behind that. A best try has none. */
export const floors = computed(() => {
  if (!whole.value) return [];
  const { bundle } = scene.peek()!;
  const { artFolder } = bundle;
  // A bundle's file has the art of all floors in one folder.
  return levelsOf(bundle, whole.value).map((floor) =>
    artFolder === undefined || !floor.from ? floor : { ...floor, bundle: { ...floor.bundle, artFolder } },
  );
});

/** The first, where this level has no floor on the way that was asked for. */
export const shownFloor = computed(
  (): NestedLevel | undefined => floors.value.find(({ way }) => way.join('/') === wanted.value) ?? floors.value[0],
);

/** By the ids of the portals that lead there. A game goes on. */
export const showFloor = (way: string[]) => void (wanted.value = way.join('/'));

const painted = signal<{ level: Level; art?: Art; isDone: boolean } | undefined>(undefined);
const behind = computed(() => (shownFloor.value?.from ? shownFloor.value : undefined));
const bare = computed(() => behind.value && sceneOf(behind.value.bundle, behind.value.level));
const art = computed(() => (painted.value?.level === bare.value?.level ? painted.value?.art : undefined));

/** What the map and the 3D view show. `scene` stays the first floor, which holds the whole. */
export const floorScene = computed((): Scene | undefined =>
  bare.value ? { ...bare.value, art: art.value } : scene.value,
);

export const isPaintingFloor = computed(() => behind.value !== undefined && !painted.value?.isDone);

export function keepFloorPainted(): void {
  effect(() => {
    const floor = behind.value;
    selection.value = painted.value = undefined;
    if (!floor) return;
    const { bundle, level } = floor;
    const show = (isDone: boolean, picture?: Art) => (painted.value = { level, art: picture, isDone });
    return untracked(() =>
      LANES.floor.run({
        name: 'paintInTwo',
        input: { level },
        bundle,
        source: source.value,
        onNews: (rough) => show(false, rough),
        onResult: (picture) => show(true, picture),
        onFaults([{ message }]) {
          tellOfArt(message);
          show(true);
        },
      }),
    );
  });
}
