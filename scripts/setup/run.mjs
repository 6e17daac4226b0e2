// `prepare` builds what a package ships, and `test` also finds or installs a browser.
import { setUp } from './stages.mjs';

const forTests = process.argv[2] === 'test';
// npx runs `prepare` before every command in a checkout, and the command then builds what it needs.
if (forTests || process.env.npm_command !== 'exec') await setUp({ browser: forTests, web: true });
