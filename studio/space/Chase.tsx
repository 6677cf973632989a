// Playing in 3D, with a camera that follows.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { CapsuleGeometry, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { heightAt } from 'levelwright';
import { INKS } from '../map/scene.ts';
import { Working } from '../panels/controls.tsx';
import type { Game } from '../play/game.ts';
import { gistOf, hintsFor, Hud } from '../play/Hud.tsx';
import { intentOf, liveMarks, useFrames, useGame } from '../play/use-game.ts';
import { theme } from '../state/ui.ts';
import { Explorer } from './explorer.ts';
import { type Copy, toWorld } from './model.ts';
import type { SpaceProps } from './Orbit.tsx';

/** In metres: how far one sees over land, and how far its scatter is drawn. */
const [SIGHT, SCATTER_SIGHT] = [520, 200];
const HAZE = '#b9cbdc';

/** The way that the camera looks, in radians: round from up the page, and down from level. Then its distance in metres. */
function firstView({ scene: { level }, body }: Game) {
  if (level.view === 'side') return { heading: 0, pitch: 0.1, away: 15 * body.height * level.unit };
  const aim =
    (level.terrain ? level.goal : level.links.find(({ from }) => from === level.path[0])?.at) ??
    body.at.with(1, body.at[1] - 1);
  const heading = Math.atan2(aim[0] - body.at[0], body.at[1] - aim[1]);
  return level.terrain ? { heading, pitch: 0.28, away: 13 } : { heading, pitch: 0.95, away: 12 };
}

function isShownIn({ scene: { level }, culling, body, keys }: Game): (copy: Copy) => boolean {
  const [here, there] = [toWorld(level, body.at), new Vector3()];
  const taken = new Set(
    level.actors.filter((actor) => actor.opens !== undefined && !keys.includes(actor)).map(({ id }) => id),
  );
  if (level.terrain)
    return ({ isScatter, matrix }) =>
      !isScatter || there.setFromMatrixPosition(matrix).distanceTo(here) < SCATTER_SIGHT;
  return ({ piece, actor }) =>
    actor !== undefined
      ? !taken.has(actor) && culling.isActorAwake(actor)
      : piece === undefined || culling.isAwake(piece);
}

export function Chase({ scene, stage, model, surface }: SpaceProps) {
  const { level } = scene;
  const modular = useMemo(() => () => new Explorer(scene, model.solids()), [model]);
  const { game, faults, restart } = useGame(scene, modular);
  const eye = useMemo(() => game && { ...firstView(game), seen: '', culled: '' }, [game]);
  const avatar = useMemo(
    () => new Mesh(new CapsuleGeometry(0.5, 1), new MeshStandardMaterial({ color: '#3f86ff', emissive: '#143a80' })),
    [],
  );
  const [gist, setGist] = useState('');

  useLayoutEffect(() => {
    if (!eye) return;
    const listening = new AbortController();
    const turn = ({ buttons, movementX, movementY }: PointerEvent) => {
      if (!buttons || level.view === 'side') return;
      eye.heading += movementX / 200;
      eye.pitch = Math.max(0.05, Math.min(1.5, eye.pitch + movementY / 200));
    };
    surface.addEventListener('pointermove', turn, listening);
    surface.addEventListener(
      'wheel',
      ({ deltaY }) => (eye.away = Math.max(2, Math.min(200, eye.away * Math.exp(deltaY / 800)))),
      listening,
    );
    stage.world.add(avatar);
    stage.camera.fov = 55;
    return () => {
      listening.abort();
      avatar.removeFromParent();
    };
  }, [eye]);

  useFrames(game, (seconds, pressed) => {
    if (!game || !eye) return;
    const { body } = game;
    if (level.view === 'top') eye.heading += (pressed('KeyE') - pressed('KeyQ')) * Math.min(seconds, 0.1) * 2.2;
    game.advance(seconds, intentOf(pressed, level.view === 'side', eye.heading));
    setGist(gistOf(game));
    const seen = [
      body.at,
      game.changes,
      eye.heading,
      eye.pitch,
      eye.away,
      surface.clientWidth,
      surface.clientHeight,
      theme.value,
    ].join();
    if (seen === eye.seen) return;
    const culled = [
      game.changes,
      level.terrain && body.at.map((value) => Math.floor((value * level.unit) / 25)),
    ].join();
    if (culled !== eye.culled) model.show(isShownIn(game));
    Object.assign(eye, { seen, culled });

    const [radius, height] = [body.radius * level.unit, body.height * level.unit];
    avatar.scale.set(2 * radius, height / 2, 2 * radius);
    avatar.position.copy(toWorld(level, body.at)).y += height / 2;
    const { position } = stage.camera;
    position.setFromSphericalCoords(eye.away, Math.PI / 2 - eye.pitch, -eye.heading).add(avatar.position);
    if (level.terrain)
      position.y = Math.max(
        position.y,
        heightAt(level, position.x / level.unit, position.z / level.unit) * level.unit + 1.5,
      );
    stage.camera.lookAt(avatar.position.clone().setY(avatar.position.y + height));
    stage.light(
      level,
      level.terrain ? (level.biome?.sky?.color ?? HAZE) : INKS[theme.value].page,
      body.at,
      level.terrain && SIGHT,
    );
    stage.draw(
      model,
      level,
      liveMarks(game, ({ id }) => model.actors.has(id)),
      eye.away,
    );
  });

  if (!game) return <Working text="Getting ready" faults={faults} />;
  return (
    <Hud
      game={game}
      hints={{ ...hintsFor(game), ...(level.view === 'top' && { 'Q E': 'turn' }) }}
      restart={restart}
      gist={gist}
    />
  );
}
