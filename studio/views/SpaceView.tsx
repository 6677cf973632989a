// The level in 3D, from the very glb that it exports. It is loaded, with three.js, when it is first opened.
import type { Diagnostic } from 'levelwright';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Scene } from '../map/scene.ts';
import { Working } from '../panels/controls.tsx';
import { Chase } from '../space/Chase.tsx';
import { Model } from '../space/model.ts';
import { Orbit } from '../space/Orbit.tsx';
import { Stage } from '../space/stage.ts';
import { LANES, useJob } from '../work/use-job.ts';

const faultOf = (what: string, error: unknown): Diagnostic[] => [
  { kind: 'invalid', code: 'no-3d', message: `${what}: ${(error as Error).message}` },
];

export default function SpaceView({ scene, isLive }: { scene: Scene; isLive: boolean }) {
  const surface = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [shown, setShown] = useState<{ scene: Scene; model: Model; input: unknown }>();
  const [trouble, setTrouble] = useState<Diagnostic[]>();
  const { level } = scene;
  // In a game, a locked door must be able to open, so a mark stands for it.
  const unlocks = isLive && level.links.some(({ lock }) => lock !== undefined);
  const input = useMemo(
    () => ({ level: unlocks ? { ...level, links: level.links.map(({ lock: _, ...link }) => link) } : level }),
    [level, unlocks],
  );
  const { result, faults = trouble } = useJob(LANES.view, 'meshes', scene.bundle, input);

  useLayoutEffect(() => {
    try {
      const [canvas, overlay] = surface.current!.querySelectorAll('canvas');
      const made = new Stage(canvas, overlay);
      setStage(made);
      return () => made.dispose();
    } catch (error) {
      setTrouble(faultOf('3D needs WebGL', error));
    }
  }, []);

  useEffect(() => {
    if (!result) return;
    let isWanted = true;
    Model.of(result).then(
      (model) => isWanted && setShown({ scene, model, input }),
      (error) => setTrouble(faultOf('The meshes cannot be read', error)),
    );
    return () => void (isWanted = false);
  }, [result]);

  useLayoutEffect(() => {
    if (!stage || !shown) return;
    stage.world.add(shown.model.root);
    return () => {
      shown.model.root.removeFromParent();
      shown.model.dispose();
    };
  }, [stage, shown]);

  const isCurrent = shown?.input === input;
  const props = stage && shown && { ...shown, stage, surface: surface.current! };
  return (
    <div class="board">
      <div class="surface" ref={surface} tabIndex={-1}>
        <canvas />
        <canvas role="img" aria-label={`Seed ${level.seed} in 3D`} />
      </div>
      {props && (isLive && isCurrent ? <Chase {...props} /> : <Orbit {...props} isCurrent={isCurrent} />)}
      {(faults || !isCurrent) && <Working text="Building meshes" faults={faults} />}
    </div>
  );
}
