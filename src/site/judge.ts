// Decides which rules run again, and runs them.

import type { Entry, Site } from '../model/site.ts';
import { messageOf } from '../model/wording.ts';
import type { Problem, Rule, Scopes } from '../rules/rule.ts';
import type { UrlNode } from './graph.ts';
import type { Ledger, Origin } from './ledger.ts';
import type { SiteStore } from './site-store.ts';
import { Reader, startRecording, stopRecording } from './tracking.ts';

const IN_SCOPE: Record<keyof Scopes, (entry: Entry) => boolean> = {
  eligible: ({ eligible, awaitsRender }) => eligible && !awaitsRender,
  page: ({ page, blocked }) => page !== undefined && !blocked,
  url: ({ kind, blocked, outcome }) => kind === 'page' && !blocked && outcome !== 'unverified',
  'any-url': ({ kind }) => kind === 'page',
  asset: ({ kind }) => kind === 'asset',
  site: () => false,
};

type RulesByScope = { applies: (entry: Entry) => boolean; rules: Rule[] }[];

function groupByScope(rules: readonly Rule[]): RulesByScope {
  return Object.entries(IN_SCOPE).map(([scope, applies]) => ({
    applies,
    rules: rules.filter(({ on }) => on === scope),
  }));
}

export const appliesTo = (rule: Rule, entry: Entry): boolean => IN_SCOPE[rule.on](entry);

/** A rule that goes over many pages in a row finds its code in the processor's caches, and so do this many pages' facts. */
export const JUDGED_TOGETHER = 12;

const NO_OPTIONS = Object.freeze({});

/** A rule that throws loses its own findings and no others. */
export function runRule(rule: Rule, entry: Entry | undefined, site: Site): { problems: Problem[]; fault?: string } {
  const problems: Problem[] = [];
  try {
    rule.check({ entry, site, options: rule.options ?? NO_OPTIONS, report: (problem) => problems.push(problem) });
    return { problems };
  } catch (error) {
    return { problems: [], fault: `The rule ${rule.id} failed on ${entry?.path ?? 'the site'}: ${messageOf(error)}` };
  }
}

/** One rule on one URL, or on the site. Kept only if it found or read anything. */
class RuleRun extends Reader implements Origin {
  readonly rule: Rule;
  readonly node: UrlNode | undefined;
  readonly path: string;
  readonly #queue: Set<RuleRun>;

  constructor(rule: Rule, node: UrlNode | undefined, path: string, queue: Set<RuleRun>) {
    super();
    this.rule = rule;
    this.node = node;
    this.path = path;
    this.#queue = queue;
  }

  invalidate(): void {
    this.#queue.add(this);
  }
}

export class Judge {
  readonly #store: SiteStore;
  readonly #ledger: Ledger;
  readonly #faults = new Map<RuleRun, string>();
  readonly #kept = new Map<UrlNode | undefined, Map<Rule, RuleRun>>();
  readonly #invalid = new Set<RuleRun>();
  /** Changed nodes that the `whenSettled` rules have not seen yet. */
  readonly #deferred = new Set<UrlNode>();
  #rules: readonly Rule[] = [];
  #prompt: RulesByScope = [];
  #patient: RulesByScope = [];

  constructor(store: SiteStore, ledger: Ledger) {
    this.#store = store;
    this.#ledger = ledger;
  }

  get rules(): readonly Rule[] {
    return this.#rules;
  }

  /** The first failure of each rule that fails at present. */
  faults(): Map<string, string> {
    return new Map([...this.#faults].reverse().map(([{ rule }, message]) => [rule.id, message]));
  }

  setRules(rules: readonly Rule[]): void {
    for (const runs of this.#kept.values()) for (const run of runs.values()) this.#discard(run);
    this.#rules = rules;
    this.#prompt = groupByScope(rules.filter((rule) => !rule.whenSettled));
    this.#patient = groupByScope(rules.filter((rule) => rule.whenSettled));
    for (const rule of rules) if (rule.on === 'site') this.#keep(rule, undefined).invalidate();
    for (const node of this.#store.nodes()) this.#store.changed.add(node);
  }

  /** Runs what has changed. Rules that judge the whole site wait for a call with `settled`. */
  judge(settled: boolean): void {
    this.#store.prepareForRules();
    this.#judgeChanged();
    if (settled) {
      this.#judgeNodes([...this.#deferred], this.#patient);
      this.#deferred.clear();
    }
    for (const run of this.#invalid) if (settled || !run.rule.whenSettled) this.#run(run.rule, run.node, run);
  }

  /** Runs the rules on pages that have changed. What they read elsewhere may change yet, and then waits for `judge`. */
  judgeAhead(): void {
    this.#store.prepareAhead();
    this.#judgeChanged();
  }

  #judgeChanged(): void {
    const { changed } = this.#store;
    this.#judgeNodes([...changed], this.#prompt);
    for (const node of changed) this.#deferred.add(node);
    changed.clear();
  }

  #judgeNodes(nodes: readonly UrlNode[], byScope: RulesByScope): void {
    for (let at = 0; at < nodes.length; at += JUDGED_TOGETHER) {
      const batch = nodes
        .slice(at, at + JUDGED_TOGETHER)
        .map((node) => ({ node, entry: node.entry.peek(), kept: this.#kept.get(node) }));
      for (const { entry, kept } of batch) {
        for (const run of kept?.values() ?? []) if (!entry || !appliesTo(run.rule, entry)) this.#discard(run);
      }
      for (const { applies, rules } of byScope) {
        const inScope = batch.filter(({ entry }) => entry && applies(entry));
        for (const rule of rules) for (const { node, kept } of inScope) this.#run(rule, node, kept?.get(rule));
      }
    }
  }

  #run(rule: Rule, node: UrlNode | undefined, previous: RuleRun | undefined): void {
    const outer = startRecording();
    const { problems, fault } = runRule(rule, node?.entry.peek(), this.#store.site);
    const reads = stopRecording(outer);
    if (reads.length + problems.length === 0 && !previous && !fault) return;

    const run = previous ?? this.#keep(rule, node);
    this.#invalid.delete(run);
    run.listen(reads);
    this.#ledger.record(run, problems);
    if (fault) this.#faults.set(run, fault);
    else this.#faults.delete(run);
  }

  #keep(rule: Rule, node: UrlNode | undefined): RuleRun {
    const run = new RuleRun(rule, node, node?.path ?? this.#store.site.start, this.#invalid);
    this.#kept.set(node, (this.#kept.get(node) ?? new Map<Rule, RuleRun>()).set(rule, run));
    return run;
  }

  #discard(run: RuleRun): void {
    run.listen([]);
    this.#invalid.delete(run);
    this.#faults.delete(run);
    this.#ledger.record(run, []);
    const kept = this.#kept.get(run.node);
    kept?.delete(run.rule);
    if (kept?.size === 0) this.#kept.delete(run.node);
  }
}
