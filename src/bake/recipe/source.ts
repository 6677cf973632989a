import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
  type YAMLMap,
  type Node as YamlNode,
} from 'yaml';
import { type Diagnostic, invalid, refuseOn } from '../../core/diagnostics.ts';
import { grouped } from '../../core/words.ts';
import { checkFileSize, refuse, refuseNesting } from '../../formats/refuse.ts';
import { holdsMore, textOf } from '../../formats/text.ts';
import { LIMITS } from '../../model/limits.ts';
import { lostRows } from './lost-rows.ts';
import { CLOSERS, unclosedIn } from './unclosed.ts';

export interface SourceLine {
  file: string;
  line: number;
}
export type Mapping = SourceLine & { kind: 'mapping'; entries: Map<string, Written>; keys: Map<string, SourceLine> };

/** A YAML or JSON value that knows where each of its parts was written. */
export type Written =
  | Mapping
  | (SourceLine & { kind: 'list'; items: Written[] })
  | (SourceLine & { kind: 'value'; value: string | number | boolean | null; spelling?: string });

export const sourceLineOf = ({ file, line }: SourceLine): SourceLine => ({ file, line });

const SYNTAX_HELP: Record<string, string> = {
  BAD_INDENT:
    'line this up with the keys or entries beside it; in a `map`, write `_` for spaces that start the first row',
  MISSING_CHAR: 'look for a quote or bracket that is not closed, or a missing `:` or `,`',
  MULTIPLE_DOCS: 'keep one document in a file, and remove the `---`',
};

function syntaxHelp(code: string, line: string): string {
  if (line.includes('\u00a0')) return 'this line has a no-break space, as text from a web page may: type a plain one';
  if (/^ *\t/.test(line)) return 'indent with spaces, not tabs';
  return SYNTAX_HELP[code] ?? 'check the YAML here; quote text that holds `:`, `#` or brackets';
}

/** Values that aliases may add to a file, so that a few lines cannot unfold into billions. */
const MOST_ALIASED = 250_000;

/** The parser takes about a kilobyte for each, so they are counted before it runs, by the marks between them. */
const MOST_VALUES = 500_000;

/** Throws on a file that cannot be read as YAML; reports the mistakes that leave the rest readable. */
export function parseSource(bytes: Uint8Array, file: string, report: (diagnostic: Diagnostic) => void): Written {
  const tooLarge = (what: string, line?: number) =>
    refuse('too-large', `\`${file}\` ${what}`, { file, line }, 'split it up, or write less of it');
  checkFileSize(file, bytes.length, { file }, LIMITS.recipeBytes);

  const text = textOf(bytes, file).replace(/\r\n?/g, '\n');
  if (holdsMore(text, /[,[{]|[-:?]\s/g, MOST_VALUES))
    tooLarge(`has more keys and values than the limit of ${grouped(MOST_VALUES)}`);
  const lines = text.split('\n');
  if (text.startsWith('```'))
    refuse('syntax', 'the file starts with a Markdown fence', { file }, 'remove the lines of ```');
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line || 1;
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, prettyErrors: false });
  const firstOnEachLine = [
    ...new Map(document.errors.toReversed().map((error) => [lineAt(error.pos[0]), error])),
  ].reverse();
  const errors = firstOnEachLine
    .slice(0, 20)
    .map(([line, { code, message }]) =>
      code === 'RESOURCE_EXHAUSTION'
        ? refuseNesting({ file, line })
        : invalid('syntax', message, { file, line, help: syntaxHelp(code, lines[line - 1] ?? '') }),
    );
  const opening = errors.length ? unclosedIn(text) : undefined;
  // A mistake on an earlier line may be what unsettled the brackets. But a key of many lines is the effect of one.
  const isEarlier = ({ code, pos }: YAMLError) =>
    code !== 'MULTILINE_IMPLICIT_KEY' && lineAt(pos[0]) < lineAt(opening!.offset);
  if (opening && !document.errors.some(isEarlier)) {
    const { mark, offset } = opening;
    const { line, col } = lineCounter.linePos(offset);
    const help = `add the \`${CLOSERS[mark]}\` that closes it${mark === "'" ? "; within it, write an apostrophe as `''`" : ''}`;
    refuse('syntax', `the \`${mark}\` in column ${col} is never closed`, { file, line }, help);
  }
  refuseOn(errors);

  const targets = new Map<YamlNode, YamlNode | undefined>();
  const anchors = new Map<string, YamlNode>();
  visit(document, {
    Node(_, node, path) {
      if (path.length > LIMITS.nesting * 2) refuseNesting({ file, line: lineAt(node.range?.[0]) });
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  if (targets.size > LIMITS.aliases) tooLarge(`has more than the limit of ${grouped(LIMITS.aliases)} aliases`);

  let aliased = 0;

  function readMapping(node: YAMLMap, spot: SourceLine, depth: number, inAlias: boolean): Mapping {
    const mapping: Mapping = { ...spot, kind: 'mapping', entries: new Map(), keys: new Map() };
    const merged: Written[] = [];
    for (const { key, value } of node.items) {
      const at = { file, line: lineAt((key as YamlNode | null)?.range?.[0]) };
      const name = isScalar(key) ? String(key.source ?? key.value) : undefined;
      const written = read(value, at.line, depth + 1, inAlias);
      if (name === undefined) report(invalid('syntax', 'a key must be a name', { ...at, help: 'write `name: value`' }));
      else if (name === '<<') merged.push(...(written.kind === 'list' ? written.items : [written]));
      else if (mapping.entries.has(name)) {
        const help = `keep this one or the one on line ${mapping.keys.get(name)!.line}`;
        report(invalid('repeated-key', `\`${name}\` is given twice`, { ...at, help }));
      } else {
        mapping.entries.set(name, written);
        mapping.keys.set(name, at);
        if (name === 'map') lostRows(node, value, lines, at, lineCounter).forEach(report);
      }
    }
    for (const source of merged) {
      if (source.kind !== 'mapping')
        report(invalid('syntax', '`<<` takes a mapping', { ...sourceLineOf(source), help: 'write `<<: *name`' }));
      else
        for (const [name, value] of source.entries) {
          if (mapping.entries.has(name)) continue;
          mapping.entries.set(name, value);
          mapping.keys.set(name, source.keys.get(name)!);
        }
    }
    return mapping;
  }

  function read(node: unknown, near: number, depth: number, inAlias: boolean): Written {
    const range = (node as YamlNode | null)?.range;
    const spot = { file, line: range ? lineAt(range[0]) : near };
    if (depth > LIMITS.nesting)
      tooLarge(`nests deeper than the limit of ${LIMITS.nesting}, or has an alias within itself`, spot.line);
    if (inAlias && ++aliased > MOST_ALIASED)
      tooLarge(`has aliases that unfold into more than ${grouped(MOST_ALIASED)} values`, spot.line);
    if (isAlias(node)) {
      if (targets.get(node)) return read(targets.get(node), near, depth + 1, true);
      const help = 'define the anchor first, or put quotes around text that starts with `*`';
      refuse('syntax', `the alias \`*${node.source}\` has no anchor`, spot, help);
    }
    if (isMap(node)) return readMapping(node, spot, depth, inAlias);
    if (isSeq(node))
      return { ...spot, kind: 'list', items: node.items.map((item) => read(item, spot.line, depth + 1, inAlias)) };
    const value = isScalar(node) ? node.value : null;
    if (value === null || value === undefined) return { file, line: near, kind: 'value', value: null };
    if (typeof value !== 'number' && typeof value !== 'boolean')
      return { ...spot, kind: 'value', value: String(value) };
    const spelling = (node as Scalar).source;
    return { ...spot, kind: 'value', value: typeof value === 'number' ? value + 0 : value, spelling };
  }

  return read(document.contents, 1, 0, false);
}
