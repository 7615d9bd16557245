export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Strings among `children` become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

let messageTimer = 0;

/** Shows a line for a while, or with no `seconds` until the next. */
export function say(text: string, seconds?: number): void {
  byId('message').textContent = text;
  clearTimeout(messageTimer);
  if (seconds) messageTimer = window.setTimeout(() => say(''), 1000 * seconds);
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
