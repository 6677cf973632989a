import type { Vec } from '../../core/geometry.ts';
import type { ObjectiveStage, ObjectiveSlot } from '../../features/missions/rules.ts';
import type { StagePlay } from './stages.ts';
import type { ObjectiveState, Status, TargetState } from './state.ts';
import type { Prompt } from './terminal.ts';

/** What a game shows of an objective. */
export interface ObjectiveProgress {
  id: string;
  title: string;
  slot: ObjectiveSlot;
  status: Status;
  /** The present stage, or the last, and its index. */
  stage: ObjectiveStage;
  index: number;
  progress: number;
  /** It lacks equipment, or is an extraction that waits for the rest. */
  blocked: boolean;
  /** Where to go next, and how near. */
  at: Vec;
  radius: number;
  /** If that is in another level, the ids of the portals that lead to it. */
  behind?: string[];
  /** Those that the stage still has to deal with. */
  targets: (TargetState & { prompt?: Prompt })[];
  to?: Vec;
}

function promptOf({ stage, memory, terminalOf }: StagePlay, id: string): Prompt | undefined {
  if (stage.type !== 'interact') return undefined;
  const { step = 0, amount = 0 } = memory.terminals.find((place) => place.id === id) ?? {};
  const asked = terminalOf(id).at(step);
  return asked && { ...asked, ...(asked.asks === 'code' && { code: [...asked.code] }), amount };
}

export const whereOf = ({ behind }: StagePlay) => behind.length > 0 && { behind: [...behind] };

/** It shares nothing with the mission's state, so a game may keep or change it. */
export function progressOf(
  play: StagePlay,
  { status, stage: index, told }: ObjectiveState,
  isBlocked: boolean,
): ObjectiveProgress {
  const { objective, stage, places, destinations, memory, radius } = play;
  const { id, title = id, slot } = objective;
  const targets = play.targets
    .filter((target) => !target.destroyed && !memory.done.includes(target.id))
    .map((target) => ({ ...target, at: [...target.at] as Vec, prompt: promptOf(play, target.id) }));
  const to: Vec | undefined = destinations[0] && [...destinations[0]];
  const isUnderWay = targets.some(({ carrier, moved }) => (stage.type === 'escort' ? moved : carrier !== undefined));
  const at: Vec = (isUnderWay && to) || [...(targets[0]?.at ?? places[0])];
  const blocked = status === 'active' && isBlocked;
  return {
    id,
    title,
    slot,
    status,
    stage,
    index,
    progress: told / 100,
    blocked,
    at,
    radius,
    targets,
    to,
    ...whereOf(play),
  };
}
