// Finds and changes the private names of a C file, from its tokens alone.

const SKIPPED = String.raw`/\*[^]*?\*/|//.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const DIRECTIVE = String.raw`^[ \t]*#(?:\\\n|.)*`;
const FOR_CPLUSPLUS = String.raw`^#ifdef __cplusplus[^]*?^#endif`;
const WORD_OR_SIGN = String.raw`\d[\w.]*|\w+|->|\S`;
const KEYWORDS_WITH_ARGUMENTS = /^(__attribute__|__declspec|_Alignas|_Static_assert)$/;

const isName = (token) => typeof token === 'string' && /^[A-Za-z_]/.test(token);
const isTagWord = (token) => ['struct', 'union', 'enum'].includes(token);

export const macrosOf = (text) => [
  ...new Set([...text.matchAll(/^#define (\w+)/gm)].map(([, name]) => name)),
];

/** The tokens as a tree: what stands in brackets is one `{ open, items }`. */
function treeOf(text) {
  const code = text.replace(new RegExp(`${SKIPPED}|${FOR_CPLUSPLUS}|${DIRECTIVE}`, 'gm'), ' ');
  const stack = [{ items: [] }];
  for (const token of code.match(new RegExp(WORD_OR_SIGN, 'g')) ?? []) {
    if ('([{'.includes(token)) stack.push({ open: token, items: [] });
    else if (')]}'.includes(token) && stack.length > 1) stack.at(-2).items.push(stack.pop());
    else stack.at(-1).items.push(token);
  }
  return stack[0].items;
}

/** Splits the top level after each `;` and each function's body. */
function* declarationsOf(items) {
  let run = [];
  for (const item of items) {
    const endsFunction = item.open === '{' && run.at(-1)?.open === '(' && !run.includes('=');
    if (item.open === '(' && KEYWORDS_WITH_ARGUMENTS.test(run.at(-1))) {
      run.pop();
    } else if (item === ';' || endsFunction) {
      yield run;
      run = [];
    } else {
      run.push(item);
    }
  }
}

function* namesDeclaredBy(run) {
  // Any other name with the prefix is linked, or is a forward declaration, and so means one thing.
  const isOwn =
    run.includes('static') || (run.some((item) => item.open === '{') && !run.includes('='));
  const isPrivate = (name) => isOwn || !name.startsWith('gw_');
  let inInitializer = false;
  for (const [i, item] of run.entries()) {
    const [before, next] = [run[i - 1], run[i + 1]];
    if (item === '=' || item === ',') inInitializer = item === '=';
    if (inInitializer) continue;
    if (item.open === '{' && run.slice(i - Math.min(i, 2), i).includes('enum')) {
      yield* item.items.filter((_, at) => at === 0 || item.items[at - 1] === ',');
    } else if (item.open === '(' && item.items[0] === '*') {
      yield* item.items.filter(isName).slice(-1).filter(isPrivate);
    } else if (isName(item) && isTagWord(before)) {
      if (next?.open === '{' && isPrivate(item)) yield item;
    } else if (isName(item) && i > 0 && !isTagWord(item) && isPrivate(item)) {
      const opensDeclarator = next?.open === '(' && next.items[0] === '*';
      if (!isName(next) && next !== '*' && !opensDeclarator) yield item;
    }
  }
}

/** What a file defines at its top level that has no external linkage, and its macros. */
export function privateNames(text) {
  const declared = [...declarationsOf(treeOf(text))].flatMap((run) => [...namesDeclaredBy(run)]);
  return new Set([...declared, ...macrosOf(text)]);
}

/** Renames every use of a name, but for a struct's member that is spelled the same. */
export function rename(text, from, to) {
  const tokens = [...text.matchAll(new RegExp(`${SKIPPED}|^#include.*|${WORD_OR_SIGN}`, 'gm'))];
  const word = (i) => tokens[i]?.[0];
  const inStruct = [false];
  let [result, copied] = ['', 0];
  for (const [i, { 0: token, index }] of tokens.entries()) {
    if (token === '{')
      inStruct.push([1, 2].some((back) => /^(struct|union)$/.test(word(i - back))));
    if (token === '}') inStruct.pop();
    if (token !== from) continue;
    const isPointerToFunction = word(i - 2) === '(' && word(i - 1) === '*';
    const isDeclaredMember =
      inStruct.at(-1) && (';,['.includes(word(i + 1)) || isPointerToFunction);
    const isUsedMember =
      ['.', '->'].includes(word(i - 1)) || (word(i - 4) === 'offsetof' && word(i - 1) === ',');
    if (isDeclaredMember || isUsedMember) continue;
    result += text.slice(copied, index) + to;
    copied = index + from.length;
  }
  return result + text.slice(copied);
}
