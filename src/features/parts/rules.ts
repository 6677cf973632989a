export const partModuleKeys = { parts: ['pieces.parts'] };
