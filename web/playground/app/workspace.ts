// Decides what is on screen and where each change to it is kept. An example or a link becomes the user's own work at
// its first edit, and work is only ever overwritten by someone who began from its latest version.
import { causeOf, notify } from '../ui/dom.js';
import { writeForm } from '../ui/form.js';
import { exampleText, SCENES, sceneOf, writeText, type SceneName } from './catalog.js';
import { History, type Entry } from './history.js';
import type { Player } from './player.js';
import { Store, type Work } from './store.js';
import { UndoStack } from './undo.js';

function entryOf({ scene, text, name, id }: Work): Entry {
  return { scene, text, name, id };
}

export class Workspace {
  readonly store = new Store(() => localStorage);
  entry: Entry = { scene: 'grid', text: '', name: '' };
  undo = new UndoStack('');
  readonly #history = new History(() => { this.arrive(); });
  readonly #undoByWork = new Map<string, UndoStack>();
  readonly #lastByScene = new Map<SceneName, Entry>();
  /** The scene's text when it was last opened or kept. The entry's may differ, by leaving out defaults. */
  #kept = '';

  constructor(readonly player: Player, readonly onChange: () => void) {}

  get text(): string {
    return writeText(this.entry.scene, this.player.scene.settings, this.player.scene.save());
  }

  /** Whether the entry's work is in the list with the same edits. Settings are not worth a second version. */
  get isLatest(): boolean {
    const work = this.store.get(this.entry.id ?? '');
    if (!work || work.text === this.entry.text) return Boolean(work);
    const [stored, own] = [new URLSearchParams(work.text), new URLSearchParams(this.entry.text)];
    return Object.keys(this.player.scene.save()).every((name) => stored.get(name) === own.get(name));
  }

  /** Shows what the browser's present entry or address asks for: at the start, and after Back, Forward or a new link. */
  arrive(): void {
    const { entry, link } = this.#history;
    notify('');
    try {
      if (entry) this.#show(this.#recover(entry));
      else if (link) this.#show({ scene: sceneOf(link), text: link, name: 'Shared link' });
      else this.#showLatest();
      this.#history.replace(this.entry, link);
    } catch (error) {
      if (!this.entry.text) this.#show(this.#example('grid'));
      this.#history.replace(this.entry);
      notify(`This ${link ? 'link' : 'map'} cannot be opened: ${causeOf(error)}.`, { error: true });
    }
  }

  /** Goes back to where the user left a scene. */
  openScene(scene: SceneName): void {
    if (scene === this.entry.scene) return;
    const last = this.#lastByScene.get(scene);
    const work = last ? this.store.get(last.id ?? '') : this.store.list().find((each) => each.scene === scene);
    this.#go(work ? entryOf(work) : last && !last.id ? last : this.#example(scene));
  }

  openExample(name: string): void {
    this.#go(this.#example(this.entry.scene, name));
  }

  openWork(id: string): void {
    const work = this.store.get(id);
    if (work) this.#go(entryOf(work));
  }

  /** Opens a text as new work. A damaged one throws, and changes nothing. */
  openText(name: string, text: string): void {
    const scene = sceneOf(text);
    this.#show({ scene, text, name });
    this.#adopt(this.store.list().find((work) => work.name.startsWith(name) && work.text === text) ?? this.store.add(scene, name, text));
    this.#history.push(this.entry);
  }

  /** The entry that showed it stays in the history, so Back brings it back. */
  deleteWork(): void {
    const { id, name, scene } = this.entry;
    if (!id) return;
    this.store.remove(id);
    this.#go(this.#example(scene));
    notify(`Deleted “${name}”.`, { action: { label: 'Bring it back', run: () => { history.back(); } } });
  }

  /** Keeps whatever has changed since the last call. It follows each gesture, command and setting. */
  commit(): void {
    this.#keep(this.undo.record(this.#edits()));
  }

  step(direction: 'undo' | 'redo'): void {
    if (!this.undo.step(direction)) return;
    this.revert();
    this.#keep(true);
  }

  /** Takes back the edits that have not been committed. */
  revert(): void {
    if (this.#edits() !== this.undo.present) this.player.scene.restore(new URLSearchParams(this.undo.present));
    this.player.wake();
  }

  /** The link stays in the address until the next change. */
  showInAddress(link: string): void {
    this.#history.replace(this.entry, link);
  }

  #edits(): string {
    return new URLSearchParams(this.player.scene.save()).toString();
  }

  #example(scene: SceneName, wanted?: string): Entry {
    const listed = Object.entries(SCENES[scene].examples);
    const [example = '', name = ''] = listed.find(([each]) => each === wanted) ?? listed[0] ?? [];
    const settings = this.entry.text && this.entry.scene === scene ? this.player.scene.settings : {};
    const tall = matchMedia('(max-width: 600px) and (orientation: portrait)').matches;
    return { scene, example, name, text: exampleText(scene, example, settings, tall) };
  }

  #showLatest(): void {
    const [latest] = this.store.list();
    this.#show(latest ? entryOf(latest) : this.#example('grid'));
  }

  /** Puts an entry's work back in the list if it was deleted or never stored. */
  #recover(entry: Entry): Entry {
    const { id, scene, name, text, unstored, mayLag } = entry;
    if (!id) return entry;
    const work = this.store.get(id);
    if (work && (!unstored || work.text === text)) return mayLag && this.store.isStored(id) ? entryOf(work) : entry;
    const recovered = this.store.add(scene, name, text, work ? undefined : id);
    return { ...entryOf(recovered), unstored: !this.store.isStored(recovered.id) };
  }

  #go(entry: Entry): void {
    try {
      this.#show(entry);
      this.#history.push(entry);
      notify('');
    } catch (error) {
      notify(`“${entry.name}” cannot be opened: ${causeOf(error)}.`, { error: true });
      this.onChange();
    }
  }

  #show(entry: Entry): void {
    this.player.open(entry.text);
    if (entry.example === 'crowd') this.player.scene.command?.('release', this.player.scene.home);
    const [edits, earlier] = [this.#edits(), this.#undoByWork.get(entry.id ?? '')];
    this.undo = earlier?.present === edits ? earlier : new UndoStack(edits);
    this.#setEntry(entry);
  }

  #keep(edited: boolean): void {
    const { text, entry } = this;
    this.player.wake();
    writeForm(this.player.scene);
    if (text === this.#kept) return;
    const work = this.store.get(entry.id ?? '');
    if (this.#history.link) notify('');
    if (work && this.isLatest) {
      this.#adopt(this.store.put({ ...work, text }));
    } else if (edited || (entry.id && !work)) {
      this.#adopt(this.store.add(entry.scene, SCENES[entry.scene].ownName, text));
      if (work) notify(`“${work.name}” has a newer version. Both are kept: this one is “${this.entry.name}”.`);
    } else {
      this.#setEntry({ ...entry, text });
    }
    this.#history.replace(this.entry);
  }

  #adopt(work: Work): void {
    this.#setEntry({ ...entryOf(work), unstored: !this.store.isStored(work.id) });
  }

  #setEntry(entry: Entry): void {
    this.entry = entry;
    this.#kept = this.text;
    this.#lastByScene.set(entry.scene, entry);
    if (entry.id) this.#undoByWork.set(entry.id, this.undo);
    this.onChange();
  }
}
