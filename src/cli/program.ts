// The commands. Each loads its code only when it runs, so that --help is instant.

import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { AuditError } from '../model/audit-error.ts';
import { ACCEPT_FLAGS, addFlags, CHECK_FLAGS, LIVE_FLAGS, overridesOf } from './flags.ts';
import type { Invocation } from './invocation.ts';
import { EXIT, type Shutdown } from './shutdown.ts';

const EXAMPLES = `
Examples:
  crawlight                          run the project's dev script and sit in front of it
  crawlight -- npm run dev           the same, with a command of your choice
  crawlight http://localhost:5173    sit in front of a server that is running
  crawlight check dist               audit a build folder once

Exit status: 0 nothing failed, 1 findings failed, 2 could not audit.`;

/** The parsing worker takes as long to start as the rest takes to load, so the two overlap. */
async function loadAudit() {
  (await import('../auditor/head-start.ts')).startReadPoolEarly();
  return import('./check-command.ts');
}

/** Resolves to the exit status. */
export async function runProgram(argv: string[], shutdown: Shutdown): Promise<number> {
  const separator = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const command = separator < argv.length ? argv.slice(separator + 1) : undefined;
  let status: number = EXIT.passed;

  function run(load: () => Promise<(invocation: Invocation, args: string[]) => Promise<number>>) {
    return async function (this: Command) {
      const [target] = this.args;
      if (command?.length === 0) throw new AuditError('Name a command after "--", such as: crawlight -- npm run dev');
      if (command && target)
        throw new AuditError(`Give ${target} or a command, not both. With a command, --upstream names its server.`);
      status = await (await load())({ target, command, overrides: overridesOf(this), shutdown }, this.args);
    };
  }

  const program = new Command('crawlight')
    .description('Shows how search engines see your site, as you save.')
    .version(manifest.version)
    .usage('[flags] [url | -- command]')
    .argument('[url]', 'a running server, such as 5173 or http://localhost:5173')
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Run crawlight --help for the commands and flags. A command to start goes after "--".')
    .addHelpText('after', EXAMPLES);
  const add = (usage: string, description: string, flags = {}) =>
    addFlags(program.command(usage).description(description), flags);

  addFlags(program, LIVE_FLAGS).action(run(async () => (await import('./live-command.ts')).liveCommand));
  add('demo', 'try it on a scratch copy of the practice shop', LIVE_FLAGS).action(
    run(async () => (await import('./demo-command.ts')).demoCommand),
  );
  add('check [target]', 'audit a URL, a build folder or a command once, and exit', CHECK_FLAGS).action(
    run(async () => (await loadAudit()).checkCommand),
  );
  add('accept [target]', "write today's findings and indexable URLs to the baseline", ACCEPT_FLAGS).action(
    run(async () => (await loadAudit()).acceptCommand),
  );
  add('robots <file-or-url> [urls...]', 'lint a robots.txt, and say which line decides each URL', {
    '--agent <name>': 'the crawler to answer for (default: Googlebot)',
  }).action(run(async () => (await import('./robots-command.ts')).robotsCommand));
  add('rules', 'list the rules', { '--format <name>': 'pretty or json' }).action(
    run(async () => (await import('./rules-command.ts')).rulesCommand),
  );
  add('explain <rule>', "one rule's reason, examples and fix").action(
    run(async () => (await import('./rules-command.ts')).explainCommand),
  );
  add('lsp', 'the language server, for editors', {
    '--stdio': 'speak over stdin and stdout (the only way)',
    '--clientProcessId <pid>': 'end when this process does',
    '--root <dir>': "the project (default: the editor's folders)",
  }).action(run(async () => (await import('./lsp-command.ts')).lspCommand));
  add('mcp', 'the MCP server, for coding agents', {
    '--root <dir>': 'the project (default: the current folder)',
  }).action(run(async () => (await import('./mcp-command.ts')).mcpCommand));

  await program.parseAsync(argv.slice(0, separator), { from: 'user' });
  return status;
}
