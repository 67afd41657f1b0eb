// Finding and making elements. Users' text only ever goes in as text.

/** The element with an id, which must be of this kind. */
export function byId<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);
export const textarea = (id: string): HTMLTextAreaElement => byId(id, HTMLTextAreaElement);
export const dialog = (name: string): HTMLDialogElement => byId(`${name}-dialog`, HTMLDialogElement);

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** Whether keys and the clipboard belong to a field or a dialog just now. */
export function isTyping(): boolean {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox], [type=range])";
  return document.querySelector("dialog[open]") !== null || (document.activeElement?.matches(fields) ?? false);
}

/** A whole number of any length, with its thousands marked. */
export const grouped = (digits: string): string => BigInt(digits).toLocaleString("en");

/** What was typed, less any commas that mark thousands. */
export const ungrouped = (text: string): string => text.replace(/,(?=\d{3}(?!\d))/g, "");

/** A whole number, or its first figures and a power of ten if that is much shorter. */
export function brief(digits: string): string {
  const [, sign = "", figures = ""] = /(-?)(\d+)/.exec(digits) ?? [];
  return figures.length <= 11 ? grouped(digits) : `${sign}${figures[0]}.${figures.slice(1, 4)}e${figures.length - 1}`;
}
