/** Typed access to the elements of index.html. Text is only ever set as text. */

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

/** Leaves equal text alone, which a screen reader would otherwise announce again. */
export function setText(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input[type=text]");
}

export function isInDialog({ target }: Event): boolean {
  return target instanceof Element && target.matches("dialog[open], dialog[open] *");
}
