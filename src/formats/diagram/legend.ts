import { cut } from '../../core/words.ts';
import { caption, icon } from './markup.ts';
import { INK, type Look } from './style.ts';

/** In pixels: the height of a line, the width of a letter, and the room that an icon takes. */
const [LINE, LETTER, ICON] = [20, 6.5, 32];

/** Past these, a legend would take more of the page than the level does. */
const [MOST_ENTRIES, LONGEST_NAME] = [60, 32];

/** Names beside their icons as SVG, in lines that end before `right`. */
export function drawLegend(entries: [name: string, look: Look][], left: number, top: number, right = Infinity) {
  let [x, y] = [left, top];
  const markup = entries.slice(0, MOST_ENTRIES).map(([whole, look]) => {
    const name = cut(whole, LONGEST_NAME);
    const length = ICON + name.length * LETTER;
    if (x > left && x + length > right) [x, y] = [left, y + LINE];
    const text = caption(name, { x: x + 19, y: y + 10, 'font-size': 12, fill: INK.text });
    x += length;
    return icon(look, [x - length + 7, y + 6], 7) + text;
  });
  return { markup, bottom: markup.length ? y + 1.5 * LINE : top };
}
