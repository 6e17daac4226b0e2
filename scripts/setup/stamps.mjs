import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/**
 * Runs `build` unless `output` was last built from these same inputs.
 * @param {string} output A folder.
 * @param {string[]} inputs Files and folders.
 * @param {() => void | Promise<void>} build
 * @returns {Promise<void>}
 */
export async function whenChanged(output, inputs, build) {
  const stamp = path.join(output, '.built-from');
  const hash = hashOf(inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === hash) return;
  fs.rmSync(stamp, { force: true });
  await build();
  fs.writeFileSync(stamp, hash);
}

/**
 * @param {string[]} inputs
 * @returns {string}
 */
function hashOf(inputs) {
  const hash = createHash('sha256');
  /** @param {string} file */
  const add = (file) => {
    if (!fs.statSync(file).isDirectory()) hash.update(path.basename(file)).update(fs.readFileSync(file));
    else for (const name of fs.readdirSync(file).sort()) add(path.join(file, name));
  };
  inputs.forEach(add);
  return hash.digest('hex');
}
