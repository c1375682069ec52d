// Small helpers for the document.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

export function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(target: string | Element, text: string): void {
  const node = typeof target === 'string' ? element(target, HTMLElement) : target;
  if (node.textContent !== text) node.textContent = text;
}

export function onClick(id: string, action: () => void): void {
  element(id, HTMLButtonElement).addEventListener('click', action);
}

let noticeTimer = 0;

interface NoticeOptions {
  error?: boolean;
  action?: { label: string; run: () => void };
}

/** A passing message, perhaps with a button. An error stays until it is dismissed. */
export function notify(text: string, { error = false, action }: NoticeOptions = {}): void {
  const [notice, button] = [element('notice', HTMLElement), element('notice-action', HTMLButtonElement)];
  setText('notice-text', text);
  setText(button, action?.label ?? '');
  button.hidden = !action;
  button.onclick = action?.run ?? null;
  notice.hidden = text === '';
  notice.classList.toggle('error', error);
  clearTimeout(noticeTimer);
  if (text && !error) noticeTimer = window.setTimeout(notify, 8000, '');
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
