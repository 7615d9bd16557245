// The tuning panel: presets, the few parameters that matter most, and the rest behind a search.
import type { Playground } from '../playground';
import { writeScene } from '../scene/write';
import { asC, asTypeScript } from '../tuning/snippets';
import { GROUPS, MAIN_PARAMETERS, PARAMETERS, PRESETS, tuned, type Group } from '../tuning/tuning';
import { attempt, byId, create, say, setText } from './dom';
import { createField, type Field } from './fields';

/** A longer list is no longer a search's answer, and is a long way to tab through. */
const MAX_FOUND = 24;

type Format = 'c' | 'typescript' | 'scene';

export class Panel {
  /** Those that are on the page now, by their keys. */
  #fields = new Map<string, Field>();
  #copied: Format | undefined;

  constructor(private readonly playground: Playground) {
    const { tuner } = playground;
    const onClick = (id: string, action: () => void) =>
      byId(id).addEventListener('click', () => attempt(action));
    onClick('undo', () => tuner.undo());
    onClick('redo', () => tuner.redo());
    onClick('defaults', () => tuner.replace({}));
    byId('presets').append(
      ...Object.entries(PRESETS).map(([name, preset]) =>
        create(
          'button',
          { onclick: () => attempt(() => tuner.replace({ ...tuner.current, ...preset })) },
          name,
        ),
      ),
    );
    byId('groups').append(
      ...Object.values(GROUPS).map(({ title }) => create('option', { value: title })),
    );
    byId('search').addEventListener('input', () => this.#list());
    const debug = byId<HTMLInputElement>('debug');
    debug.addEventListener('change', () => (playground.debugLines.visible = debug.checked));
    for (const button of byId('copy').querySelectorAll('button'))
      button.addEventListener('click', () => void this.#copy(button.dataset.format as Format));
    tuner.addEventListener('change', () => this.refresh());
    this.#list();
  }

  /** Shows what is in force, which after a refusal is not what was asked for. */
  refresh(): void {
    const { game, tuner } = this.playground;
    const inForce = new Map<Group, ReturnType<typeof game.inForce>>();
    for (const [key, field] of this.#fields) {
      const parameter = PARAMETERS.get(key);
      if (!parameter) continue;
      if (!inForce.has(parameter.group))
        inForce.set(parameter.group, game.inForce(parameter.group));
      field.show(inForce.get(parameter.group)?.[parameter.row.cName]);
      field.element.parentElement?.classList.toggle('changed', key in tuner.current);
    }
    byId('undo').ariaDisabled = String(!tuner.canUndo);
    byId('redo').ariaDisabled = String(!tuner.canRedo);
    if (this.#copied) byId<HTMLTextAreaElement>('copied').value = this.#write(this.#copied);
  }

  /** The main parameters and those that have been changed, or else what the search finds. */
  #list(): void {
    const words = byId<HTMLInputElement>('search')
      .value.toLowerCase()
      .split(/[\s._]+/)
      .filter(Boolean);
    const having = (textOf: (key: string) => string) =>
      [...PARAMETERS.keys()].filter((key) =>
        words.every((word) => textOf(key).toLowerCase().includes(word)),
      );
    const byName = having((key) => `${key} ${this.#nameOf(key)}`);
    const found = [
      ...new Set([...byName, ...having((key) => PARAMETERS.get(key)?.row.help ?? '')]),
    ];
    const keys =
      words.length > 0
        ? found.slice(0, Math.max(byName.length, MAX_FOUND))
        : [
            ...new Set([
              ...Object.keys(MAIN_PARAMETERS),
              ...Object.keys(this.playground.tuner.current),
            ]),
          ];
    this.#fields = new Map();
    byId('parameters').replaceChildren(
      ...keys.flatMap((key) => this.#row(key, words.length > 0) ?? []),
    );
    setText(byId('found'), words.length > 0 ? `${keys.length} found` : '');
    this.refresh();
  }

  #nameOf(key: string): string {
    const parameter = PARAMETERS.get(key);
    return parameter
      ? `${GROUPS[parameter.group].title}: ${parameter.row.cName.replaceAll('_', ' ')}`
      : key;
  }

  #row(key: string, isFound: boolean): HTMLElement | undefined {
    const row = PARAMETERS.get(key)?.row;
    if (!row) return undefined;
    const { tuner } = this.playground;
    const name =
      (isFound ? undefined : MAIN_PARAMETERS[key as keyof typeof MAIN_PARAMETERS]) ??
      this.#nameOf(key);
    const field = createField(row, name, {
      preview: (value) => attempt(() => tuner.preview(key, value)),
      settle: () => tuner.settle(),
    });
    this.#fields.set(key, field);
    const label = create('span', {}, `${name} `, create('small', {}, row.unit));
    const element = create(
      'div',
      { className: 'row', title: row.help },
      label,
      field.element,
      ...(isFound ? [create('small', { className: 'help' }, row.help)] : []),
    );
    element.dataset.param = key;
    return element;
  }

  #write(format: Format): string {
    const { game, tuner } = this.playground;
    if (format === 'scene')
      return writeScene(tuned(game.arena.scene, tuner.current), game.arena.source.files);
    return (format === 'c' ? asC : asTypeScript)((group) => game.inForce(group));
  }

  async #copy(format: Format): Promise<void> {
    this.#copied = format;
    const box = Object.assign(byId<HTMLTextAreaElement>('copied'), {
      value: this.#write(format),
      hidden: false,
    });
    try {
      await navigator.clipboard.writeText(box.value);
      say('Copied.', 2);
    } catch {
      box.select();
      say('The browser keeps its clipboard shut; the text is selected for you to copy.', 5);
    }
  }
}
