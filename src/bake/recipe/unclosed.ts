// The parser stumbles some way past a bracket or quote that is left open. The place to mend is where it opens.
import { CST, Lexer } from 'yaml';

export interface OpenBracket {
  mark: string;
  offset: number;
}

export const CLOSERS: Record<string, string> = { '[': ']', '{': '}', '"': '"', "'": "'" };

const indentAt = (text: string, offset: number) =>
  text.slice(text.lastIndexOf('\n', offset) + 1, offset + 1).search(/\S/);

/** A quote that is left open may end at the start of the next quoted text, and then letters follow it. */
const isOpenQuote = (token: string, next = '\n') =>
  !/^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')$/s.test(token) || !/[\s,:\]}]/.test(next);

/** The first bracket or quote that is never closed. */
export function unclosedIn(text: string): OpenBracket | undefined {
  const open: OpenBracket[] = [];
  // A bracket may take the closer of the one around it. That shows where the closer starts a line further left.
  let closedTooFarLeft: OpenBracket | undefined;
  let [offset, isPlain, startsLine] = [0, false, true];
  for (const token of new Lexer().lex(text)) {
    if (token === CST.FLOW_END) break;
    if (token === CST.DOCUMENT) continue;
    if (token === CST.SCALAR) {
      isPlain = true;
      continue;
    }
    const mark = isPlain ? '' : token[0];
    if ((mark === '"' || mark === "'") && isOpenQuote(token, text[offset + token.length])) return { mark, offset };
    if (mark === '[' || mark === '{') open.push({ mark, offset });
    if (mark === ']' || mark === '}') {
      const last = open.pop();
      if (!last) return undefined;
      if (CLOSERS[last.mark] !== mark) return closedTooFarLeft ?? last;
      if (startsLine && indentAt(text, offset) < indentAt(text, last.offset)) closedTooFarLeft ??= last;
      if (!open.length) closedTooFarLeft = undefined;
    }
    if (token === '\n' || token.trim()) startsLine = token === '\n';
    offset += token.length;
    isPlain = false;
  }
  return closedTooFarLeft ?? open.at(-1);
}
