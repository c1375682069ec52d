// The scene tabs, the list of examples and of the user's work, and the buttons beside it.
import { isSceneName, SCENES } from '../app/catalog.js';
import type { Workspace } from '../app/workspace.js';
import { all, element, onClick, setText } from './dom.js';

const PROBLEMS = {
  full: (work: string) => `This browser's storage is full, so ${work} will be lost when you leave. Delete a map, or save a file.`,
  blocked: (work: string) => `This browser blocks storage, so ${work} will be lost when you leave.`,
};

function group(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement[] {
  const optgroup = document.createElement('optgroup');
  optgroup.label = label;
  optgroup.append(...options);
  return options.length > 0 ? [optgroup] : [];
}

export function showToolbar({ entry, store, undo, isLatest }: Workspace): void {
  const list = element('example', HTMLSelectElement);
  const works = store.list().filter(({ scene }) => scene === entry.scene)
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const value = entry.example ?? (isLatest ? `work:${entry.id ?? ''}` : '');
  list.replaceChildren(
    ...(value ? [] : [new Option(entry.id ? `${entry.name} (earlier version)` : entry.name, '')]),
    ...group('Your work', works.map(({ name, id }) => new Option(name, `work:${id}`))),
    ...group('Examples', Object.entries(SCENES[entry.scene].examples).map(([name, title]) => new Option(title, name))),
  );
  list.value = value;
  element('delete', HTMLButtonElement).disabled = !isLatest;
  element('undo', HTMLButtonElement).disabled = !undo.canUndo;
  element('redo', HTMLButtonElement).disabled = !undo.canRedo;
  element('warning', HTMLElement).hidden = !store.problem;
  setText('warning-text', store.problem ? PROBLEMS[store.problem](store.unstored.map(({ name }) => `“${name}”`).join(' and ')) : '');
}

export function listenToToolbar(workspace: Workspace): void {
  const list = element('example', HTMLSelectElement);
  list.addEventListener('change', () => {
    if (list.value.startsWith('work:')) workspace.openWork(list.value.slice('work:'.length));
    else workspace.openExample(list.value);
  });
  for (const tab of all('[data-tab]')) {
    tab.addEventListener('click', () => {
      if (isSceneName(tab.dataset.tab)) workspace.openScene(tab.dataset.tab);
    });
  }
  onClick('delete', () => { workspace.deleteWork(); });
  onClick('undo', () => { workspace.step('undo'); });
  onClick('redo', () => { workspace.step('redo'); });
  addEventListener('storage', () => { showToolbar(workspace); });
}
