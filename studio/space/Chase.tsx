// Playing in 3D, with a camera that follows.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { CapsuleGeometry, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial, Vector3 } from 'three';
import { heightAt } from 'levelwright';
import { boundsIn, INKS } from '../map/scene.ts';
import { Working } from '../panels/controls.tsx';
import type { Game } from '../play/game.ts';
import { gistOf, hintsFor, Hud } from '../play/Hud.tsx';
import type { Pressed } from '../play/session.ts';
import { intentOf, liveMarks, useFrames, useGame } from '../play/use-game.ts';
import { clamp } from '../small.ts';
import { theme } from '../state/ui.ts';
import { type Copy, type Model, toWorld } from './model.ts';
import type { SpaceProps } from './Orbit.tsx';

/** In metres: how far one sees over land, and how far its scatter is drawn. */
const [SIGHT, SCATTER_SIGHT] = [520, 200];
const HAZE = '#b9cbdc';

/** The way that the camera looks, in radians: round from up the page, and down from level. Then its distance in metres. */
function firstView({ scene: { level }, body }: Game) {
  if (level.view === 'side') return { heading: 0, pitch: 0.1, away: 15 * body.height * level.unit };
  const aim =
    (level.terrain
      ? (level.objectives?.[0]?.at ?? level.goal)
      : level.links.find(({ from }) => from === level.path[0])?.at) ?? body.at.with(1, body.at[1] - 1);
  const heading = Math.atan2(aim[0] - body.at[0], body.at[1] - aim[1]);
  return level.terrain ? { heading, pitch: 0.42, away: 17 } : { heading, pitch: 1.05, away: 12 };
}

/** Whether a piece is on a storey above the player's head, where it would hide them from the camera. */
function isOverhead(game: Game, index: number | undefined): boolean {
  const { scene, body } = game;
  if (index === undefined || scene.level.terrain || scene.level.view === 'side') return false;
  const { role, parent } = scene.level.pieces[index];
  return role === 'part' ? isOverhead(game, parent) : boundsIn(scene)[index].min[2] > body.at[2] + body.height;
}

function isShownIn(game: Game): (copy: Copy) => boolean {
  const { level } = game.scene;
  const homes = new Map(level.actors.map((actor) => [actor.id, actor.in]));
  const [here, there] = [toWorld(level, game.body.at), new Vector3()];
  return ({ piece, actor, isScatter, matrix }) => {
    if (isOverhead(game, actor === undefined ? piece : homes.get(actor))) return false;
    if (actor !== undefined) return game.floor.shows(actor);
    if (isScatter) return there.setFromMatrixPosition(matrix).distanceTo(here) < SCATTER_SIGHT;
    return piece === undefined || level.terrain !== undefined || game.floor.culling.isAwake(piece);
  };
}

/** The player, with a ghost that shows through whatever stands before it. */
function makeAvatar(): Mesh {
  const shape = new CapsuleGeometry(0.5, 1);
  const ghost = new Mesh(
    shape,
    new MeshBasicMaterial({ color: '#6fa8ff', transparent: true, opacity: 0.45, depthTest: false }),
  );
  return new Mesh(shape, new MeshStandardMaterial({ color: '#3f86ff', emissive: '#143a80' })).add(ghost);
}

/** Gives each who came during the game the mesh of its kind, where the level has one. */
function muster(crowd: Group, { scene: { level }, floor: { arrivals } }: Game, model: Model): void {
  const present = new Map(crowd.children.map((figure) => [figure.name, figure]));
  crowd.clear();
  for (const { id, actor, at } of arrivals) {
    const figure = present.get(id) ?? model.figures.get(actor)?.clone();
    if (!figure) continue;
    figure.name = id;
    figure.position.copy(toWorld(level, at));
    crowd.add(figure);
  }
}

export function Chase({ scene, stage, model, surface }: SpaceProps) {
  const { level } = scene;
  const { game, faults } = useGame(scene, () => model.surfaces());
  const eye = useMemo(() => game && { ...firstView(game), seen: '', culled: '' }, [game]);
  const [avatar, crowd] = useMemo(() => [makeAvatar(), new Group()] as const, [game]);
  const [gist, setGist] = useState('');

  useLayoutEffect(() => {
    if (!eye) return;
    const listening = new AbortController();
    const turn = ({ buttons, movementX, movementY }: PointerEvent) => {
      if (!buttons || level.view === 'side') return;
      eye.heading += movementX / 200;
      eye.pitch = clamp(eye.pitch + movementY / 200, 0.05, 1.5);
    };
    surface.addEventListener('pointermove', turn, listening);
    surface.addEventListener(
      'wheel',
      ({ deltaY }) => (eye.away = clamp(eye.away * Math.exp(deltaY / 800), 2, 200)),
      listening,
    );
    stage.world.add(avatar, crowd);
    stage.camera.fov = 55;
    return () => {
      listening.abort();
      stage.world.remove(avatar, crowd);
    };
  }, [eye]);

  function steer(seconds: number, pressed: Pressed) {
    if (level.view === 'top') eye!.heading += (pressed('KeyE') - pressed('KeyQ')) * Math.min(seconds, 0.1) * 2.2;
    return intentOf(pressed, level.view === 'side', eye!.heading);
  }

  useFrames(game, steer, () => {
    if (!game || !eye) return;
    const { body } = game;
    setGist(gistOf(game));
    const seen = [
      body.at,
      game.floor.changes,
      game.floor.arrivals.map(({ at }) => at),
      eye.heading,
      eye.pitch,
      eye.away,
      surface.clientWidth,
      surface.clientHeight,
      theme.value,
    ].join();
    if (seen === eye.seen) return;
    const culled = [
      game.floor.changes,
      level.terrain
        ? body.at.map((value) => Math.floor((value * level.unit) / 25))
        : Math.round(4 * body.at[2] * level.unit),
    ].join();
    if (culled !== eye.culled) model.show(isShownIn(game));
    Object.assign(eye, { seen, culled });
    muster(crowd, game, model);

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
      liveMarks(game, ({ actor }) => model.figures.has(actor)),
      eye.away,
    );
  });

  if (!game) return <Working text="Getting ready" faults={faults} />;
  const more = level.view === 'top' && { ...(!level.terrain && { Space: 'jump, climb' }), 'Q E': 'turn' };
  return <Hud game={game} hints={{ ...hintsFor(game), ...more }} gist={gist} />;
}
