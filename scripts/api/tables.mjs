// The rows of the parameter tables, with their defaults and ranges as numbers.

const ROW =
  '#define ROW(kind, name, value, min, max, unit, help) ' +
  '[#kind, #name, #value, #min, #max, unit, help],\n';

/** The shortest decimal that names the same float: 0.3, not 0.30000001192092896. */
export function shortestFloat(value) {
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === Math.fround(value)) return candidate;
  }
  return Number(value.toPrecision(9));
}

function expandRows(clang, tables) {
  const lists = tables.map((table) => `[${table.list}(ROW)],`).join('\n');
  const text = `[${clang.expand(ROW + lists)}]`;
  // Join adjacent string literals and drop trailing commas, which leaves JSON.
  return JSON.parse(
    text.replace(/(?<!\\)"\s+"/g, '').replace(/,(?=\s*\]\s*[,\]])|,(?=\s*\]$)/g, ''),
  );
}

const isTriple = (kind) => kind === 'VEC3' || kind === 'COLOR';
const components = (kind, value) => (isTriple(kind) ? value.slice(1, -1).split(',') : [value]);

export function readTables(clang, tables, target) {
  const rows = expandRows(clang, tables);
  const values = clang.evaluate(
    rows.flat().flatMap(([kind, , value, min, max]) => [...components(kind, value), min, max]),
    target,
  );
  const describe = ([kind, name, value, min, max, unit, help]) => {
    const tidy = kind === 'FLOAT' || isTriple(kind) ? shortestFloat : Number;
    const number = (expression) => tidy(values.get(expression));
    return {
      name,
      kind: kind.toLowerCase(),
      default: isTriple(kind) ? components(kind, value).map(number) : number(value),
      min: number(min),
      max: number(max),
      unit: kind === 'ENUM' ? '' : unit,
      choices: kind === 'ENUM' ? unit.split('|') : [],
      help,
    };
  };
  return tables.map((table, i) => ({ ...table, params: rows[i].map(describe) }));
}
