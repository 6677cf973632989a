import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { diagnosticsIndex, documentedCodes } from '../../scripts/diagnostics-index.mjs';
import { ROOT } from '../helpers.js';

function nodesOf(path) {
  const nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  visit(ts.createSourceFile(path, readFileSync(join(ROOT, path), 'utf8'), ts.ScriptTarget.Latest));
  return nodes;
}

/** Each named function, and which of its parameters is called `code`; -1 if none is. */
const functionsIn = (nodes) =>
  nodes.flatMap(({ name, parameters, initializer }) => {
    const list = parameters ?? initializer?.parameters;
    return name?.text && list ? [[name.text, list.findIndex((parameter) => parameter.name.text === 'code')]] : [];
  });

function textsOf(node) {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf);
  return node && ts.isStringLiteral(node) ? [node.text] : [];
}

const files = globSync('{src,studio}/**/*.{ts,tsx}', { cwd: ROOT }).map((path) => ({ path, nodes: nodesOf(path) }));

/** A code is a text given to anything called `code`: a parameter, a key or a constant. */
function codesInSource() {
  const shared = [
    ...['invalid', 'impossible', 'outOfBudget', 'warning'].map((name) => [name, 0]),
    ...files.flatMap(({ nodes }) => functionsIn(nodes)).filter(([, place]) => place >= 0),
  ];
  return files.flatMap(({ path, nodes }) => {
    const places = new Map([...shared, ...functionsIn(nodes)]);
    const argumentOf = ({ expression, arguments: given }) => given[places.get((expression.name ?? expression).text)];
    return nodes
      .flatMap((node) =>
        textsOf(ts.isCallExpression(node) ? argumentOf(node) : node.name?.text === 'code' && node.initializer),
      )
      .filter((text) => /^[a-z][a-z0-9-]+$/.test(text))
      .map((code) => ({ code, path }));
  });
}

test('every code in the source is in a Diagnostics table', () => {
  const [used, documented] = [codesInSource(), new Set(documentedCodes().map(({ code }) => code))];
  expect(used.length).toBeGreaterThan(documented.size);
  expect(used.filter(({ code }) => !documented.has(code)).map(({ code, path }) => `${code} in ${path}`)).toEqual([]);
});

test('every code in a Diagnostics table is in the source, and has a kind', () => {
  const texts = new Set(files.flatMap(({ nodes }) => nodes.flatMap(textsOf)));
  const stale = documentedCodes().filter(({ code, kinds }) => !texts.has(code) || !kinds.length);
  expect(stale.map(({ code, page }) => `${code} in ${page}`)).toEqual([]);
});

test('the index is up to date; if not, `node scripts/diagnostics-index.mjs`', () => {
  expect(readFileSync(join(ROOT, 'docs/diagnostics.md'), 'utf8')).toBe(diagnosticsIndex());
});
