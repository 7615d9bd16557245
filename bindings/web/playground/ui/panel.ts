// Sliders and switches, made from the parameter tables.
import { resolveParams, type ParamRow } from 'groundwork';
import * as THREE from 'three';
import { GROUPS, type Group, type Settings } from '../game/settings';
import { byId, create, reasonOf, say } from './dom';

type Value = ParamRow['default'];
/** Returns the value that now holds: the old one if the new is refused. */
type Commit = (value: Value) => Value;

const SLIDER_STEPS = 1000;
/** A range is bent so that its default lies at least this far along the slider. */
const DEFAULT_PLACE = 0.35;

/** Maps a slider's 0 to 1 onto a range, finely near its small values. */
function curveOf({ min, max }: ParamRow, usual: number) {
  if (min < 0) {
    const scale = Math.max(-min, max);
    return {
      value: (t: number) => scale * (2 * t - 1) ** 3,
      place: (v: number) => (Math.cbrt(v / scale) + 1) / 2,
    };
  }
  const share =
    (Math.max(usual, Math.min(min + 1, (min + max) / 2) * Number(usual === min)) - min) /
    (max - min);
  const power = Math.max(Math.log(share) / Math.log(DEFAULT_PLACE), 1);
  return {
    value: (t: number) => min + (max - min) * t ** power,
    place: (v: number) => ((v - min) / (max - min)) ** (1 / power),
  };
}

function numberInputs(
  row: ParamRow,
  usual: number,
  value: number,
  commit: (value: number) => number,
): Node[] {
  const curve = curveOf(row, usual);
  const isWhole = row.kind === 'uint' || row.kind === 'mask';
  const slider = create('input', {
    type: 'range',
    max: String(SLIDER_STEPS),
    disabled: row.kind === 'mask',
  });
  const box = create('input', { type: 'number', step: 'any' });
  const show = (now: number) => {
    slider.valueAsNumber = SLIDER_STEPS * curve.place(now);
    box.valueAsNumber = now;
  };
  slider.addEventListener('input', () => {
    const exact = curve.value(slider.valueAsNumber / SLIDER_STEPS);
    const rounded = isWhole ? Math.round(exact) : Number(exact.toPrecision(3));
    box.valueAsNumber = commit(THREE.MathUtils.clamp(rounded, row.min, row.max));
  });
  slider.addEventListener('change', () => show(box.valueAsNumber));
  box.addEventListener('change', () => show(commit(box.valueAsNumber)));
  show(value);
  return [slider, box];
}

function labelled(row: ParamRow, part: string, inputs: Node[]): HTMLElement {
  const name = create(
    'span',
    {},
    `${row.cName.replaceAll('_', ' ')} `,
    create('small', {}, part || row.unit),
  );
  const label = create('label', { className: 'row', title: row.help }, name, ...inputs);
  label.dataset.param = row.name;
  return label;
}

function rowsFor(row: ParamRow, value: Value, commit: Commit): HTMLElement[] {
  if (typeof value === 'number') {
    return [
      labelled(
        row,
        '',
        numberInputs(row, row.default as number, value, (now) => commit(now) as number),
      ),
    ];
  }
  if (typeof value === 'boolean') {
    const box = create('input', { type: 'checkbox', checked: value });
    box.addEventListener('change', () => (box.checked = commit(box.checked) as boolean));
    return [labelled(row, '', [box])];
  }
  if (typeof value === 'string') {
    const list = create(
      'select',
      {},
      ...row.choices.map((choice) => create('option', { selected: choice === value }, choice)),
    );
    list.addEventListener('change', () => (list.value = commit(list.value) as string));
    return [labelled(row, '', [list])];
  }
  let triple = value;
  return [...(row.kind === 'color' ? 'rgb' : 'xyz')].map((part, i) => {
    const commitPart = (now: number) => (triple = commit(triple.with(i, now)) as number[])[i] ?? 0;
    return labelled(row, part, numberInputs(row, 0, triple[i] ?? 0, commitPart));
  });
}

/** `apply` is called after each change, and may throw to refuse it. */
export function buildPanel(settings: Settings, apply: (group: Group) => void): void {
  for (const group of Object.keys(GROUPS) as Group[]) {
    const { title, table } = GROUPS[group];
    const values = settings[group] as Record<string, Value | undefined>;
    const rows = table.rows.flatMap((row) =>
      rowsFor(row, values[row.name] ?? row.default, (value) => {
        const old = values[row.name] ?? row.default;
        try {
          values[row.name] = value;
          resolveParams(table, values);
          apply(group);
          return value;
        } catch (error) {
          say(reasonOf(error), 5);
          return (values[row.name] = old);
        }
      }),
    );
    byId('groups').append(
      create('details', { id: `group-${group}` }, create('summary', {}, title), ...rows),
    );
  }
}
