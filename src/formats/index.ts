export { levelText } from './plain.ts';
export { type Format, FORMATS, writeLevel, type WriteOptions } from './write.ts';
export type { OutputFile } from './writer.ts';
export { type DiagramOptions, diagramOf } from './diagram/index.ts';
export { provideDracoWasm } from './gltf/decoders.ts';
export { provideResources, RESOURCES } from './resources.ts';
export { theatreSheet } from './diagram/theatre.ts';
export { type Picture, pictureOf, type PictureOptions } from './png/picture.ts';
