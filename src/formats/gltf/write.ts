import type { Writer } from '../writer.ts';
import { addColliders } from './colliders.ts';
import { inGodotEnergy } from './lights.ts';
import type { Punctual } from './model.ts';
import { nodeTreeOf } from './tree.ts';

const writerOf =
  (ending: string, convertLight?: (light: Punctual) => Punctual): Writer =>
  async (writing) => {
    const { glb, root } = await nodeTreeOf(writing, ending);
    addColliders(writing, glb, root);
    return [{ path: writing.name + ending, content: await glb.bytes(root, convertLight) }];
  };

export const writeGlb = writerOf('.glb');
export const writeGodotGlb = writerOf('.godot.glb', inGodotEnergy);
