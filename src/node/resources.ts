import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { provideResources, RESOURCES } from '../formats/resources.ts';

export const provideInstalledResources = () =>
  provideResources((name) => readFile(createRequire(import.meta.url).resolve(RESOURCES[name])));
