import { expect, test } from 'vitest';
import { TextHistory } from '../../studio/editor/history.ts';

test('undo takes out my own steps, and never what came from disk, even on both sides of them', () => {
  let text;
  const history = new TextHistory('a: 1\nb: 1\nc: 1\n', (now) => (text = now));
  history.edit('a: 1\nb: 2\nc: 1\n');
  history.takeIn('a: 9\nb: 2\nc: 9\n');
  history.undo();
  expect([text, history.undo()]).toEqual(['a: 9\nb: 1\nc: 9\n', false]);
  history.redo();
  expect(text).toBe('a: 9\nb: 2\nc: 9\n');
});

test('what goes with an edit is undone and redone with it, and with no other', () => {
  const [history, heard] = [new TextHistory('', () => {}), []];
  history.edit('one', { apply: () => heard.push('apply'), revert: () => heard.push('revert') });
  history.edit('one two');
  history.undo();
  expect(heard).toEqual(['apply']);
  history.undo();
  history.redo();
  expect(heard).toEqual(['apply', 'revert', 'apply']);
});
