// What a tool needs to draw a level as the diagram does.
export * from './outlines.ts';
export * from './style.ts';
