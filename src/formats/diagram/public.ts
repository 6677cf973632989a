// What a tool needs to draw a level as the diagram does.
export * from './layers.ts';
export * from './marks.ts';
export * from './outlines.ts';
export { pieceMark } from './pieces.ts';
export * from './signs.ts';
export * from './style.ts';
