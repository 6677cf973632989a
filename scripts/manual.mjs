// Writes the manual as pages with a search, in a folder beside the studio.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Application } from 'typedoc';
import { stringify } from 'yaml';

/** The README's table is the one list of the pages. */
function chaptersOf(readme) {
  const rows = [...readme.split('## The manual')[1].matchAll(/^\| ([^|]+) \| (.*\]\(docs\/.*) \|$/gm)];
  return rows.map(([, title, links]) => ({ title, pages: links.match(/docs\/[\w-]+\.md/g) }));
}

/** An example, or a command that would open one, becomes a link to it in the studio. */
const linkToStudio = (text) =>
  text
    .replace(/```sh\nlevelwright studio examples\/(\S+)\n```/g, '**[Open this recipe in the studio](studio://$1)**')
    .replace(/\]\(\.\.\/examples\/([\w-]+)\/\1\.yaml\)/g, '](studio://$1/$1.yaml)');

export async function writeManual(out) {
  const readme = readFileSync('README.md', 'utf8');
  const chapters = chaptersOf(readme);
  const source = mkdtempSync(join(tmpdir(), 'levelwright-manual-'));
  try {
    for (const path of ['README.md', 'LICENSE', 'docs', 'examples'])
      cpSync(path, join(source, path), { recursive: true });
    for (const { title: group, pages } of chapters)
      for (const page of pages) {
        const text = readFileSync(page, 'utf8');
        const head = stringify({ title: /^# (.*)/.exec(text)[1], group });
        writeFileSync(join(source, page), `---\n${head}---\n${linkToStudio(text)}`);
      }
    const typedoc = await Application.bootstrap(
      {
        name: 'Levelwright',
        entryPoints: [],
        disableSources: true,
        readme: join(source, 'README.md'),
        projectDocuments: chapters.flatMap(({ pages }) => pages.map((page) => join(source, page))),
        groupOrder: chapters.map(({ title }) => title),
        sort: [],
        navigation: { includeGroups: true },
        headings: { readme: false, document: false },
        searchInDocuments: true,
        highlightLanguages: ['yaml', 'json', 'js', 'ts', 'sh', 'c', 'csharp', 'gdscript'],
        logLevel: 'Warn',
      },
      [],
    );
    // TypeDoc would take a relative link for a file to copy.
    typedoc.renderer.on('endPage', (page) => {
      page.contents = page.contents.replace(/"studio:\/\/([^"]+)"/g, '"../../index.html#recipe=$1&edit"');
    });
    await typedoc.generateDocs(await typedoc.convert(), out);
    if (typedoc.logger.hasErrors() || typedoc.logger.hasWarnings())
      throw new Error('The manual has the mistakes above.');
  } finally {
    rmSync(source, { recursive: true });
  }
}
