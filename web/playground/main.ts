// Starts the page, and wires its controls to the workspace.
import { load } from '../lib/index.js';
import { Player } from './app/player.js';
import { listenToSharing } from './app/sharing.js';
import { Workspace } from './app/workspace.js';
import { all, causeOf, notify, onClick } from './ui/dom.js';
import { readForm, writeForm } from './ui/form.js';
import { listenToKeys } from './ui/keys.js';
import { listenToPointers } from './ui/pointers.js';
import { listenToToolbar, showToolbar } from './ui/toolbar.js';

function listenToPanel(workspace: Workspace): void {
  const { player } = workspace;
  for (const form of all('form')) {
    form.addEventListener('input', () => {
      player.scene.configure(readForm());
      writeForm(player.scene);
      player.wake();
    });
    form.addEventListener('change', () => { workspace.commit(); });
    form.addEventListener('submit', (event) => { event.preventDefault(); });
  }
  for (const button of all('[data-command]')) {
    button.addEventListener('click', () => {
      player.scene.command?.(button.dataset.command ?? '', player.scene.home);
      workspace.commit();
    });
  }
}

onClick('dismiss', () => { notify(''); });
addEventListener('error', ({ message }) => { notify(`Something went wrong: ${message}`, { error: true }); });
try {
  const workspace: Workspace = new Workspace(new Player(await load()), () => { showToolbar(workspace); });
  workspace.arrive();
  for (const listen of [listenToPanel, listenToToolbar, listenToSharing, listenToPointers, listenToKeys]) listen(workspace);
} catch (error) {
  notify(`The library could not start: ${causeOf(error)}`, { error: true });
}
