import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The path of a Chromium: the one in $CHROMIUM, one on the PATH, or Playwright's own. */
export async function findChromium() {
  const { chromium } = await import('playwright');
  const installed =
    process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
  return installed ?? [chromium.executablePath()].find((path) => existsSync(path));
}

export function findFirefox() {
  const onMac = ['/Applications/Firefox.app/Contents/MacOS/firefox'].find((path) => existsSync(path));
  return process.env.FIREFOX ?? onPath('firefox-esr', 'firefox') ?? onMac;
}

export async function launchOptions() {
  const executablePath = await findChromium();
  if (!executablePath)
    throw new Error('No Chromium was found. Run "npm test", which installs one, or set CHROMIUM to its path.');
  return { executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] };
}

export async function launchChromium(...args) {
  const { chromium } = await import('playwright');
  const options = await launchOptions();
  return chromium.launch({ ...options, args: [...options.args, ...args] });
}
