// Starts the Chromium that CHROMIUM names, or one on the PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

export function launch() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = process.env.CHROMIUM ?? NAMES.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!executablePath) throw new Error(`None of ${NAMES.join(', ')} is on the PATH. Install one, or set CHROMIUM.`);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
