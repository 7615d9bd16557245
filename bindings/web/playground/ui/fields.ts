// The inputs for one parameter, made from its row of a table.
import type { ParamRow } from 'groundwork-mechanics';
import * as THREE from 'three';
import { snakeCase, type Value } from '../scene/params';
import { create, focusView } from './dom';

/** A gesture is any number of previews, and then one `settle`, after which the field is shown afresh. */
export interface Editor {
  preview(value: Value): void;
  settle(): void;
}

export interface Field {
  element: HTMLElement;
  /** Undefined when the game has nothing that the parameter belongs to. */
  show(value: Value | undefined): void;
}

const SLIDER_STEPS = 1000;
/** A range is bent so that its default lies at least this far along the slider. */
const DEFAULT_PLACE = 0.35;
/** How far along the slider an arrow key moves a value that is not whole. */
const KEY_STEP = 0.01;
const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
/** A finger that goes this far sideways, in pixels, drags the slider and does not scroll. */
const DRAG_THRESHOLD = 8;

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
  const power = Math.max(Math.log(share) / Math.log(DEFAULT_PLACE) || 1, 1);
  return {
    value: (t: number) => min + (max - min) * Math.max(t, 0) ** power,
    place: (v: number) => ((v - min) / (max - min)) ** (1 / power),
  };
}

/** A browser moves a slider under any finger that lands on it, even one that is there to scroll. */
function listenToSlider(slider: HTMLInputElement, move: () => void, settle: () => void): void {
  let finger: { x: number; drags: boolean } | undefined;
  slider.addEventListener('pointerdown', ({ pointerType, clientX }) => {
    finger = pointerType === 'touch' ? { x: clientX, drags: false } : undefined;
  });
  slider.addEventListener('pointermove', ({ clientX }) => {
    if (finger) finger.drags ||= Math.abs(clientX - finger.x) > DRAG_THRESHOLD;
  });
  slider.addEventListener('pointerup', () => {
    if (finger) move();
    finger = undefined;
    settle();
    focusView();
  });
  slider.addEventListener('pointercancel', settle);
  slider.addEventListener('keydown', () => (finger = undefined));
  slider.addEventListener('input', () => (!finger || finger.drags) && move());
  slider.addEventListener('change', () => !finger && settle());
}

function numberField(row: ParamRow, name: string, usual: number, editor: Editor): Field {
  const curve = curveOf(row, usual);
  const isWhole = row.kind === 'uint' || row.kind === 'mask';
  // The box is the tab stop, and its arrow keys do what the slider's do.
  const slider = create('input', {
    type: 'range',
    max: String(SLIDER_STEPS),
    tabIndex: -1,
    ariaLabel: `${name}, slider`,
  });
  const box = create('input', {
    type: 'number',
    step: 'any',
    ariaLabel: name,
    enterKeyHint: 'done',
  });
  const clamped = (value: number) =>
    THREE.MathUtils.clamp(
      isWhole ? Math.round(value) : Number(value.toPrecision(3)),
      row.min,
      row.max,
    );
  const commit = (value: number) => (editor.preview(value), editor.settle());
  listenToSlider(
    slider,
    () =>
      editor.preview(
        (box.valueAsNumber = clamped(curve.value(slider.valueAsNumber / SLIDER_STEPS))),
      ),
    () => editor.settle(),
  );
  const onKey = (event: KeyboardEvent) => {
    const way = ARROWS[event.key];
    const now = box.valueAsNumber;
    if (event.key === 'Enter') focusView();
    if (!way || (event.target === box && /Left|Right/.test(event.key))) return;
    event.preventDefault();
    commit(clamped(isWhole ? now + way : curve.value(curve.place(now) + way * KEY_STEP)));
  };
  for (const input of [slider, box]) input.addEventListener('keydown', onKey);
  box.addEventListener('change', () => commit(box.valueAsNumber));
  return {
    element: create('div', { className: 'inputs' }, ...(row.kind === 'mask' ? [] : [slider]), box),
    show(value) {
      slider.disabled = box.disabled = value === undefined;
      box.placeholder = box.disabled ? 'none' : '';
      box.title = box.disabled ? 'Nothing in this scene has it' : '';
      slider.valueAsNumber = SLIDER_STEPS * curve.place(Number(value ?? usual));
      box.value = slider.ariaValueText = String(value ?? '');
    },
  };
}

function tripleField(row: ParamRow, name: string, editor: Editor): Field {
  let triple: readonly number[] | undefined;
  const parts = [...(row.kind === 'color' ? 'rgb' : 'xyz')].map((part, i) =>
    numberField({ ...row, kind: 'float' }, `${name} ${part}`, 0, {
      preview: (value) => editor.preview((triple ?? []).with(i, Number(value))),
      settle: () => editor.settle(),
    }),
  );
  return {
    element: create('div', {}, ...parts.map(({ element }) => element)),
    show(value) {
      triple = value as readonly number[] | undefined;
      for (const [i, part] of parts.entries()) part.show(triple?.[i]);
    },
  };
}

function choiceField(row: ParamRow, name: string, editor: Editor): Field {
  const box = create('input', { type: 'checkbox', ariaLabel: name });
  const list = create(
    'select',
    { ariaLabel: name },
    ...row.choices.map((choice) => create('option', {}, snakeCase(choice))),
  );
  const input = row.kind === 'flag' ? box : list;
  input.addEventListener('change', () => {
    editor.preview(input === box ? box.checked : list.value);
    editor.settle();
  });
  return {
    element: input,
    show(value) {
      input.disabled = value === undefined;
      box.checked = value === true;
      list.value = String(value);
    },
  };
}

/** `name` is what a screen reader calls it. */
export function createField(row: ParamRow, name: string, editor: Editor): Field {
  if (row.kind === 'flag' || row.kind === 'enum') return choiceField(row, name, editor);
  if (row.kind === 'vec3' || row.kind === 'color') return tripleField(row, name, editor);
  return numberField(row, name, Number(row.default), editor);
}
