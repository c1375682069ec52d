// The form of settings.
import { element, setText } from './dom.js';
import { readSettings, type Scene, type Settings } from './scene.js';

export const form = element('settings', HTMLFormElement);

function controls(): (HTMLInputElement | HTMLSelectElement)[] {
  return [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input[name], select')];
}

function isToggle(control: Element): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type !== 'range';
}

/** Disabled controls count too, so that a choice outlasts a map on which it means nothing. */
export function readForm(): Settings {
  const chosen = controls().filter((control) => !isToggle(control) || control.checked);
  return readSettings(new Map(chosen.map(({ name, value }) => [name, value])));
}

/** Shows the settings, and disables those that mean nothing for them or for this kind of map. */
export function writeForm(settings: Settings, kind: Scene['kind']): void {
  const square = kind === 'square';
  const path = settings.show === 'path';
  const applies: Partial<Record<string, boolean>> = {
    moves: square, corners: square && settings.moves === '8', size: square, smooth: path && kind !== 'graph',
  };
  for (const control of controls()) {
    const value = String(settings[control.name as keyof Settings]);
    if (isToggle(control)) control.checked = control.value === value;
    else control.value = value;
    control.disabled = applies[control.name] === false;
  }
  for (const option of form.querySelectorAll<HTMLOptionElement>('option[data-square]')) option.disabled = !square;
  document.body.dataset.show = settings.show;
  setText('budget-value', String(settings.budget));
}
