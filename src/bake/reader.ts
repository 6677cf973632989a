import type { Diagnostic, Place } from '../core/diagnostics.ts';
import type { Tileset } from '../model/art.ts';
import type { View } from '../model/directions.ts';
import type { Files } from '../model/files.ts';
import type { MeshArt } from '../model/mesh-art.ts';
import type { Piece } from '../model/piece.ts';
import type { ShapeKeys } from '../schema/piece.ts';
import type { ModelContents } from './gltf/survey.ts';

/** What baking hands to whatever makes a piece. */
export interface Baking {
  view: View;
  unit: number;
  /** Whether pieces are rooms that doors join, and not tiles or the sites of a terrain. */
  joinsByDoors: boolean;
  /** Whether some pieces lie within others, as parts or as the art of doors. */
  hasParts: boolean;
  /** Kinds of cell that are not looked for by name, since the recipe's player has no key for them. They are scenery. */
  unsought: string[];
  files: Files;
  /** The bundle's tilesets by id. A reader adds those that its art uses. */
  tilesets: Map<string, Tileset>;
  /** What each mesh that a piece has was found to hold. */
  meshes: Map<MeshArt, ModelContents>;
  /** For a mistake after which reading can go on. For any other, throw a `LevelError`. */
  report(diagnostic: Diagnostic): void;
  /** These two report a mistake and a warning. */
  reject(code: string, message: string, place: Place, help: string): void;
  warn: Baking['reject'];
  /** Throws a `LevelError` at `namedAt` if the file is missing or too large. */
  read(path: string, namedAt: Place): Promise<Uint8Array>;
  /** Records an image or mesh that art refers to, so that `bake` copies it. A missing one is a warning. */
  asset(path: string, namedAt: Place): Promise<void>;
  /** Runs a check once all pieces are read, such as that a selector matched in some file. */
  afterwards(check: () => void): void;
  /** The width that the recipe's `doors` gives a type. */
  doorWidth(type: string | undefined): number | undefined;
}

export interface Source {
  path: string;
  bytes: Uint8Array;
  /** The keys beside `from`, with every choice made. */
  keys: ShapeKeys;
  /** Whether `edges` stand beside `from`. */
  isTile: boolean;
}

/**
 * A piece as its file has it. Keys such as `tags` or `weight` beside `from` are put over it afterwards, and doors,
 * `anywhere` doors and sockets that the recipe writes out are added to its shape. Selectors and `openings` are the reader's job.
 */
export type ReadPiece = Pick<Piece, 'id' | 'shape'> & Partial<Piece>;

export type Reader = (source: Source, baking: Baking) => Promise<ReadPiece[]>;
