export { diagramOf, type DiagramOptions } from './diagram/index.ts';
export * as diagram from './diagram/public.ts';
export { theatreSheet } from './diagram/theatre.ts';
export { provideDracoWasm } from './gltf/decoders.ts';
export { levelText } from './plain.ts';
export { type Picture, pictureOf, type PictureOptions } from './png/picture.ts';
export { provideResources, RESOURCES } from './resources.ts';
export { formatsFor } from './suited.ts';
export { type Format, FORMATS, writeLevel, type WriteOptions, type WrittenFile } from './write.ts';
