// What layouts ask of the modules `spacing` and `depth`. They come with the plan, so that other games lack them.
import type { spacing } from '../../features/apart/index.ts';
import type { depth } from '../../features/depth/index.ts';
import type { Plan } from '../../model/plan.ts';

export const apartModuleOf = ({ modules }: Plan) => modules?.spacing as typeof spacing | undefined;

export const depthModuleOf = ({ modules }: Plan) => modules?.depth as typeof depth | undefined;
