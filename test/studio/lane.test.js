import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Lane } from '../../studio/work/lane.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function laneWithSpies() {
  const [workers, heard] = [[], []];
  const lane = new Lane(() => {
    const worker = {
      orders: [],
      postMessage: (order) => order !== 'abort' && worker.orders.push(order),
      terminate: vi.fn(),
    };
    return workers[workers.push(worker) - 1];
  });
  const ask = (input, bundle) =>
    lane.run({
      name: 'make',
      input,
      bundle,
      onNews: (news) => heard.push([input, news]),
      onResult: (result) => heard.push([input, result]),
    });
  return { workers, heard, ask, answer: (data) => workers.at(-1).onmessage({ data }) };
}

test('of many requests during a job only the last is run, and nothing stale is heard', () => {
  const { workers, heard, ask, answer } = laneWithSpies();
  for (let seed = 1; seed <= 50; seed++) ask(seed);
  answer({ news: 'stale' });
  answer({ result: 'stale' });
  answer({ result: 'fresh' });
  vi.runAllTimers();
  expect(workers.map(({ orders }) => orders.map(({ input }) => input))).toEqual([[1, 50]]);
  expect(heard).toEqual([[50, 'fresh']]);
  expect(workers[0].terminate).not.toHaveBeenCalled();
});

test('a worker that does not stop is ended, and the next is given the bundle again', () => {
  const { workers, ask, answer } = laneWithSpies();
  const bundle = {};
  ask(1, bundle);
  answer({ result: 0 });
  ask(2, bundle);
  ask(3, bundle);
  vi.runAllTimers();
  expect(workers[0].terminate).toHaveBeenCalledOnce();
  expect(workers.map(({ orders }) => orders.map((order) => [order.input, order.bundle]))).toEqual([
    [
      [1, bundle],
      [2, undefined],
    ],
    [[3, bundle]],
  ]);
});

test('withdrawing an old job leaves a newer one alone', () => {
  const { heard, ask, answer } = laneWithSpies();
  const withdraw = ask(1);
  answer({ result: 'a' });
  ask(2);
  withdraw();
  answer({ result: 'b' });
  ask(3)();
  answer({ result: 'c' });
  expect(heard).toEqual([
    [1, 'a'],
    [2, 'b'],
  ]);
});
