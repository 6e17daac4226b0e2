import { Argument, Command, type Option } from 'commander';
import { LIKENESSES, METHODS } from '@/lib/analyse/types';
import { ROLES } from '@/lib/auth/actor';
import { MAX_KEY_DAYS } from '@/lib/auth/shapes';
import { RENDER_MODES } from '@/lib/render-request';
import { SEGMENTERS } from '@/lib/segment/types';
import {
  add,
  applySettings,
  choice,
  gridOption,
  ofCorpus,
  readsTables,
  remotable,
  renders,
  runsBrowser,
  wholeNumber,
} from './flags';
import { note } from './output';
import { auditing } from './site-program';
import { VERSION } from '@/lib/version';

const INPUTS = 'URLs or saved files; `-` or none reads them from standard input';

/** Each command's code is loaded when it runs, so that help and small commands start quickly. */
export function createProgram(): Command {
  const program = new Command('pagekin')
    .description('Tells a web page’s genre from its rendered layout, and shows its kin.')
    .version(VERSION)
    .option('--data <dir>', 'the data directory (or set PAGEKIN_DATA)')
    .option('--json', 'print one JSON object a line')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage and examples.')
    .configureOutput({ outputError: (text) => note(text.trimEnd()) })
    .exitOverride()
    .hook('preAction', (_, command) => {
      for (const [name, value] of Object.entries(program.opts())) command.setOptionValue(name, value);
      applySettings(command.opts());
    });
  running(program.commandsGroup('Run:'));
  classifying(program.commandsGroup('Classify:'));
  auditing(program.commandsGroup('Sites:'));
  curating(program.commandsGroup('Curate:'));
  looking(program.commandsGroup('Look at a page, with no database:'));
  keeping(program.commandsGroup('Keep:'));
  return program;
}

function running(program: Command): void {
  runsBrowser(
    add(
      program,
      'serve',
      'run the web app, a worker and the embedded database',
      'pagekin serve',
      'pagekin serve --port 8080 --allow-host localhost:4000',
    )
      .option('--port <n>', 'the port (default: 3000)', wholeNumber(0, 65535))
      .option('--host <host>', 'the address to listen on (default: 127.0.0.1)'),
  ).action(async (flags) => (await import('./commands/serve')).serveCommand(flags));

  runsBrowser(
    add(
      program,
      'worker',
      'add a worker to the farm',
      'DATABASE_URL=postgres://db.example/pagekin pagekin worker --concurrency 6',
    ),
  ).action(async (flags) => (await import('./commands/serve')).workerCommand(flags));

  add(program, 'doctor', 'check the browser, fonts, sandbox, database and disk', 'pagekin doctor').action(
    async (flags) => (await import('./commands/doctor')).doctorCommand(flags),
  );
}

function takesInputs(command: Command, formats = '.jsonl or .parquet'): Command {
  return readsTables(command.argument('[inputs...]', INPUTS))
    .option('--from <file>', 'take the inputs from a list, table, folder or archive, or from a sitemap’s or feed’s URL')
    .option('--unordered', 'print each answer as it comes')
    .option('--output <file>', `write a ${formats} file; an interrupted run resumes when repeated`);
}

function renderOption(): Option {
  const description = '`never` reads the markup alone; `auto` renders only where that is not enough (default: always)';
  return choice('--render <when>', description, RENDER_MODES);
}

function classifying(program: Command): void {
  const batch = (command: Command): Command =>
    takesInputs(command).action(async (inputs, flags) =>
      (await import('./commands/predict')).predictCommand(inputs, flags),
    );

  const predict = add(
    program,
    'predict',
    'tell pages’ types and categories; an interrupted run resumes when repeated',
    'pagekin predict https://example.com/',
    'pagekin predict saved.mhtml --corpus news --json',
    'pagekin predict --from urls.csv --keep none --map "listing=listing,collection=listing,*=other" --json',
    'pagekin predict --from crawl.warc.gz --render never --no-store --json',
    'pagekin predict --from urls.csv --map "login=account,signup=account,*=other"',
  )
    .option('--corpus <name>', 'the corpus to answer by (default: none, so the category is the page type)')
    .addOption(choice('--method <method>', 'in place of the corpus’s own', METHODS))
    .option('--map <from=to,…>', 'fold categories or page types together; * stands for the rest')
    .addOption(renderOption())
    .addOption(choice('--keep <what>', '`none` stores the answers only', ['all', 'none']))
    .option('--no-store', 'open no database, and give no neighbours')
    .option('--model <file>', 'answer by a file that `model export` wrote; implies --no-store');
  renders(remotable(batch(predict)));

  const similar = add(
    program,
    'similar',
    'list a corpus’s most similar pages, labelled or not',
    'pagekin similar https://example.com/ --corpus news --limit 20',
    'pagekin similar suspect.mhtml --corpus brands --by colour',
  ).addOption(choice('--by <what>', 'what is compared (default: layout)', LIKENESSES));
  renders(ofCorpus(batch(similar.option('--limit <n>', 'how many', wholeNumber(1, 200), 10))));
}

function curating(program: Command): void {
  const importing = add(
    program,
    'import',
    'add pages to a corpus; an interrupted run resumes when repeated',
    'pagekin import pages.csv --corpus news',
    'pagekin import crawl.warc.gz --corpus news --category article',
    'cat urls.txt | pagekin import - --corpus news --dry-run',
  )
    .argument(
      '<files...>',
      'lists, tables, saved pages, archives, folders, or the URLs of sitemaps and feeds; `-` reads standard input',
    )
    .option('--category <name>', 'the category of rows that name none')
    .option('--folders-as-categories', 'take the names of sub-folders as categories')
    .addOption(renderOption())
    .option('--dry-run', 'show what would happen, and change nothing')
    .option('--no-wait', 'return once the pages are queued');
  renders(ofCorpus(readsTables(importing))).action(async (files, flags) =>
    (await import('./commands/import')).importCommand(files, flags),
  );

  ofCorpus(
    add(
      program,
      'evaluate',
      'score a method on held-out pages',
      'pagekin evaluate --corpus news',
      'pagekin evaluate --corpus news --method paper --protocol leave-one-out --target site',
    )
      .addOption(choice('--method <method>', 'in place of the corpus’s own', METHODS))
      .addOption(
        choice('--protocol <protocol>', 'what is held out (default: by-site)', ['by-site', 'by-page', 'leave-one-out']),
      )
      .option('--test <corpus>', 'learn from all labels, and score on this other corpus’s')
      .addOption(
        choice('--render <when>', '`never` scores the answers from markup (default: always)', ['always', 'never']),
      )
      .addOption(choice('--target <target>', 'what is predicted (default: category)', ['category', 'site']))
      .option('--seed <n>', 'for the folds (default: 1)', wholeNumber(0, 2 ** 31 - 1))
      .optionsGroup('The paper’s method:')
      .addOption(choice('--tags <tags>', 'all 52 feature tags, or the three that vary most', ['all', 'reduced']))
      .addOption(gridOption())
      .option('--k <n>', 'how many neighbours vote', wholeNumber(1, 99))
      .addOption(choice('--similarity <kind>', 'Σmin/Σquery, or Σmin/Σmax', ['published', 'symmetric']))
      .optionsGroup('Options:'),
  ).action(async (flags) => (await import('./commands/evaluate')).evaluateCommand(flags));

  ofCorpus(
    add(program, 'group', 'sort unlabelled pages into templates', 'pagekin group --corpus crawl --site example.com'),
  )
    .option('--site <site>', 'only this site’s pages')
    .option('--all', 'labelled pages too')
    .action(async (flags) => (await import('./commands/curation')).groupCommand(flags));

  ofCorpus(
    add(
      program,
      'changes',
      'rank the pages of a corpus’s comparison by how much has changed',
      'pagekin changes --corpus news --limit 10',
    ),
  )
    .option('--limit <n>', 'how many', wholeNumber(1, 1e6))
    .action(async (flags) => (await import('./commands/curation')).changesCommand(flags));
}

function looking(program: Command): void {
  const look = (...about: [string, string, ...string[]]): Command =>
    renders(takesInputs(add(program, ...about), '.jsonl'));
  const extracting = (...about: [string, string, ...string[]]): Command =>
    renders(takesInputs(add(program, ...about).addOption(renderOption())));

  look('describe', 'print pages’ anglograms', 'pagekin describe page.html --grid 24x24 --json')
    .addOption(gridOption())
    .action(async (inputs, flags) => (await import('./commands/look')).describeCommand(inputs, flags));

  look(
    'segment',
    'cut pages into blocks',
    'pagekin segment https://example.com/',
    'pagekin segment page.html --method vips --granularity 7 --json',
  )
    .addOption(choice('--method <method>', 'the segmenter (default: learned)', SEGMENTERS))
    .option('--granularity <n>', 'from 1 (coarse) to 10 (fine)', wholeNumber(1, 10))
    .action(async (inputs, flags) => (await import('./commands/look')).segmentCommand(inputs, flags));

  extracting(
    'extract',
    'print pages’ main content; the JSON adds authors, dates, products and more',
    'pagekin extract https://example.com/story --markdown',
    'pagekin extract --from crawl.warc.gz --render never --output pages.parquet',
  )
    .option('--markdown', 'as Markdown; --json gives both forms')
    .option('--pictures', 'as Markdown, with the pictures and their alt text')
    .action(async (inputs, flags) => (await import('./commands/look')).extractCommand(inputs, flags));

  extracting(
    'records',
    'print a listing’s items as a table',
    'pagekin records https://example.com/shop',
    'pagekin records page-1.html page-2.html --csv > items.csv',
  )
    .option('--csv', 'one row for each record')
    .action(async (inputs, flags) => (await import('./commands/look')).recordsCommand(inputs, flags));

  renders(
    add(program, 'mcp', 'let an agent classify and extract pages, by MCP on standard input and output', 'pagekin mcp'),
  )
    .option('--ignore-robots', 'load URLs that robots.txt forbids')
    .action(async (flags) => (await import('./commands/mcp')).mcpCommand(flags));
}

function keeping(program: Command): void {
  ofCorpus(
    add(program, 'export', 'write a corpus’s pages and labels', 'pagekin export --corpus news --output news.csv'),
  )
    .addOption(choice('--format <format>', 'default: csv, or jsonl with --json', ['csv', 'jsonl']))
    .option('--predictions', 'add the model’s guess for every page')
    .option('--output <file>', 'in place of standard output')
    .action(async (flags) => (await import('./commands/curation')).exportCommand(flags));

  const example = 'pagekin model export --corpus news --output news.pagekin-model';
  ofCorpus(
    add(
      add(program, 'model', 'take a corpus’s model elsewhere', example),
      'export',
      'write it as one file, for `predict --model` and the library',
      example,
    ),
  )
    .requiredOption('--output <file>', 'the file to write')
    .action(async (flags) => (await import('./commands/model')).exportModelCommand(flags));

  add(program, 'backup', 'write all data to one file', 'pagekin backup pagekin.backup')
    .argument('<file>')
    .action(async (file, flags) => (await import('./commands/backup')).backupCommand(file, flags));

  add(
    program,
    'restore',
    'read a backup into an empty database',
    'DATABASE_URL=postgres://db.example/pagekin pagekin restore pagekin.backup',
  )
    .argument('<file>')
    .option('--replace', 'discard the data that is there')
    .action(async (file, flags) => (await import('./commands/backup')).restoreCommand(file, flags));

  accounts(
    add(
      program,
      'user',
      'manage accounts; creating the first one turns sign-in on',
      'pagekin user add owner@example.com',
      'pagekin user reset-password owner@example.com',
    ),
  );
}

function accounts(user: Command): void {
  const load = (): Promise<typeof import('./commands/user')> => import('./commands/user');
  const withPassword = (command: Command): Command =>
    command.option('--password-stdin', 'read the password from standard input instead of generating one');

  user
    .command('list')
    .description('list the accounts')
    .action(async (flags) => (await load()).listUsersCommand(flags));
  withPassword(user.command('add <email>').description('create an account'))
    .option('--name <name>', 'the name that history shows')
    .addOption(choice('--role <role>', 'default: owner for the first, then curator', ROLES))
    .action(async (email, flags) => (await load()).addUserCommand(email, flags));
  withPassword(user.command('reset-password <email>').description('set a new password, and sign the user out'))
    .option('--revoke-keys', 'also revoke the user’s API keys and withdraw their invitations')
    .action(async (email, flags) => (await load()).resetPasswordCommand(email, flags));
  user
    .command('role <email>')
    .description('change a role')
    .addArgument(new Argument('<role>').choices(ROLES))
    .action(async (email, role, flags) => (await load()).setRoleCommand(email, role, flags));
  user
    .command('remove <email>')
    .description('delete an account, with its API keys and invitations')
    .action(async (email, flags) => (await load()).removeUserCommand(email, flags));
  user
    .command('key <email>')
    .description('create an API key that acts as this user')
    .option('--name <name>', 'what it is for', 'Command line')
    .option('--expires-in-days <n>', 'let the key expire (default: never)', wholeNumber(1, MAX_KEY_DAYS))
    .action(async (email, flags) => (await load()).createKeyCommand(email, flags));
}
