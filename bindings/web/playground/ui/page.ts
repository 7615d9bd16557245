// The page's buttons, its keys and its drop target.
import { TOOLS, type Tool } from '../game/tools';
import type { Playground } from '../playground';
import { SCENES } from '../tuning/address';
import { attempt, byId, create, focusView } from './dom';
import { closeLevelForm } from './level-form';

const SVG = 'http://www.w3.org/2000/svg';

function toolButton(tool: Tool, index: number, choose: () => void): HTMLElement {
  const icon = document.createElementNS(SVG, 'svg');
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.setAttribute('aria-hidden', 'true');
  icon.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', tool.icon);
  const button = create(
    'button',
    { ariaLabel: tool.name, ariaKeyShortcuts: String(index + 1), onclick: choose },
    create('small', {}, String(index + 1)),
    icon,
    create('span', {}, tool.name),
  );
  // While another finger is down, as on the stick, a browser makes no click of a tap.
  button.addEventListener('pointerdown', ({ pointerType }) => pointerType === 'touch' && choose());
  button.style.setProperty('--tool', tool.color);
  return button;
}

export function showTool(tool: Tool, isRound: boolean): void {
  byId('hint').replaceChildren(
    create('b', {}, `${tool.name}. `),
    isRound ? 'Swallow the most before time is up. A larger hole swallows you.' : tool.hint,
  );
  document.body.classList.toggle('round', isRound);
  for (const button of byId('tools').querySelectorAll('button')) {
    button.ariaPressed = String(button.ariaLabel === tool.name);
    button.tabIndex = button.ariaLabel === tool.name ? 0 : -1;
  }
}

function wireTools(playground: Playground): void {
  const buttons = Object.values(TOOLS).map((tool, i) =>
    toolButton(tool, i, () => playground.chooseTool(i)),
  );
  byId('tools').append(...buttons);
  // The bar is one tab stop, and arrows move within it.
  byId('tools').addEventListener('keydown', ({ key, target }) => {
    const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
    const next = buttons.at((buttons.indexOf(target as HTMLElement) + step) % buttons.length);
    if (!step) return;
    next?.click();
    next?.focus();
  });
}

function acceptFiles(open: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>('file');
  const take = (files?: FileList | null) => files?.length && open([...files]);
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    take(picker.files);
    picker.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') take(event.dataTransfer?.files);
    });
  }
}

function showPanel(isShown: boolean): void {
  byId('panel').hidden = !isShown;
  byId('tune').ariaExpanded = String(isShown);
}

function wireKeys({ tuner }: Playground): void {
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    const isInPanel = target instanceof Node && byId('panel').contains(target);
    if (key === 'Escape' && !byId('level').hidden && !isInPanel) closeLevelForm();
    else if (key === 'Escape' && !byId('panel').hidden) {
      showPanel(false);
      if (isInPanel) byId('tune').focus();
    }
    const isTyping =
      target instanceof Element && target.matches('[type=search], [type=number], textarea');
    if (key.toLowerCase() === 'z' && (event.ctrlKey || event.metaKey) && !isTyping) {
      event.preventDefault();
      attempt(() => (event.shiftKey ? tuner.redo() : tuner.undo()));
    }
  });
}

/** After a click or a tap on a control, the keys belong to the game again. A keyboard's user keeps their place. */
function returnFocusAfterPointing(): void {
  let isPointing = false;
  addEventListener('pointerdown', () => (isPointing = true), true);
  addEventListener('keydown', () => (isPointing = false), true);
  const after = (type: string, selector: string) =>
    addEventListener(
      type,
      ({ target }) =>
        isPointing && target instanceof Element && target.closest(selector) && focusView(),
    );
  after('click', 'button, [type=checkbox]');
  after('change', 'select');
}

export function wirePage(playground: Playground): void {
  wireTools(playground);
  const scenes = byId<HTMLSelectElement>('scenes');
  scenes.append(
    ...Object.entries(SCENES).map(([value, title]) => create('option', { value }, title)),
  );
  scenes.addEventListener('change', () => void playground.openShipped(scenes.value));
  byId('reset').addEventListener('click', () => attempt(() => playground.restart()));
  byId('tune').addEventListener('click', () => showPanel(byId('panel').hidden));
  byId('show-level').addEventListener('click', () => (byId('level').hidden = false));
  byId('close-level').addEventListener('click', closeLevelForm);
  addEventListener('hashchange', () => void playground.followAddress());
  wireKeys(playground);
  returnFocusAfterPointing();
  acceptFiles((files) => void playground.openFiles(files));
}
