/// <reference lib="dom" />

export interface PageData {
  command: string;
  columns: string[];
  sample: (number | null)[][];
}

/** Runs in the report. Its source is written into the page, so it may use nothing from outside itself. */
export function client({ command, columns, sample }: PageData): void {
  const find = <Found extends Element>(selector: string) => document.querySelector<Found>(selector)!;
  const make = (name: string, text = '') => Object.assign(document.createElement(name), { textContent: text });
  const panel = find<HTMLElement>('#seeds');

  function showSeeds(target: EventTarget | null): void {
    const mark = (target as Element).closest('[data-seeds]');
    if (!mark) return;
    document.querySelector('.chosen')?.classList.remove('chosen');
    mark.classList.add('chosen');
    const seeds = mark.getAttribute('data-seeds')!.split(',').filter(Boolean);
    const pictures = seeds.flatMap(
      (seed) => document.querySelector(`figure[data-seeds="${seed}"] img`)?.cloneNode() ?? [],
    );
    const commands = seeds.map((seed) => make('code', `${command} --seed ${seed}`));
    find('#about').replaceChildren(
      make('h3', mark.getAttribute('aria-label')!),
      ...(seeds.length ? commands : [make('p', 'No seed shows this.')]),
      ...pictures.slice(0, 1),
    );
    panel.hidden = false;
  }

  function drawHeat(): void {
    const [across, down] = ['#across', '#down'].map((id) => columns.indexOf(find<HTMLSelectElement>(id).value) + 1);
    const rows = sample.filter((row) => row[across] !== null && row[down] !== null) as number[][];
    const [xs, ys] = [across, down].map((column) => {
      const values = rows.map((row) => row[column]);
      const [least, high] = [Math.min(...values), Math.max(...values)];
      // Round steps, and few of them for few levels.
      const grain = values.every(Number.isInteger) ? 1 : 0.01;
      const rough = Math.max(grain, (high - least) / Math.min(24, 4 + 1.5 * Math.sqrt(rows.length)));
      const power = rough.toExponential().split('e')[1];
      const step = [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((each) => each >= rough)!;
      const low = Math.floor(least / step + 1e-9) * step;
      const binOf = (value: number) => Math.floor((value - low) / step + 1e-9);
      return {
        count: rows.length ? binOf(high) + 1 : 0,
        binOf,
        label: (bin: number) => `${Number((low + bin * step).toFixed(2))}`,
      };
    });
    const cells = Array.from({ length: xs.count * ys.count }, (): number[] => []);
    for (const row of rows) cells[ys.binOf(row[down]) * xs.count + xs.binOf(row[across])].push(row[0]);
    const most = Math.max(...cells.map(({ length }) => length));
    const heat = find<HTMLElement>('#heat');
    heat.style.gridTemplateColumns = `auto repeat(${xs.count}, minmax(0, 64px))`;
    heat.replaceChildren();
    for (let y = ys.count - 1; y >= 0; y--) {
      heat.append(make('span', ys.label(y)));
      cells.slice(y * xs.count, (y + 1) * xs.count).forEach((seeds, x) => {
        const cell = make('i');
        cell.title = `${columns[across - 1]} from ${xs.label(x)}, ${columns[down - 1]} from ${ys.label(y)}: ${seeds.length} levels`;
        cell.setAttribute('aria-label', cell.title);
        cell.dataset.seeds = seeds
          .sort((a, b) => a - b)
          .slice(0, 8)
          .join();
        if (seeds.length) cell.tabIndex = 0;
        cell.style.opacity = `${seeds.length ? 0.25 + 0.75 * Math.sqrt(seeds.length / most) : 0.05}`;
        heat.append(cell);
      });
    }
    heat.append(
      make('span'),
      ...Array.from({ length: xs.count }, (_, x) => make('small', xs.count > 12 && x % 2 ? '' : xs.label(x))),
    );
  }

  document.addEventListener('click', ({ target }) => showSeeds(target));
  document.addEventListener('keydown', ({ key, target }) =>
    key === 'Escape' ? (panel.hidden = true) : key === 'Enter' && showSeeds(target),
  );
  find('#close').addEventListener('click', () => (panel.hidden = true));
  if (document.querySelector('#heat')) {
    document.addEventListener('change', drawHeat);
    drawHeat();
  }
}
