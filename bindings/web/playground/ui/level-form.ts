// What was noticed in a level, with the means to put it right on the spot.
import type { ImportOptions } from '../level/model';
import { baseName } from '../level/files';
import type { Role } from '../level/survey';
import type { Findings, Source } from '../scene/arena';
import { byId, create, focusView } from './dom';

const MAX_LINES = 6;
const REMEDIES: Record<Role, string> = {
  ignore: 'Leave it out',
  collision_only: 'Make it unseen',
  visible_only: 'Make it block nothing',
  navmesh_only: 'Walk on it',
};

export const hasNews = ({ doubts, warnings, hints, unused }: Findings): boolean =>
  Boolean(doubts?.unit) ||
  Boolean(doubts?.axis) ||
  warnings.length + hints.length + unused.length > 0;

export function closeLevelForm(): void {
  byId('level').hidden = true;
  focusView();
}

/** `reopen` loads the same files with other settings. */
export function fillLevelForm(
  source: Source,
  findings: Findings,
  reopen: (source: Source) => void,
): void {
  const { level, doubts, warnings, hints, unused } = findings;
  const fix = (fixes: ImportOptions) => reopen({ ...source, fixes: { ...source.fixes, ...fixes } });
  const button = (text: string, fixes: ImportOptions) =>
    create('button', { type: 'button', onclick: () => fix(fixes) }, text);
  const line = (...children: (Node | string)[]) => create('p', {}, ...children);
  const name = baseName(level?.file ?? source.path);
  const other = level?.up === 'z' ? 'y' : 'z';
  const lines = [
    doubts?.unit &&
      line(
        `${name} ${doubts.unit}. `,
        ...doubts.guesses.map(({ scale, reason, size }) =>
          button(`×${scale} ${reason}: ${size} m`, { scale }),
        ),
      ),
    doubts?.axis &&
      line(`${name} ${doubts.axis}. `, button(`Use ${other.toUpperCase()} up`, { up: other })),
    ...hints
      .slice(0, MAX_LINES)
      .map(({ name, what, role }) =>
        line(
          `"${name}" is solid, but looks like ${what}. `,
          button(REMEDIES[role], { [role]: [...(level?.[role] ?? []), name] }),
        ),
      ),
    ...[...new Set(warnings)].slice(0, MAX_LINES).map((warning) => line(warning)),
    unused.length > 0 &&
      line(`The page does not honour these keys of the scene: ${unused.join(', ')}.`),
  ];
  byId('findings').replaceChildren(...lines.filter((each) => each instanceof HTMLElement));
  byId('level-title').textContent = name;
  const [scale, up] = [byId<HTMLInputElement>('scale'), byId<HTMLSelectElement>('up')];
  scale.valueAsNumber = level?.scale ?? 1;
  up.value = level?.up ?? 'y';
  byId('level').onsubmit = (event) => {
    event.preventDefault();
    fix({ scale: scale.valueAsNumber, up: up.value as 'y' | 'z' });
  };
}
