// npm runs this before packing, and when the package is installed from git. `npm pack --json`
// reads standard output, so the build writes to standard error.
import { execSync } from 'node:child_process';

execSync('npm run build', { stdio: ['ignore', 2, 2] });
