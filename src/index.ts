export { type Collision, composeCollision } from './compose/collision.ts';
export { boundsOf, matrixOf, pieceAt } from './compose/queries.ts';
export { type Diagnostic, type DiagnosticKind, formatDiagnostic, LevelError, type Place } from './core/diagnostics.ts';
export { type Bounds, placePoint, type Point, type Pose, type Vec } from './core/geometry.ts';
export type { Progress } from './core/stepper.ts';
export type { AsyncRequest } from './generate/generator.ts';
export { levelCode, readLevelCode } from './generate/code.ts';
export {
  fromLevelCode,
  generate,
  generateAsync,
  generateMission,
  generateSteps,
  GenerationError,
} from './generate/index.ts';
export type { Request, Seed } from './generate/request.ts';
export { assetPath, type Bundle, REVISION } from './model/bundle.ts';
export { type GenerationEvent, type StageName, STAGES } from './model/job.ts';
export { parseLevel, serializeLevel } from './model/level-file.ts';
export type { Actor, Level, LevelDoor, Link, Placement, Role } from './model/level.ts';
export { verify } from './verify/index.ts';
export { coverNear, coverOf, type Cover, type CoverQuery } from './compose/terrain/cover.ts';
export { heightAt, regionAt, slopeAt } from './compose/terrain/queries.ts';
export { composeSkin, type Skin } from './compose/terrain/skin.ts';
export type { Road, Site, Terrain } from './layouts/terrain/rules.ts';
export { missionsOf } from './generate/campaign.ts';
export type { Campaign, Mission } from './model/campaign.ts';
export {
  createNavGrid,
  type DoorState,
  NAV,
  navCellAt,
  navCentreOf,
  type NavGrid,
  parseNav,
  setBlocked,
  setDoor,
} from './compose/nav/grid.ts';
export { composeNav, type NavOptions } from './compose/nav/index.ts';
export {
  type DistanceField,
  distanceField,
  findPath,
  type Path,
  type PathOptions,
  stepToward,
} from './compose/nav/paths.ts';
export { type CollisionShapes, composeShapes } from './compose/shapes/index.ts';
export { castOf, sectionsOf, type Staging, theatreOf } from './generate/theatre.ts';
export { findRoute, type RouteStep } from './compose/route.ts';
export { composeTiles, type GridLayer, type MapLayer, type TileMap } from './compose/tiles/index.ts';
export { type ArtObject, FLIP, GID_BITS, type Tileset } from './model/art.ts';
export { sourceOf, tileOf } from './model/tilesets.ts';
export { type Asset, biomePackages, type Package, packagesOf } from './compose/packages/index.ts';
export type { Inside } from './features/inside/rules.ts';
export type { Light } from './features/decor/rules.ts';
export { type Located, type Origin, placeOf } from './model/origin.ts';
export type { Piece } from './model/piece.ts';
export { homePlanOf, pieceOf, type Plan, planFor, planOf } from './model/plan.ts';
export { type Region, regionOf } from './model/region.ts';
export { playerWith, withAbilities } from './features/abilities/rules.ts';
export type { Player } from './features/player/schema.ts';
export { boxCorners, type Door, doorCells, GLYPHS, type Shape, type Socket } from './model/shape.ts';
export { blockedCells } from './space/blockers.ts';
export { type Spot, spotsFor } from './compose/spots.ts';
export { composeSplat, type GroundLayer, type Splat } from './compose/splat.ts';
export type { RolledBiome } from './features/biomes/rules.ts';
export type { Deposit } from './features/resources/rules.ts';
export type { Objective, ObjectiveStage, Target } from './features/missions/rules.ts';
export type { Garrison, Spawner } from './features/forces/rules.ts';
export { simulate, type Simulation, type SimulationOptions } from './simulate/index.ts';
export { keeping, type Kept, pinsOf, savedSeed } from './generate/pins.ts';
export type { Pin } from './model/pins.ts';
export { requestBehind } from './features/portals/rules/behind.ts';
export type { Entrance, Portal } from './features/portals/rules.ts';
export { bundleBehind, levelsOf, type NestedLevel } from './features/portals/rules/whole.ts';
export { isDecoration, isInPlay } from './model/level.ts';
