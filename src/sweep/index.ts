export { METRICS } from '../model/metric-names.ts';
export { type BatchOptions, emptySummary, type Row, sweepSeeds } from './batch.ts';
export { type Verdict, verdictsOf } from './expectations.ts';
export { type Figures, figuresOf } from './figures.ts';
export { measure, type Metrics } from './metrics.ts';
export { sweepPage } from './page/index.ts';
export { mergeInto, type Summary } from './summary.ts';
export { type Condition, parseWhere } from './where.ts';
