import { warning } from '../core/diagnostics.ts';
import { type Bundle, FORMAT, REVISION } from '../model/bundle.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import type { Level } from '../model/level.ts';
import { findPiece, type Plan } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { agrees, fault, type Faults } from './check.ts';

type Test = (value: unknown, level?: Level) => boolean;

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
const holdsText: Test = (value) => isMapping(value) && Object.values(value).every((each) => isText(each));
const maybe =
  (test: Test): Test =>
  (value, level) =>
    value === undefined || test(value, level);
const isIndex = (value: unknown, list: unknown[]) => Number.isInteger(value) && (value as number) in list;
const isPiece: Test = (value, level) => isIndex(value, level!.pieces);

const OPENING = { at: isVec, facing: isVec, width: isNumber };

const HEAD = Object.entries<Test>({
  format: (value) => value === FORMAT,
  revision: isNumber,
  ...{ bundle: isText, seed: isText, fingerprint: isText, spare: maybe(isText) },
  ...{ options: holdsText, seeds: maybe(holdsText) },
  ...{ size: isVec, start: maybe(isVec), goal: maybe(isVec) },
  ...Object.fromEntries(['pieces', 'links', 'doors', 'path', 'actors'].map((list) => [list, Array.isArray])),
  gated: maybe((value) => isMapping(value) && Object.values(value).every(Array.isArray)),
  usedUp: maybe((value) => Array.isArray(value) && holdsText(value)),
});

/** For each list of a level, the tests of an entry's keys. */
const LISTS = {
  pieces: Object.entries<Test>({
    ...{ piece: maybe(isText), map: maybe(isMap), at: isVec, turn: isNumber },
    mirror: (value) => typeof value === 'boolean',
    role: (value) => ROLES.includes(value),
    ...{ area: maybe(isText), rule: maybe(isText), chain: maybe(isCount), parent: maybe(isPiece) },
  }),
  links: Object.entries<Test>({
    ...{ from: isPiece, to: isPiece, ...OPENING },
    ...{ lock: maybe(isText), oneWay: maybe(isTrue), secret: maybe(isTrue) },
  }),
  doors: Object.entries<Test>({
    ...{ piece: isPiece, ...OPENING, type: maybe(isText), depth: maybe(isNumber) },
    link: maybe((value, level) => isIndex(value, level!.links)),
  }),
  actors: Object.entries<Test>({
    ...{ id: isText, actor: isText, at: isVec, turn: isNumber, in: maybe(isPiece), normal: maybe(isVec) },
    ...{ opens: maybe(isText), gives: maybe(isText), source: maybe(isText), mirror: maybe(isTrue) },
  }),
};

/** The first key that fails its test, or '' for what has no keys. */
function wrongKey(value: unknown, tests: [string, Test][], level?: Level): string | undefined {
  if (!isMapping(value)) return '';
  for (const entry of tests) if (!entry[1](value[entry[0]], level)) return entry[0];
}

const wrongAt = (...path: string[]) =>
  fault('not-a-level', `the level's \`${path.filter(Boolean).join('.')}\` is missing or wrong`);

/** Whether this is a level at all. Every other check takes its types and indexes on trust. */
export function* checkForm(level: Level): Faults {
  const head = wrongKey(level, HEAD);
  if (head !== undefined) return yield head ? wrongAt(head) : fault('not-a-level', 'this is no level');
  for (const name of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    const [list, tests] = [level[name], LISTS[name]];
    for (let index = 0; index < list.length; index++) {
      const key = wrongKey(list[index], tests, level);
      if (key !== undefined) yield wrongAt(`${name}[${index}]`, key);
    }
  }
  if (![...level.path].every((index) => isPiece(index, level)))
    yield fault('not-a-level', "the level's `path` names a piece that it lacks");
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
  for (const id of new Set(pieces.map(({ piece, inner }) => (inner ? undefined : piece))))
    if (id !== undefined && !findPiece(plan, id))
      yield fault('unknown-piece', `the level holds the piece \`${id}\`, and the recipe does not`);
  for (let index = 0; index < pieces.length; index++) {
    const { piece, map, role, parent } = pieces[index];
    if (map ? piece !== undefined || (role !== 'part' && !regionOf(plan).makesShapes) : piece === undefined)
      yield fault(
        'unknown-piece',
        `piece ${index} must name a piece, or else have a \`map\` where its layout makes one`,
      );
    if (role === 'part' ? !(parent! < index) : parent !== undefined)
      yield fault('broken-part', `piece ${index} must be a part, listed after its parent, or have no parent`);
  }
}
