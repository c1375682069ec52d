// Objects of options, checked as a whole before their values are.
import { mistake, WendError } from './values.js';

const loosely = (name: string): string => name.toLowerCase().replaceAll('_', '').replace(/s$/, '');

/**
 * @internal Makes a check for options with these names. A game's own keys may lie among them, but not one that differs from an
 * option only by case, underscores or a plural. It gives a plain object, so that spreading it keeps what getters give.
 */
export function optionsCheck(...names: readonly string[]): <T extends object>(options: T) => T {
  const known = new Set(names);
  const meant = new Map(names.map((name) => [loosely(name), name]));
  return <T extends object>(options: T) => {
    const isPlain = Boolean(options as unknown) && Object.getPrototypeOf(options) === Object.prototype;
    if (!isPlain && (Object.prototype.toString.call(options) !== '[object Object]' || Symbol.dispose in options))
      throw mistake('options', `of the form { ${names.slice(0, 2).join(', ')}, ... }`, options);
    for (const key in options) {
      const name = known.has(key) ? undefined : meant.get(loosely(key));
      if (name && !(name in options)) throw new WendError('argument', `there is no option '${key}': did you mean '${name}'?`);
    }
    return isPlain ? options : Object.fromEntries(names.map((name) => [name, Reflect.get(options, name)])) as T;
  };
}
