// Questions that clang answers about a piece of C which includes the public headers.
import { execFileSync } from 'node:child_process';

/** Freestanding, so that no target needs its C library installed. */
function clang(includeDirectory, source, options) {
  const common = ['-xc', '-std=c17', '-ffreestanding', '-w', '-I', includeDirectory, '-'];
  return execFileSync(process.env.CLANG ?? 'clang', [...options, ...common], {
    input: source,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

/** LLVM prints a double in decimal only when that is exact, and otherwise as its bits. */
function parseDouble(text) {
  return text.startsWith('0x')
    ? Buffer.from(text.slice(2).padStart(16, '0'), 'hex').readDoubleBE()
    : Number(text);
}

export class Clang {
  constructor(includeDirectory, headers) {
    const prelude = headers.map((header) => `#include <groundwork/${header}>\n`).join('');
    this.run = (source, ...options) => clang(includeDirectory, prelude + source, options);
  }

  /** The top-level declarations, in order, each with the `file` that it stands in. */
  declarations() {
    let file;
    // The dump names a file only where it differs from that of the location printed before.
    const follow = (node) => {
      file = node.file ?? file;
      for (const [key, child] of Object.entries(node)) {
        if (typeof child === 'object' && key !== 'includedFrom') follow(child);
      }
    };
    const unit = JSON.parse(this.run('', '-fsyntax-only', '-Xclang', '-ast-dump=json'));
    return unit.inner.map((node) => {
      follow(node.loc);
      const declaration = { ...node, file };
      follow(node);
      return declaration;
    });
  }

  /** What `source` expands to, after the headers. */
  expand(source) {
    return this.run(`gw_expansion_starts\n${source}`, '-E', '-P').split('gw_expansion_starts')[1];
  }

  /** A map from each constant expression to its value on `target`. */
  evaluate(expressions, target) {
    const source = expressions.map((text, i) => `const double value_${i} = ${text};`).join('\n');
    const listing = this.run(source, `--target=${target}`, '-S', '-emit-llvm', '-o', '-');
    const values = listing.matchAll(/^@value_(\d+) = .*? double ([^,\s]+)/gm);
    return new Map([...values].map(([, i, value]) => [expressions[i], parseDouble(value)]));
  }
}
