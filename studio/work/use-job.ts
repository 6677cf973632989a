import type { Bundle, Diagnostic } from 'levelwright';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { source } from '../state/project.ts';
import { type InputOf, Lane, type ResultOf } from './lane.ts';
import type { Card, Tasks } from './tasks.ts';

/** Work that may go on side by side. A lane's worker starts when it is first needed. */
export const LANES = {
  make: new Lane(),
  paint: new Lane(),
  floor: new Lane(),
  survey: new Lane(),
  doors: new Lane(),
  view: new Lane(),
  play: new Lane(),
  errand: new Lane(),
  schema: new Lane(),
  sweep: new Lane(),
};

/** The answer for this very `input`, once it is there. Without an input, nothing is asked. */
export function useJob<Name extends keyof Tasks>(
  lane: Lane,
  name: Name,
  bundle: Bundle,
  input: InputOf<Name> | undefined,
) {
  const [answer, setAnswer] = useState<{ input?: unknown; result?: ResultOf<Name>; faults?: Diagnostic[] }>({});
  useEffect(() => {
    if (input === undefined) return;
    const onResult = (result: ResultOf<Name>) => setAnswer({ input, result });
    return lane.run({
      name,
      input,
      bundle,
      source: source.peek(),
      onResult,
      onFaults: (faults) => setAnswer({ input, faults }),
    });
  }, [input, bundle]);
  const isDone = input !== undefined && answer.input === input;
  return { ...(isDone && answer), isDone };
}

/** The pixels across a card, where so many fill the window. */
export const cardSide = (columns: number) => Math.ceil((innerWidth * 0.8 * devicePixelRatio) / columns);

/** Small levels, filled in as they are made and painted. */
export function useCards(bundle: Bundle | undefined, input: InputOf<'cards'>) {
  const state = useMemo(() => ({ cards: [] as (Card | undefined)[], isDone: false }), [bundle, input]);
  const [, redraw] = useState({});
  useEffect(() => {
    if (!bundle) return;
    const finish = () => {
      state.isDone = true;
      redraw({});
    };
    const onNews = ([index, { glb, ...card }]: [number, Card]) => {
      state.cards[index] = { ...state.cards[index], ...card };
      redraw({});
      if (!glb) return;
      // Without WebGL, the diagram stays.
      import('../space/portrait.ts')
        .then(({ portraitOf }) => portraitOf(state.cards[index]!.level!, glb))
        .then((art) => onNews([index, { art }]), console.warn);
    };
    return LANES.view.run({
      name: 'cards',
      input,
      bundle,
      source: source.peek(),
      onNews,
      onResult: finish,
      onFaults: finish,
    });
  }, [state]);
  return state;
}
