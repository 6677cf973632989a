// Writes docs/diagnostics.md from the Diagnostics table of each page.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const DOCS = new URL('../docs/', import.meta.url);

/** A row for each code of each page's table. */
export function documentedCodes() {
  const pages = readdirSync(DOCS).filter((page) => page.endsWith('.md') && page !== 'diagnostics.md');
  return pages.sort().flatMap((page) => {
    const text = readFileSync(new URL(page, DOCS), 'utf8');
    const [title, table] = [/^# (.*)/.exec(text)[1], text.split(/^## Diagnostics$/m)[1] ?? ''];
    return [...table.matchAll(/^\|( *`[^|]*)\|([^|]*)\|/gm)].flatMap(([, codes, kinds]) =>
      [...codes.matchAll(/`([^`]+)`/g)].map(([, code]) => ({
        code,
        kinds: kinds.match(/invalid|impossible|budget|warning/g) ?? [],
        page,
        title,
      })),
    );
  });
}

export function diagnosticsIndex() {
  const found = documentedCodes();
  const rows = [...new Set(found.map(({ code }) => code))].sort().map((code) => {
    const own = found.filter((row) => row.code === code);
    const list = (items) => [...new Set(items)].join(', ');
    const pages = own.map(({ page, title }) => `[${title}](${page}#diagnostics)`);
    return `| \`${code}\` | ${list(own.flatMap(({ kinds }) => kinds))} | ${list(pages)} |\n`;
  });
  return `# Diagnostic codes

<!-- Written by scripts/diagnostics-index.mjs. -->

Each code, and the pages that say what it means. [When there is no level](failures.md) explains the kinds.

| Code | Kind | Page |
|---|---|---|
${rows.join('')}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL('diagnostics.md', DOCS), diagnosticsIndex());
