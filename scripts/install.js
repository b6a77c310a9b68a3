// Installs what a fresh clone lacks: the packages and, when a flag asks, the programs that the tests drive and the Lua linter.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findFirefox, onPath } from './browser.js';

const run = (command) =>
  execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

const locked = Object.entries(read('package-lock.json').packages).filter(([path, { optional }]) => path && !optional);
if (locked.some(([path, { version }]) => read(`${path}/package.json`)?.version !== version))
  run('npm ci --ignore-scripts --include=dev');

function installWithApt(name) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n ';
  try {
    if (onPath('apt-get'))
      run(`${sudo}apt-get update -qq && ${sudo}apt-get install -y -qq --no-install-recommends ${name}`);
  } catch {
    console.error(`apt-get could not install ${name}.`);
  }
}

if (process.argv.includes('--chromium')) {
  if (!(await findChromium())) installWithApt('chromium');
  if (!(await findChromium())) run('npx playwright install chromium');
}
if (process.argv.includes('--firefox') && !findFirefox()) installWithApt('firefox-esr');
if (process.argv.includes('--parallel') && !onPath('parallel')) installWithApt('parallel');
if (process.argv.includes('--luacheck')) {
  if (!onPath('luacheck', 'luacheck.exe')) installWithApt('lua-check');
  if (!onPath('luacheck', 'luacheck.exe')) throw new Error('No luacheck was found. Try "luarocks install luacheck".');
}
