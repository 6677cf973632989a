// IntGrids and hidden layers say what a cell is, not how it looks. So a new cell gets what such cells mostly have.
import { NO_POSE } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { LevelCanvas } from './canvas.ts';
import type { Examples } from './examples.ts';
import type { ArtKit } from './kit.ts';
import { AROUND, TOP } from './patterns.ts';
import type { Repaints } from './repaints.ts';
import { EMPTY, isData, pointOfCell, type Stack, stackAt, type Study, studyOf } from './study.ts';
import { commonest, tallyOf } from './tally.ts';

const usualIn = memo((_: Examples) => new Map<string, Stack | undefined>());

function usualFor(examples: Examples, key: string, state: number): Stack | undefined {
  const stacksOf = (study: Study) =>
    study.stacks.has(key)
      ? study.cells.filter((cell) => study.states[cell] === state).map((cell) => stackAt(study, key, cell))
      : [];
  return entryOf(usualIn(examples), `${state} ${key}`, () => commonest(tallyOf(examples.studies.flatMap(stacksOf))));
}

/** A door that is shut in a wall of stone is stone, and one that is cut under water is water. */
function usualBeside(study: Study, key: string, cell: number, state: number): Stack | undefined {
  const [x] = pointOfCell(study, cell);
  const beside = AROUND.flatMap(([dx, dy]) =>
    x + dx >= 0 && x + dx < study.width ? cell + dy * study.width + dx : [],
  );
  return commonest(
    tallyOf(
      beside
        .filter((other) => study.states[other] === state && !study.marked.has(other))
        .map((other) => stackAt(study, key, other)),
    ),
  );
}

const dataLayersOf = memo(({ painting }: Study) => painting.layers.filter(isData).map(({ key }) => key));

export function paintData(canvas: LevelCanvas, kit: ArtKit, repaints: Repaints): void {
  canvas.owners.forEach((owner, cell) => {
    const [stamp, source] = [canvas.stamps[owner], canvas.sources[cell]];
    if (!stamp || !(canvas.isChanged(cell) || stamp.unseen.has(source))) return;
    const [study, state] = [studyOf(stamp.painting), stamp.unseen.has(source) ? TOP : canvas.states[cell]];
    for (const key of dataLayersOf(study)) {
      const stack =
        usualBeside(study, key, source, state) ??
        usualFor(kit.ownOf(study), key, state) ??
        usualFor(kit.all, key, state);
      if (stack) repaints.set(key, cell, stack, stamp.pose);
    }
  });
  for (const [cell, { study }] of canvas.blanks) {
    for (const key of dataLayersOf(study))
      repaints.set(key, cell, usualFor(kit.all, key, canvas.states[cell]) ?? EMPTY, NO_POSE);
  }
}
