import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE } from '../package-files.ts';

/** The package quickjs-wasi has its own notice only, and not those of what is compiled into it. */
const ENGINE = `lw_quickjs.c is translated from quickjs-wasi, which holds these:

QuickJS-NG, under the MIT License below (https://github.com/quickjs-ng/quickjs)
  Copyright (c) 2017-2026 Fabrice Bellard
  Copyright (c) 2017-2024 Charlie Gordon
  Copyright (c) 2023-2026 Ben Noordhuis
  Copyright (c) 2023-2026 Saúl Ibarra Corretgé
Parts of wasi-libc and musl, under the MIT License below (https://github.com/WebAssembly/wasi-libc)
  Copyright (c) 2005-2020 Rich Felker, et al.
Tables from the Unicode Character Database, under the Unicode License v3 (https://www.unicode.org/license.txt)
  Copyright (c) 1991-2026 Unicode, Inc.
`;

export const licensesText = (engineFolder: string) =>
  [
    readFileSync(join(PACKAGE, 'dist/levelwright-embed.licenses.txt'), 'utf8'),
    `== quickjs-wasi ==\n\n${ENGINE}`,
    readFileSync(join(engineFolder, 'LICENSE'), 'utf8'),
  ].join('\n');
