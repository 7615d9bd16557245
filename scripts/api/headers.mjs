// What the syntax tree leaves out of a header: its comments as written, and its macros.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const COMMENT = String.raw`/\*\*(?:(?!\*/)[^])*\*/`;

function commentText(comment = '') {
  const [first, ...rest] = comment.replace(/^\/\*\*<?|\*\/$/g, '').split('\n');
  const unstarred = rest.map((line) => line.replace(/^\s*(\* ?)?/, '').trimEnd());
  return [first.trim(), ...unstarred].join('\n').trim();
}

export class Header {
  constructor(path) {
    this.name = basename(path);
    this.bytes = readFileSync(path);
    this.text = this.bytes.toString();
    this.doc = commentText(this.text.match(`^${COMMENT}`)?.[0]);
  }

  /** The doc comment that clang attached to a declaration, or "". */
  docOf(node) {
    const inside = node.inner?.find((child) => child.kind === 'FullComment')?.range.begin.offset;
    if (inside === undefined) return '';
    const start = this.bytes.lastIndexOf('/**', inside);
    return commentText(this.bytes.toString('utf8', start, this.bytes.indexOf('*/', inside) + 2));
  }

  /** The macros that stand for a number. */
  constants() {
    const pattern = String.raw`(?:(${COMMENT})\n)?^#define (GW_\w+) +[-(]*(?:\d|GW_MAX).*?(${COMMENT})?$`;
    return [...this.text.matchAll(new RegExp(pattern, 'gm'))].map(([, before, name, after]) => ({
      name,
      header: this.name,
      doc: commentText(after ?? (before?.startsWith('/**<') ? '' : before)),
    }));
  }

  /** Each parameter struct, with the macros of its rows and of its initialiser. */
  tables() {
    const pattern = /^#define (\w+)[\s\\]+GW_PARAMS_DEFAULT\((\w+),[\s\\]+(\w+)\)/gm;
    return [...this.text.matchAll(pattern)].map(([, initializer, name, list]) => ({
      name,
      header: this.name,
      initializer,
      list,
    }));
  }
}
