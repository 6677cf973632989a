// UNBUILT
/** Keys beside `from` that only glTF files take. */
export const gltfShapeKeys = {};
