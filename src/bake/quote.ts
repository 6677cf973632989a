import type { Diagnostic } from '../core/diagnostics.ts';
import { isUrl } from '../formats/paths.ts';
import type { Files } from '../model/files.ts';

const WIDEST = 160;

/** Adds to each diagnostic the text of the line that it names. */
export async function withSourceText(diagnostics: Diagnostic[], files: Files): Promise<Diagnostic[]> {
  const lines = new Map<string, string[]>();
  for (const { file, line } of diagnostics) {
    if (!file || !line || lines.has(file) || isUrl(file) || /\.glb$/i.test(file)) continue;
    const bytes = await files.read(file).catch(() => undefined);
    lines.set(file, new TextDecoder().decode(bytes).split(/\r\n?|\n/));
  }
  return diagnostics.map((diagnostic) => {
    const text = lines.get(diagnostic.file!)?.[diagnostic.line! - 1]?.trim();
    // A line with these in it is not text, and would garble a terminal.
    if (!text || /[\p{Cc}\ufffd]/u.test(text.replaceAll('\t', ' '))) return diagnostic;
    return { ...diagnostic, source: text.length > WIDEST ? `${text.slice(0, WIDEST)}…` : text };
  });
}
