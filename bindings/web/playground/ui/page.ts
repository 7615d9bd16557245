// The page's buttons and its drop target.
import { TOOLS, type Tool } from '../game/tools';
import type { Playground } from '../playground';
import { byId, create, say } from './dom';
import { buildPanel } from './panel';
import { SNIPPETS } from './snippets';

const SVG = 'http://www.w3.org/2000/svg';

function toolButton(tool: Tool, index: number, choose: () => void): HTMLElement {
  const icon = document.createElementNS(SVG, 'svg');
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', tool.icon);
  const button = create(
    'button',
    { ariaLabel: tool.name, onclick: choose },
    create('small', {}, String(index + 1)),
    icon,
    tool.name,
  );
  button.style.setProperty('--tool', tool.color);
  return button;
}

export function showTool(tool: Tool): void {
  byId('hint').textContent = tool.hint;
  for (const button of byId('tools').children)
    button.ariaPressed = String(button.ariaLabel === tool.name);
}

async function copy(text: string): Promise<void> {
  const box = Object.assign(byId<HTMLTextAreaElement>('copied'), { value: text, hidden: false });
  try {
    await navigator.clipboard.writeText(text);
    say('Copied.', 2);
  } catch {
    box.select();
    say('The browser keeps its clipboard shut; the text is selected for you to copy.', 5);
  }
}

function acceptFiles(open: (file: File) => Promise<void>): void {
  const picker = byId<HTMLInputElement>('file');
  const take = (files?: FileList | null) => files?.[0] && void open(files[0]);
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

export function wirePage(playground: Playground): void {
  const { settings } = playground;
  byId('tools').append(
    ...Object.values(TOOLS).map((tool, i) => toolButton(tool, i, () => playground.chooseTool(i))),
  );
  byId('reset').addEventListener('click', () => playground.restart());
  byId('tune').addEventListener('click', () => {
    byId('tune').ariaExpanded = String(!byId('panel').toggleAttribute('hidden'));
  });
  const debug = byId<HTMLInputElement>('debug');
  debug.addEventListener('change', () => (playground.debugLines.visible = debug.checked));
  for (const button of byId('copy').querySelectorAll('button')) {
    const write = SNIPPETS[button.dataset.format as keyof typeof SNIPPETS];
    button.addEventListener('click', () => void copy(write(settings, playground.game.arena)));
  }
  // After a click, the keys belong to the game again.
  addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element)
      target.closest<HTMLElement>('button, summary, [type=range], [type=checkbox]')?.blur();
  });
  buildPanel(settings, (group) => playground.game.tune(group));
  acceptFiles((file) => playground.open(file));
  playground.chooseTool(0);
}
