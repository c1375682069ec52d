// Takes a scene out of the page as a link or a file, and reads files in.
import { MAX_CELLS } from '../scenes/grid/layout.js';
import { writeLayout } from '../scenes/grid/link.js';
import { readMap } from '../scenes/grid/read-map.js';
import { causeOf, element, notify, onClick } from '../ui/dom.js';
import { writeText } from './catalog.js';
import type { Workspace } from './workspace.js';

/** Well under what browsers open, since a link has to get through a message too. */
const LONGEST_LINK = 60000;
/** A saved file is this line, and then the text of a link. */
const FILE_HEADER = 'Wend playground';

function saveFile(name: string, text: string): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob([`${FILE_HEADER}\n${text}\n`], { type: 'text/plain' }));
  anchor.download = `${name.replace(/(\.wend)?\.\w+$/, '')}.wend.txt`;
  anchor.click();
  setTimeout(() => { URL.revokeObjectURL(anchor.href); }, 60000);
}

async function share(workspace: Workspace): Promise<void> {
  const { text } = workspace;
  const action = { label: 'Save a file', run: () => { saveFile(workspace.entry.name, workspace.text); } };
  if (text.length > LONGEST_LINK) {
    notify('This map is too large for a link, so nothing was copied. Send a file instead, which Open reads.', { error: true, action });
    return;
  }
  workspace.showInAddress(text);
  try {
    await navigator.clipboard.writeText(location.href);
    notify('The link is copied. It holds the map and the settings.', { action });
  } catch {
    notify('The address bar now holds the map and the settings. Copy it to share them.', { action });
  }
}

async function openFile(workspace: Workspace, file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    if (file.size > 3 * MAX_CELLS)
      throw new Error(`it is over ${(3 * MAX_CELLS) >> 20} MB, which is too large for this page. Open it with the wend command`);
    const contents = await file.text();
    const settings = workspace.entry.scene === 'grid' ? workspace.player.scene.settings : {};
    workspace.openText(file.name, contents.startsWith(FILE_HEADER)
      ? contents.slice(FILE_HEADER.length).trim()
      : writeText('grid', settings, writeLayout(readMap(contents))));
    notify(`Opened ${file.name}.`);
  } catch (error) {
    notify(`${file.name}: ${causeOf(error)}.`, { error: true });
  }
}

export function listenToSharing(workspace: Workspace): void {
  const picker = element('file', HTMLInputElement);
  onClick('share', () => { void share(workspace); });
  onClick('save', () => {
    for (const { name, text } of workspace.store.unstored) saveFile(name, text);
  });
  addEventListener('beforeunload', (event) => {
    if (workspace.store.problem) event.preventDefault();
  });
  onClick('open', () => { picker.click(); });
  picker.addEventListener('change', () => {
    void openFile(workspace, picker.files?.[0]);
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
    void openFile(workspace, event.dataTransfer?.files[0]);
  });
}
