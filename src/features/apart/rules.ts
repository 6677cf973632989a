export const apartModuleKeys = { spacing: ['layout.apart'] };
