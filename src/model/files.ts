/** The files of a project. Paths use `/` and are relative to the recipe's folder. */
export interface Files {
  /** Undefined if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  glob(pattern: string): Promise<string[]>;
}
