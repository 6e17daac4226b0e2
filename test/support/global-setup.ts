import fs from 'node:fs';
import path from 'node:path';
import { canUseApt, installWithApt } from '@/cli/install-browser';
import { pagekin, scratchDir } from './pagekin';
import { findPostgres, startPostgres } from './postgres';
import { findProgram } from './processes';

/** Programs without which a few tests are skipped, with their Debian packages. */
const PACKAGES = { pgbouncer: 'pgbouncer', nginx: 'nginx-light', certutil: 'libnss3-tools' };

/** One real Postgres for all tests, and one new embedded database for each of them to copy. */
export default async function setup({ provide }) {
  const scratch = scratchDir();
  process.env.PAGEKIN_TEST_SCRATCH = scratch;

  if (!findPostgres() && canUseApt()) installWithApt(['postgresql', 'procps']);
  const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (findProgram(program) ? [] : name));
  if (missing.length > 0 && canUseApt()) installWithApt(missing);
  if (!findPostgres() && process.env.CI) throw new Error('CI must test on real Postgres, and none is installed.');
  if (!findPostgres()) console.warn('Postgres is not installed, so the tests on real Postgres are skipped.');

  const blank = path.join(scratch, 'blank');
  const [postgres, made] = await Promise.all([
    findPostgres() && startPostgres(),
    pagekin(['user', 'list'], { PAGEKIN_DATA: blank }),
  ]);
  if (made.code !== 0) throw new Error(made.stderr);
  provide('postgresUrl', postgres?.url ?? null);
  provide('blankData', blank);

  return async () => {
    await postgres?.stop();
    fs.rmSync(scratch, { recursive: true, force: true });
  };
}
