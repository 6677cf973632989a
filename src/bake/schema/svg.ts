// UNBUILT
/** Keys beside `from` that only SVG files take. */
export const svgShapeKeys = {};
