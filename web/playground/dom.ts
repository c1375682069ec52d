// Small helpers for the document.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(id: string, action: () => void): void {
  element(id, HTMLButtonElement).addEventListener('click', action);
}

let noticeTimer = 0;

/** A passing message. An error stays until it is dismissed. */
export function notify(text: string, isError = false): void {
  const notice = element('notice', HTMLElement);
  setText('notice-text', text);
  notice.hidden = text === '';
  notice.classList.toggle('error', isError);
  clearTimeout(noticeTimer);
  if (text && !isError) noticeTimer = window.setTimeout(notify, 4000, '');
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
