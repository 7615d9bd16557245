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

/** Leaves a text that is the same alone, so that a screen reader does not read it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

let messageTimer = 0;

/** Shows a line for a while, or with no `seconds` until the next. */
export function say(text: string, seconds?: number): void {
  setText(byId('message'), text);
  clearTimeout(messageTimer);
  if (seconds) messageTimer = window.setTimeout(() => say(''), 1000 * seconds);
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Does something that the game may refuse, and says why if it does. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    say(`Not done: ${reasonOf(error)}.`, 6);
  }
}

/** Gives the keys back to the game. */
export const focusView = (): void => byId('view').focus({ preventScroll: true });
