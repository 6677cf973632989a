// Adds pins and their seeds to a recipe's text in place, so that its comments and its layout on the page stay as they are.
import { type Pin, savedSeed } from 'levelwright';
import { isMap, isSeq, type ParsedNode, parseDocument, stringify, type YAMLMap, type YAMLSeq } from 'yaml';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

const indentOf = (text: string, { range: [start] }: ParsedNode) =>
  ' '.repeat(start - text.lastIndexOf('\n', start - 1) - 1);
const indented = (lines: string[], indent = '  ') => lines.map((line) => indent + line);

const inBrackets = (value: unknown) =>
  stringify(value, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false })
    .trim()
    .replace(/\[ (.*?) \]/g, '[$1]');

/** `lines` are for a collection written as a block, and `inline` for one in brackets, where JSON will do. */
function extend(text: string, collection: Collection, lines: string[], inline: string): string {
  const [start, end] = collection.range;
  if (collection.flow)
    return `${text.slice(0, start + 1)} ${inline}${collection.items.length ? ',' : ''}${text.slice(start + 1)}`;
  const whole = text.endsWith('\n') ? text : `${text}\n`;
  const after = whole.indexOf('\n', end - 1) + 1;
  return `${whole.slice(0, after)}${indented(lines, indentOf(text, collection)).join('\n')}\n${whole.slice(after)}`;
}

/** Undefined if the text has no plain `layout` to put them in. */
export function withPins(text: string, pins: Pin[]): string | undefined {
  const { contents: recipe, errors } = parseDocument(text);
  if (errors.length || !isMap(recipe)) return undefined;
  const entries = pins.map((pin) => `- ${inBrackets(pin)}`);
  const [block, json] = [['pins:', ...indented(entries)], JSON.stringify(pins)];
  const layout = recipe.get('layout', true) as ParsedNode | undefined;
  if (layout === undefined)
    return extend(text, recipe, ['layout:', ...indented(block)], `"layout": { "pins": ${json} }`);
  if (!isMap(layout) || layout.has('by') || layout.has('pick')) return undefined;
  const written = layout.get('pins', true) as ParsedNode | undefined;
  if (written === undefined) return extend(text, layout, block, `"pins": ${json}`);
  return isSeq(written) ? extend(text, written, entries, json.slice(1, -1)) : undefined;
}

/** Gives a stage a seed under these options, and keeps what it has under others. Undefined if `seeds` is no plain mapping. */
export function withSeed(
  text: string,
  stage: string,
  seed: string,
  options: Record<string, string>,
): string | undefined {
  const document = parseDocument(text);
  const recipe = document.contents as YAMLMap.Parsed;
  const seeds = recipe.get('seeds', true) as ParsedNode | undefined;
  if (seeds && (!isMap(seeds) || seeds.has('by') || seeds.has('pick'))) return undefined;
  const written = seeds?.get(stage, true) as ParsedNode | undefined;
  const value = savedSeed(seed, options, written?.toJS(document) ?? undefined);
  const [line, json] = [`${stage}: ${inBrackets(value)}`, JSON.stringify(value)];
  if (!seeds) return extend(text, recipe, ['seeds:', ...indented([line])], `"seeds": { "${stage}": ${json} }`);
  if (!written) return extend(text, seeds, [line], `"${stage}": ${json}`);
  const [start, end] = written.range;
  // A block's range takes in its last line end.
  const rest = text.slice(start + text.slice(start, end).trimEnd().length);
  return text.slice(0, start) + (recipe.flow ? json : inBrackets(value)) + rest;
}
