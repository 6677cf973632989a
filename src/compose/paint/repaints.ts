import type { Pose } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { LevelCanvas } from './canvas.ts';
import { EMPTY, type Stack, stackAt, studyOf } from './study.ts';

export interface Repaint {
  stack: Stack;
  /** Its tiles are turned as those of a piece in this pose would be. */
  pose: Omit<Pose, 'at'>;
}

/** The new tiles of a level's cells, by the key of their layer. */
export class Repaints {
  private readonly layers = new Map<string, Map<number, Repaint>>();
  private readonly canvas: LevelCanvas;

  constructor(canvas: LevelCanvas) {
    this.canvas = canvas;
  }

  in = (key: string) => entryOf(this.layers, key, () => new Map<number, Repaint>());

  set(key: string, cell: number, stack: Stack, pose: Repaint['pose']): void {
    if (stack !== EMPTY || this.canvas.owners[cell] >= 0) this.in(key).set(cell, { stack, pose });
  }

  /** What a cell shows now. */
  stackAt(key: string, cell: number): Stack {
    const { stamps, owners, sources } = this.canvas;
    const owner = stamps[owners[cell]];
    return this.in(key).get(cell)?.stack ?? (owner ? stackAt(studyOf(owner.painting), key, sources[cell]) : EMPTY);
  }
}
