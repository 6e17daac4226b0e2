import { withoutCredentials } from '@/lib/formats/urls';
import { shellWord } from '@/lib/jobs/network';

const SECRET_FLAG = /^(--(?:header|cookie|basic-auth|api-key))(=|$)/;

/** The command line that started this process, as its user would type it again. Secrets are left out. */
export function commandLine(): string {
  const words = process.argv.slice(2).map((word, at, all) => {
    if (SECRET_FLAG.exec(all[at - 1] ?? '')?.[2] === '' && !word.startsWith('@')) return '…';
    return /^--[\w-]+=[^@]/.test(word) && SECRET_FLAG.test(word)
      ? word.replace(/=.*/s, '=…')
      : shellWord(word.replace(/https?:\/\/\S+/i, withoutCredentials));
  });
  const isNpmStart = process.env.npm_lifecycle_event === 'start' && process.env.npm_package_name === 'pagekin';
  return (isNpmStart ? ['npm start --', ...words.slice(1)] : ['npx pagekin', ...words]).join(' ');
}

/** The flags of this command line that only a worker of its own could follow. */
export function workerFlagsGiven(): string[] {
  return ['--proxy', '--concurrency'].filter((flag) => process.argv.some((word) => word.split('=')[0] === flag));
}
