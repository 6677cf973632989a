export const partModuleKeys = { parts: ['pieces.parts', 'pieces.shape.maybe'] };
