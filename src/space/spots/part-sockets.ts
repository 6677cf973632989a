export { hostOf } from '../hosts.ts';
