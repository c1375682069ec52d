// Starts the page, and wires its buttons, its dropped files and its links to the playground.
import { load } from '../lib/index.js';
import { causeOf, element, notify, onClick } from './dom.js';
import { EXAMPLES, isExample, upright } from './examples.js';
import { form, readForm, writeForm } from './form.js';
import { listenToKeys, listenToPointers } from './input.js';
import { Playground } from './playground.js';
import { readMap } from './read-map.js';
import { MAX_CELLS, type Scene } from './scene.js';
import { decode, encode } from './share.js';

const examples = element('example', HTMLSelectElement);

function example(name: keyof typeof EXAMPLES): Scene {
  const scene = EXAMPLES[name]();
  return matchMedia('(max-width: 600px) and (orientation: portrait)').matches ? upright(scene) : scene;
}

function open(playground: Playground, name: string, scene: Scene, settings = playground.settings): void {
  playground.open(scene, settings);
  writeForm(settings, scene.kind);
  examples.value = name;
  notify('');
}

function forgetLink(): void {
  history.replaceState(null, '', location.pathname + location.search);
}

function openLink(playground: Playground): void {
  if (location.hash.length < 2) return;
  try {
    const { scene, settings } = decode(location.hash.slice(1));
    open(playground, 'own', scene, settings);
  } catch (error) {
    notify(`This link cannot be opened: ${causeOf(error)}.`, true);
  }
}

async function openFile(playground: Playground, file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    if (file.size > 3 * MAX_CELLS) throw new Error('the file is too large for this page');
    const scene = readMap(await file.text());
    open(playground, 'own', scene);
    forgetLink();
    notify(`Opened ${file.name}: ${scene.width} × ${scene.height} cells.`);
  } catch (error) {
    notify(`${file.name}: ${causeOf(error)}.`, true);
  }
}

async function share(playground: Playground): Promise<void> {
  history.replaceState(null, '', `#${encode(playground.world.scene, playground.settings)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notify('The link is copied. It holds the map and the settings.');
  } catch {
    notify('The address bar now holds the map and the settings. Copy it to share them.');
  }
}

function listenToFiles(playground: Playground): void {
  const picker = element('file', HTMLInputElement);
  onClick('open', () => { picker.click(); });
  picker.addEventListener('change', () => {
    void openFile(playground, picker.files?.[0]);
    picker.value = '';
  });
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => { document.body.classList.remove('dropping'); });
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    void openFile(playground, event.dataTransfer?.files[0]);
  });
}

function listenToControls(playground: Playground): void {
  form.addEventListener('input', ({ target }) => {
    if (target === element('speed', HTMLInputElement)) return;
    playground.configure(readForm());
    writeForm(playground.settings, playground.world.scene.kind);
  });
  examples.addEventListener('change', () => {
    const name = examples.value;
    if (!isExample(name)) return;
    open(playground, name, example(name));
    forgetLink();
    if (name === 'crowd') playground.toggleArmy();
  });
  onClick('play', () => { playground.togglePlay(); });
  onClick('step', () => { playground.step(); });
  onClick('finish', () => { playground.finish(); });
  onClick('release', () => { playground.toggleArmy(); });
  onClick('share', () => { void share(playground); });
  addEventListener('hashchange', () => { openLink(playground); });
}

onClick('dismiss', () => { notify(''); });
addEventListener('error', ({ message }) => { notify(`Something went wrong: ${message}`, true); });
try {
  const scene = example('valley');
  const playground = new Playground(await load(), scene, readForm());
  writeForm(playground.settings, scene.kind);
  listenToControls(playground);
  listenToFiles(playground);
  listenToPointers(playground);
  listenToKeys(playground);
  openLink(playground);
} catch (error) {
  notify(`The library could not start: ${causeOf(error)}`, true);
}
