// The loop that every front end shares: the store says what it wants, the crawler fetches it, the rules judge it.

import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/settings.ts';
import { Budget, type Limits } from '../crawl/budget.ts';
import { Crawler } from '../crawl/crawler.ts';
import { type Answer, answerWith, type Digests, failureOf, readFacts } from '../crawl/facts-reader.ts';
import { type Fetch, wasTooSlow } from '../crawl/fetcher.ts';
import type { Pacer } from '../crawl/pacer.ts';
import type { Read } from '../crawl/read-pool.ts';
import { PRIORITY, type Priority } from '../crawl/request-queue.ts';
import type { Baseline } from '../model/baseline.ts';
import type { RawResponse, Resource } from '../model/facts.ts';
import { type Request, REQUEST_KINDS } from '../model/request.ts';
import { isRedirectStatus } from '../model/response.ts';
import type { Site } from '../model/site.ts';
import { Judge } from '../site/judge.ts';
import { Ledger } from '../site/ledger.ts';
import type { SiteOptions } from '../site/site-state.ts';
import { SiteStore } from '../site/site-store.ts';
import { activeRules, policyOf, siteConfigOf } from './rule-policy.ts';

/** Dropping pages can change the inferred origin, which can bring them back. This ends such a swing. */
const MAX_PRUNES_PER_SETTLING = 25;

export interface EngineOptions {
  site: SiteOptions;
  /** The origin that findings' URLs are given on. */
  origin: string;
  fetch: Fetch;
  read: Read;
  pacer: Pacer;
  limits: Limits;
  /** Another host's site, where we never pass for Googlebot. */
  remote?: boolean;
  /** Fetch only what robots.txt allows this crawler. */
  obeys?: string | undefined;
  /** The site is crawled once, and not again after saves. */
  isOneOff?: boolean;
}

export interface Outcome {
  changed: boolean;
  /** The first answer, for a page that a crawl has settled without. */
  late: boolean;
  startedAt: number;
}

/** Where a front end takes part in the loop. */
export interface EngineHooks {
  /** Decides whether changed facts are believed. */
  screen?(request: Request, resource: Resource, startedAt: number): Promise<boolean> | boolean;
  answered?(request: Request, outcome: Outcome): void;
  /** Whether to settle without a page that is overdue, and call it unchecked until it answers. */
  isImpatient?(): boolean;
  /** The priority of a URL that has just become known. */
  priorityOfNew?(): Priority;
  /** Nothing is left to fetch, and every rule has run. */
  settled(): void;
  onFault(error: unknown): void;
}

export class Engine {
  readonly store: SiteStore;
  readonly site: Site;
  readonly crawler: Crawler;
  readonly pacer: Pacer;
  readonly budget: Budget;
  readonly ledger: Ledger;
  readonly judge: Judge;
  readonly read: Read;
  readonly #options: EngineOptions;
  readonly #hooks: EngineHooks;
  readonly #digests = new WeakMap<Request, Digests>();
  readonly #leftBehind = new WeakSet<Request>();
  #prunes = 0;

  constructor(options: EngineOptions, hooks: EngineHooks) {
    this.#options = options;
    this.#hooks = hooks;
    this.pacer = options.pacer;
    this.read = options.read;
    this.crawler = new Crawler({
      pacer: options.pacer,
      admits: (request, priority) => this.#admits(request, priority),
      visit: (request, fetched) => this.#visit(request, fetched),
      hungLastTime: (request) => this.#leftBehind.has(request) || wasTooSlow(this.store.answerTo(request)),
      leavesBehind: (request) => this.#leavesBehind(request),
      onDrained: () => this.#drained(),
      onFault: (error) => hooks.onFault(error),
    });
    this.store = new SiteStore(options.site, {
      wanted: (request, last) => this.crawler.hurry(request, this.#priorityOf(request, last)),
      dropped: (request) => {
        this.crawler.drop(request);
        this.budget.refund(request);
      },
    });
    this.site = this.store.site;
    this.budget = new Budget(this.site, options.limits);
    this.ledger = new Ledger(this.site, policyOf({}, options.origin, undefined));
    this.judge = new Judge(this.store, this.ledger);
    this.store.update();
    this.store.setRoots('start', [options.site.start]);
  }

  /** `listed` are the paths of `--urls`. Without a baseline, the one in force stays. */
  configure(config: Config, baseline?: Baseline, listed: readonly string[] = []): void {
    const { state } = this.store;
    state.config.set(siteConfigOf(config));
    state.listed.set(new Set(listed));
    if (baseline) state.baseline.set(new Set(baseline.indexable));
    this.ledger.policy = policyOf(config, this.#options.origin, baseline);
    this.judge.setRules(activeRules(config));
    this.store.setRoots('listed', listed);
    this.crawler.wake();
  }

  /** After an answer, so that rules run while a worker parses and never hold the thread for long. */
  judgeAhead(): void {
    // A rule might ask early for a probe that proves needless, which another host should be spared.
    if (!this.#options.remote) this.judge.judgeAhead();
  }

  digestsOf(request: Request): Digests | undefined {
    return this.#digests.get(request);
  }

  urlOf(path: string): string {
    return this.#options.origin + path;
  }

  eligiblePaths(): string[] {
    return this.site.entries().flatMap(({ eligible, path }) => (eligible ? [path] : []));
  }

  #priorityOf({ kind }: Request, last: boolean): Priority {
    if (kind === 'robots') return PRIORITY.sample;
    return last || kind === 'external' ? PRIORITY.last : (this.#hooks.priorityOfNew?.() ?? PRIORITY.normal);
  }

  /** Neither fetched nor counted as missed. */
  #isOutOfBounds(request: Request): boolean {
    const waitsForRobots = this.#options.obeys && request.kind !== 'robots' && this.site.robots.state === 'unknown';
    if (this.#options.remote && request.kind === 'googlebot') return true;
    return waitsForRobots || this.budget.leavesAlone(request) || this.store.isPastHopLimit(request);
  }

  #admits(request: Request, priority: Priority): boolean {
    if (this.#isOutOfBounds(request)) return false;
    if (this.#isDisallowed(request)) {
      const unread = `robots.txt disallows it for ${this.#options.obeys}`;
      const withheld = { status: 0, unread, headers: {}, directives: [], relations: [] };
      this.#commit(request, answerWith(withheld, this.#digests.get(request)));
      return false;
    }
    if (this.#digests.has(request)) return true;
    if (this.budget.objection(request, priority <= PRIORITY.likely)) return false;
    this.budget.spend(request);
    return true;
  }

  #isDisallowed({ kind, path }: Request): boolean {
    const { obeys } = this.#options;
    if (!obeys || kind === 'robots' || kind === 'external') return false;
    const { robots } = this.site;
    return robots.state === 'unreachable' || !robots.match(path, obeys).allowed;
  }

  #leavesBehind(request: Request): boolean {
    const { site, store } = this;
    // Without the home page, robots.txt and the probes, nothing else can be judged.
    const isSpare = (request.kind === 'page' || request.kind === 'asset') && site.entry(site.home)?.page !== undefined;
    if (!isSpare || store.answerTo(request) || !this.#hooks.isImpatient?.()) return false;
    this.#leftBehind.add(request);
    return true;
  }

  async #visit(request: Request, fetched: (failed: boolean) => void): Promise<void> {
    const startedAt = performance.now();
    const known = this.#digests.get(request);
    let response: RawResponse | undefined;
    let failure: unknown;
    try {
      response = await this.#options.fetch(request);
    } catch (error) {
      failure = error;
    }
    fetched(!response || response.status >= 500);
    const { reading } = REQUEST_KINDS[request.kind];
    const answer = response
      ? await readFacts(this.read, response, reading, known, this.#options.isOneOff)
      : failureOf(failure, known);
    if (answer.resource && (await this.#hooks.screen?.(request, answer.resource, startedAt)) === false) return;
    this.#commit(request, answer);
    const changed = known !== undefined && answer.resource !== undefined;
    this.#hooks.answered?.(request, { changed, late: this.#leftBehind.delete(request), startedAt });
  }

  #commit(request: Request, { digests, resource }: Answer): void {
    if (this.store.request(request.kind, request.path) !== request) return;
    this.#digests.set(request, digests);
    if (!resource) return;
    if (isRedirectStatus(resource.status)) this.budget.refund(request);
    this.store.answer(request, resource, Date.now());
  }

  #drained(): void {
    const { store, crawler, budget } = this;
    if (this.#prunes++ < MAX_PRUNES_PER_SETTLING) store.prune();
    const unfetched = [...crawler.setAside].filter(
      (request) => !store.answerTo(request) && !this.#isOutOfBounds(request),
    );
    for (const request of unfetched) if (!budget.objection(request, false)) crawler.enqueue(request, PRIORITY.normal);
    if (crawler.pending > 0) return;

    const awaited = [...crawler.stragglers].filter(
      (request) => this.#leftBehind.has(request) && store.request(request.kind, request.path) === request,
    );
    store.state.coverage.set(budget.coverage(unfetched, awaited), isDeepStrictEqual);
    this.judge.judge(true);
    // A rule may have asked for a probe.
    if (crawler.pending > 0) return;
    this.#prunes = 0;
    this.#hooks.settled();
  }
}
