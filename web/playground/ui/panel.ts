// Shows the parts of the page that belong to a scene, and what the scene reports.
import type { Report } from '../scenes/scene.js';
import { all, element, setText } from './dom.js';
import { brushes } from './form.js';

export function showScene(name: string): void {
  for (const part of all('[data-scenes]')) part.hidden = !part.dataset.scenes?.split(' ').includes(name);
  for (const tab of all('[data-tab]')) tab.setAttribute('aria-pressed', String(tab.dataset.tab === name));
  const [first] = brushes();
  if (first && !brushes().some(({ checked }) => checked)) first.checked = true;
}

export function showReport({ outcome, tone, figures, method, remark, notes = {}, hidden = {}, commands = {} }: Report): void {
  element('outcome', HTMLElement).dataset.tone = tone;
  setText('outcome', outcome);
  figures.forEach(([label, value], i) => {
    setText(`label-${i + 1}`, label);
    setText(`figure-${i + 1}`, value);
  });
  setText('method', method);
  setText('remark', remark);
  for (const row of all('[data-row]')) row.toggleAttribute('hidden', hidden[row.dataset.row ?? ''] ?? false);
  for (const note of all('[data-note]')) {
    const row = note.dataset.note ?? '';
    setText(note, hidden[row] ? '' : notes[row] ?? '');
  }
  for (const button of all('[data-command]')) {
    const { label, disabled = false } = commands[button.dataset.command ?? ''] ?? {};
    if (label) setText(button, label);
    button.toggleAttribute('disabled', disabled);
  }
}
