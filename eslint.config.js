import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Which rooms each room may import. Any room may also import the files at the top of lib. */
const ROOMS = {
  snapshot: [],
  markup: ['snapshot'],
  learn: [],
  egress: [],
  formats: [],
  db: [],
  describe: ['snapshot', 'learn'],
  segment: ['snapshot', 'learn'],
  analyse: ['snapshot', 'markup', 'describe', 'learn', 'segment'],
  render: ['snapshot', 'formats', 'egress'],
  auth: ['db'],
  schemas: ['snapshot', 'segment', 'analyse', 'formats'],
  answer: ['snapshot', 'markup', 'describe', 'segment', 'analyse', 'formats', 'schemas', 'render/limits'],
  load: ['snapshot', 'formats', 'egress', 'render', 'answer'],
  site: ['snapshot', 'learn', 'segment', 'describe', 'analyse', 'formats', 'schemas'],
  report: ['snapshot', 'analyse', 'formats', 'schemas'],
  store: ['snapshot', 'learn', 'analyse', 'answer', 'load', 'site', 'formats', 'db', 'schemas'],
  jobs: [
    'learn',
    'snapshot',
    'segment',
    'analyse',
    'answer',
    'load',
    'site',
    'egress',
    'formats',
    'db',
    'schemas',
    'store',
    'render/types',
  ],
  'use-cases': [
    'learn',
    'snapshot',
    'segment',
    'analyse',
    'answer',
    'site',
    'report',
    'formats',
    'db',
    'auth',
    'schemas',
    'store',
    'jobs',
  ],
  api: ['analyse', 'formats', 'db', 'auth', 'schemas', 'use-cases'],
};
const PURE_ROOMS = ['snapshot', 'markup', 'describe', 'learn', 'segment', 'site', 'report'];
const ALL_ROOMS = Object.keys(ROOMS);

function forbid(files, { rooms = [], except = [], folders = [], io = false }) {
  const patterns = [
    { regex: `^@/(${[...folders, 'bench', 'test', 'training'].join('|')})/`, message: 'See docs/architecture.md.' },
  ];
  if (rooms.length > 0) {
    const unless = except.map((name) => `(?!${name}$)`).join('');
    patterns.push({
      regex: `^(@/lib/|(\\.\\./)+)${unless}(${rooms.join('|')})(/|$)`,
      message: 'See docs/architecture.md.',
    });
  }
  if (io) patterns.push({ regex: '^(node:)?(fs|net|https?|child_process)(/|$)', message: 'This room does no I/O.' });
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['.next/', 'dist/', '.pagekin/', 'lib/db/generated/', 'next-env.d.ts'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{app,bench,cli,lib,library,scripts,training,workers}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['{cli,workers}/**'],
    ignores: ['cli/{main,output}.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression:matches([object.name='console'], [object.property.name=/^std(out|err)$/][property.name='write'])",
          message: 'Print through cli/output.ts, which keeps pages’ text from driving a terminal.',
        },
      ],
    },
  },
  { files: ['app/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  ...Object.entries(ROOMS).map(([room, allowed]) =>
    forbid(`lib/${room}/**`, {
      rooms: ALL_ROOMS.filter((other) => other !== room && !allowed.includes(other)),
      except: allowed.filter((name) => name.includes('/')),
      folders: ['app', 'cli', 'workers'],
      io: PURE_ROOMS.includes(room),
    }),
  ),
  forbid('app/**', { rooms: ['render', 'jobs', 'store'], folders: ['cli', 'workers'] }),
  forbid('workers/**', { rooms: ['api', 'use-cases', 'auth'], folders: ['app', 'cli'] }),
  forbid('library/**', {
    rooms: ['db', 'auth', 'store', 'jobs', 'use-cases', 'api', 'egress', 'load'],
    folders: ['app', 'cli', 'workers'],
  }),
  forbid('cli/**', { folders: ['app'] }),
);
