export const playerModuleKeys = { player: ['player', 'pieces.shape.rock'] };
