import { spawnSync } from 'node:child_process';

export const IS_OFFLINE = process.env.OFFLINE !== undefined;

/** Saved pages name outside hosts, so this runs the script again where there is only loopback. */
export function runAgainOffline(): void {
  const again = [
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    ...process.execArgv,
    ...process.argv.slice(1),
  ];
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const { status } = spawnSync('unshare', ['--net', ...asRoot, ...again], {
    stdio: 'inherit',
    env: { ...process.env, OFFLINE: '1' },
  });
  process.exitCode = status ?? 1;
}
