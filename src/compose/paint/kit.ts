// All that the drawn pieces of a recipe teach about painting.
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import type { Painting } from '../tiles/painting.ts';
import { Examples } from './examples.ts';
import { facesIn } from './faces.ts';
import { Floors } from './floors.ts';
import { ornamentsOf } from './ornaments.ts';
import { artIdsOf } from '../../model/door-types.ts';
import { FLOOR, isKin, TOP } from './patterns.ts';
import { isRunAgain } from './rules/page.ts';
import { decorIn, EMPTY, type Stack, stackAt, type Study, studyOf } from './study.ts';
import { wangOf } from './terrain-tiles.ts';
import { commonest, count, type Votes } from './tally.ts';

/** Parts and the art of doors show too little of what is around them to learn from. */
function fragmentsOf(plan: Plan): Set<unknown> {
  const ids = artIdsOf(plan);
  const parts = plan.pieces.flatMap(({ parts: rules = [] }) => rules.flatMap((rule) => piecesFor(plan, rule)));
  const pieces = [
    ...plan.pieces.filter(({ id }) => ids.includes(id)),
    ...parts.filter(({ shape }) => !shape.doors.length),
  ];
  return new Set(pieces.map(({ shape }) => shape));
}

/** Two pieces look alike if half the wall of one is of tiles that the other has. */
function isAlike(masonry: Votes<number>, other: Votes<number>): boolean {
  const isMostlyOf = (one: Votes<number>, two: Votes<number>) =>
    sum([...one].map(([gid, times]) => (two.has(gid) ? times : -times))) >= 0;
  return !masonry.size === !other.size && (isMostlyOf(masonry, other) || isMostlyOf(other, masonry));
}

interface Look {
  masonry: Votes<number>;
  studies: Study[];
}

/** Sorts pieces by their walls. A piece of solid rock may have little in common with any one room, and all with several. */
function looksOf(studies: Study[]): Look[] {
  let looks: Look[] = studies.map((study) => ({ masonry: new Map(study.masonry), studies: [study] }));
  for (let before = Infinity; looks.length < before;) {
    const merged: Look[] = [];
    for (const look of looks) {
      const same = merged.find(({ masonry }) => isAlike(look.masonry, masonry));
      if (!same) merged.push(look);
      for (const [gid, times] of same ? look.masonry : []) count(same!.masonry, gid, times);
      for (const study of same ? look.studies : []) same!.studies.push(study);
    }
    [before, looks] = [looks.length, merged];
  }
  return looks;
}

/** The states that some piece has a visible tile for. Floor that is left clear between painted walls counts. */
function shownIn(studies: Study[]): Set<number> {
  const shown = new Set<number>();
  for (const { painting, stacks, states } of studies) {
    for (const { key, layer } of painting.layers)
      if (!layer.hidden) for (const cell of stacks.get(key)!.keys()) shown.add(states[cell]);
  }
  return shown.has(TOP) ? shown.add(FLOOR) : shown;
}

export class ArtKit {
  readonly studies: Study[];
  /** For cells that touch no drawn piece: the one with most floor. */
  readonly sample: Study;
  /** How many rows of a wall are its face. */
  readonly faces: number;
  /** The keys of the layers that are placed freely. */
  readonly decor: Set<string>;
  readonly shown: Set<number>;
  /** Whether a tile looks right when it is given a quarter turn. */
  readonly mayTurn: boolean;
  readonly all: Examples;
  private readonly looks = new Map<Study, Examples>();
  private readonly floors = new Map<string, Floors>();

  constructor(plan: Plan, paintings: Painting[]) {
    const fragments = fragmentsOf(plan);
    this.studies = paintings.filter(({ shape }) => shape.cells && !fragments.has(shape)).map(studyOf);
    this.sample = commonest(
      new Map(this.studies.map((study) => [study, 1 + study.states.filter((state) => state === FLOOR).length])),
    )!;
    const isFlat = plan.view === 'top' && !paintings[0]?.art.isometric;
    this.decor = decorIn(this.studies);
    this.faces = isFlat ? facesIn(this.studies, this.decor) : 0;
    this.shown = shownIn(this.studies);
    this.mayTurn =
      isFlat && !this.faces && plan.pieces.some(({ turn, shape }) => turn && shape.art && !fragments.has(shape));
    this.all = new Examples(this.studies, this.faces);
    for (const { studies } of looksOf(this.studies)) {
      const examples = new Examples(studies, this.faces);
      for (const study of studies) this.looks.set(study, examples);
    }
  }

  /** The examples of one piece. */
  ownOf = memo((study: Study) => new Examples([study], this.faces));

  /** The examples of all pieces whose walls look like this one's. */
  lookOf = (study: Study) => this.looks.get(study) ?? this.ownOf(study);

  ornamentsOf = memo((look: Examples) => ornamentsOf(look, [...this.decor]));

  /**
   * Whether there is a tile for the depths of a wall. Rules and terrain sets have one. Of the others, a tile that always
   * has the wall's end on one side of it draws a rim there.
   */
  showsRock(): boolean {
    const always = new Map<Stack, number>();
    for (const { states, examples } of this.all.patterns()) {
      if (states[0] !== TOP) continue;
      const ends = states.slice(1, 9).reduce((bits, state) => 2 * bits + Number(!isKin(TOP, state)), 0);
      for (const { study, cell } of examples) {
        for (const layer of study.painting.layers.filter(({ layer, key }) => !layer.hidden && !this.decor.has(key))) {
          const stack = stackAt(study, layer.key, cell);
          if (stack === EMPTY || this.floorsOf(layer.key).of(stack)) continue;
          if (isRunAgain(study.painting, layer) || stack.some(wangOf)) return true;
          always.set(stack, (always.get(stack) ?? ends) & ends);
          if (!always.get(stack)) return true;
        }
      }
    }
    return false;
  }

  floorsOf = (key: string) => entryOf(this.floors, key, () => new Floors(this.studies, key));
}
