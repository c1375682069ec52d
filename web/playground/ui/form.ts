// The settings of the scene that is on screen. Each scene has a form of its own.
import type { Scene, Values } from '../scenes/scene.js';
import { all, setText } from './dom.js';

function controls(): (HTMLInputElement | HTMLSelectElement)[] {
  return all('form:not([hidden]) :is(input, select)') as (HTMLInputElement | HTMLSelectElement)[];
}

function isToggle(control: Element): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type !== 'range';
}

/** Hidden controls count too, so that a choice outlasts a map on which it means nothing. */
export function readForm(): Values {
  return new Map(controls().flatMap((control): [string, string][] => {
    if (!isToggle(control) || control.checked) return [[control.name, control.value]];
    return control.type === 'checkbox' ? [[control.name, 'off']] : [];
  }));
}

export function writeForm({ settings, mixed = [] }: Scene): void {
  for (const control of controls()) {
    const value = String(settings[control.name]);
    if (isToggle(control)) control.checked = control.value === value && !mixed.includes(control.name);
    else control.value = value;
  }
  for (const label of all('form:not([hidden]) [data-value]')) setText(label, String(settings[label.dataset.value ?? '']));
}

export function brushes(): HTMLInputElement[] {
  return all('#brushes:not([hidden]) label:not([hidden]) input') as HTMLInputElement[];
}

export function chosenBrush(): string {
  return brushes().find(({ checked }) => checked)?.value ?? 'wall';
}
