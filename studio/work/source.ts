import { dirname, isAbsolute, join } from 'pathe';

/** All that a worker needs to read a recipe. */
export interface Source {
  /** The address of the page's folder. */
  base: string;
  /** From the project's folder. */
  recipe: string;
  /** On a static site, every file. */
  listing?: string[];
  /** Unsaved text, by its path from the recipe's folder. */
  drafts: Map<string, string>;
  /** Counts changes on disk. */
  disk: number;
  /** Differs whenever anything above does. */
  stamp: number;
}

type Whereabouts = Pick<Source, 'base' | 'recipe' | 'listing'>;

/** Turns a path from the recipe's folder into one from the project's. */
export const pathOf = ({ recipe }: Whereabouts, path: string) =>
  isAbsolute(path) ? path : join(dirname(recipe), path);

export const addressOf = (source: Whereabouts, path: string) =>
  source.listing
    ? `${source.base}files/${pathOf(source, path).split('/').map(encodeURIComponent).join('/')}`
    : `${source.base}file?${new URLSearchParams({ path: pathOf(source, path) })}`;
