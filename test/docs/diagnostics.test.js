import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { expect, test } from 'vitest';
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

const documented = [...readFileSync(join(ROOT, 'docs/diagnostics.md'), 'utf8').matchAll(/^\| (`[^|]*)\|/gm)].flatMap(
  ([, codes]) => codes.match(/[a-z0-9-]+/g),
);

test('every code in the source is in docs/diagnostics.md', () => {
  const used = codesInSource();
  expect(used.length).toBeGreaterThan(documented.length);
  const missing = used.filter(({ code }) => !documented.includes(code));
  expect(missing.map(({ code, path }) => `${code} in ${path}`)).toEqual([]);
});

test('every code there is in the source, and is listed once', () => {
  const inC = readFileSync(join(ROOT, 'engines/c/levelwright.c'), 'utf8').match(/(?<=FAILURE\("\w+", ")[\w-]+/g);
  const texts = new Set([...inC, ...files.flatMap(({ nodes }) => nodes.flatMap(textsOf))]);
  expect(documented.filter((code, index) => !texts.has(code) || documented.indexOf(code) < index)).toEqual([]);
});
