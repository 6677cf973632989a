import { warning } from '../core/diagnostics.ts';
import { type Bundle, FORMAT, REVISION } from '../model/bundle.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import type { Level } from '../model/level.ts';
import { findPiece, type Plan } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { agrees, fault, type Faults } from './check.ts';

type Test = (value: unknown) => boolean;

const ROLES: unknown[] = ['path', 'branch', 'loop', 'cap', 'room', 'corridor', 'fill', 'site', 'part'];

const MAP_ROW = /^[ .#=H^+]+$/;

const isText: Test = (value) => typeof value === 'string';
const isNumber: Test = (value) => Number.isFinite(value);
const isCount: Test = (value) => Number.isInteger(value) && (value as number) >= 0;
const isTrue: Test = (value) => value === true;
const isVec: Test = (value) =>
  Array.isArray(value) && value.length === 3 && isNumber(value[0]) && isNumber(value[1]) && isNumber(value[2]);
const isMapping = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isMap: Test = (rows) =>
  Array.isArray(rows) && rows.length > 0 && rows.every((row) => MAP_ROW.test(row) && row.length === rows[0].length);
const holdsText: Test = (value) => isMapping(value) && Object.values(value).every(isText);
const maybe =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const indexInto =
  (list: unknown[]): Test =>
  (value) =>
    Number.isInteger(value) && (value as number) in list;

function* checkKeys(name: string, values: unknown[], tests: Record<string, Test>): Faults {
  const entries = Object.entries(tests);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const wrong = isMapping(value) ? entries.find((entry) => !entry[1](value[entry[0]]))?.[0] : '';
    if (wrong === undefined) continue;
    const where = [name && `${name}[${index}]`, wrong].filter(Boolean).join('.');
    yield fault('not-a-level', where ? `the level's \`${where}\` is missing or wrong` : 'this is no level');
  }
}

/** Whether this is a level at all. Every other check takes its types and indexes on trust. */
export function* checkForm(level: Level): Faults {
  const head = [
    ...checkKeys('', [level], {
      format: (value) => value === FORMAT,
      revision: isNumber,
      ...{ bundle: isText, seed: isText, fingerprint: isText, spare: maybe(isText) },
      ...{ options: holdsText, seeds: maybe(holdsText) },
      ...{ size: isVec, start: maybe(isVec), goal: maybe(isVec) },
      ...Object.fromEntries(['pieces', 'links', 'doors', 'path', 'actors'].map((list) => [list, Array.isArray])),
      gated: maybe((value) => isMapping(value) && Object.values(value).every(Array.isArray)),
      usedUp: maybe((value) => Array.isArray(value) && holdsText(value)),
    }),
  ];
  if (head.length) return yield* head;
  const isPiece = indexInto(level.pieces);
  const opening = { at: isVec, facing: isVec, width: isNumber };
  yield* checkKeys('pieces', level.pieces, {
    ...{
      piece: maybe(isText),
      map: maybe(isMap),
      at: isVec,
      turn: isNumber,
      mirror: (value) => typeof value === 'boolean',
    },
    ...{ role: (value) => ROLES.includes(value), area: maybe(isText), rule: maybe(isText), chain: maybe(isCount) },
    parent: maybe(isPiece),
  });
  yield* checkKeys('links', level.links, {
    ...{ from: isPiece, to: isPiece, ...opening },
    ...{ lock: maybe(isText), oneWay: maybe(isTrue), secret: maybe(isTrue) },
  });
  yield* checkKeys('doors', level.doors, {
    ...{ piece: isPiece, ...opening },
    ...{ type: maybe(isText), depth: maybe(isNumber), link: maybe(indexInto(level.links)) },
  });
  yield* checkKeys('actors', level.actors, {
    ...{ id: isText, actor: isText, at: isVec, turn: isNumber },
    ...{
      in: maybe(isPiece),
      normal: maybe(isVec),
      opens: maybe(isText),
      gives: maybe(isText),
      source: maybe(isText),
      mirror: maybe(isTrue),
    },
  });
  if (![...level.path].every(isPiece)) yield fault('not-a-level', "the level's `path` names a piece that it lacks");
}

export function* checkHeader(bundle: Bundle, plan: Plan, level: Level): Faults {
  // Another revision bakes the same recipe to another hash.
  if (level.bundle !== bundle.hash && level.revision === REVISION)
    yield fault(
      'wrong-bundle',
      `the level was made from the bundle ${level.bundle}, and this recipe bakes to ${bundle.hash}`,
    );
  if (level.revision !== REVISION) {
    const message = `the level was made by revision ${level.revision} of the generator, and this is revision ${REVISION}`;
    yield warning('other-revision', message, { help: 'keep the file: its seed may now give another level' });
  }
  if (level.fingerprint !== fingerprintOf(level))
    yield fault('wrong-fingerprint', 'the level has been changed since it was made: its fingerprint does not match');
  if (level.view !== plan.view || level.unit !== plan.unit || !agrees({ data: level.data }, { data: plan.data }))
    yield fault('wrong-header', "the level's `view`, `unit` or `data` is not that of the recipe");
}

/** Whether the recipe knows every piece, and each part can be traced to a piece that is none. */
export function* checkPiecesKnown(plan: Plan, { pieces }: Level): Faults {
  for (const id of new Set(pieces.flatMap(({ piece, inner }) => (inner ? [] : (piece ?? [])))))
    if (!findPiece(plan, id))
      yield fault('unknown-piece', `the level holds the piece \`${id}\`, and the recipe does not`);
  for (const [index, { piece, map, role, parent }] of pieces.entries()) {
    if (map ? piece !== undefined || (role !== 'part' && !regionOf(plan).makesShapes) : piece === undefined)
      yield fault(
        'unknown-piece',
        `piece ${index} must name a piece, or else have a \`map\` where its layout makes one`,
      );
    if (role === 'part' ? !(parent! < index) : parent !== undefined)
      yield fault('broken-part', `piece ${index} must be a part, listed after its parent, or have no parent`);
  }
}
