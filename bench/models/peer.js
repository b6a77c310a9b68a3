// AgentScript is GPL, so it is kept apart from the project's dependencies.
import { execFileSync, execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const VERSION = '0.10.27';
const FOLDER = new URL('../../.cache/agentscript/', import.meta.url);
const MODULE = new URL(`agentscript-${VERSION}.mjs`, FOLDER);

/** Only its bundle is taken, since its dependencies name git URLs. */
function install() {
  mkdirSync(FOLDER, { recursive: true });
  const options = { cwd: fileURLToPath(FOLDER), stdio: [0, 2, 2] };
  execSync(`npm pack --silent agentscript@${VERSION}`, options);
  execFileSync('tar', ['xzf', `agentscript-${VERSION}.tgz`, 'package/dist/agentscript.js'], options);
  copyFileSync(new URL('package/dist/agentscript.js', FOLDER), MODULE);
}

export function loadAgentScript() {
  if (!existsSync(MODULE)) install();
  // It makes its colour maps on a canvas as it loads. No model here draws.
  const nothing = new Proxy(() => {}, { get: (_, key) => (key === 'data' ? [] : nothing), apply: () => nothing });
  globalThis.OffscreenCanvas ??= class {
    getContext = () => nothing;
  };
  return import(MODULE);
}
