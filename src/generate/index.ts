import * as modules from '../registry/modules.ts';
import { createGenerator } from './generator.ts';
import { equipper } from './needs.ts';

export { GenerationError } from './steps.ts';

export const { generate, generateAsync, generateSteps, generateMission, fromLevelCode } = createGenerator(modules);

/** A plan with all the modules that it needs, for checking it or asking its layout. */
export const equipped = equipper(modules);
