export const drawnModuleKeys = { drawn: ['pieces.shape.objects.actor'] };
