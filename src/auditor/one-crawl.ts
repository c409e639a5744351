// A crawl with an end, for `check`: it waits out a short restart or a rate limit, and otherwise gives up.

import { guardAgainstCrashes } from '../crawl/crash-guard.ts';
import { AuditError } from '../model/audit-error.ts';
import { count } from '../model/wording.ts';
import { JUDGED_TOGETHER } from '../site/judge.ts';
import { Engine, type EngineOptions } from './engine.ts';
import { rateLimitScreen } from './rate-limits.ts';
import { isTrouble, ServerHealth } from './server-health.ts';
import type { Notice } from './summary.ts';

const OUTAGE_PATIENCE_MS = 10_000;

export class OneCrawl {
  readonly engine: Engine;
  readonly #health: ServerHealth;
  #waiter: { resolve(): void; reject(error: unknown): void } | undefined;
  #failure: { error: unknown } | undefined;
  #deadline: NodeJS.Timeout | undefined;

  constructor(options: EngineOptions, onNotice: (notice: Notice) => void) {
    this.engine = new Engine(
      { ...options, fetch: guardAgainstCrashes(options.fetch).fetch, isOneOff: true },
      {
        screen: (request, resource) => withinRateLimits(request, resource) && this.#health.screen(request, resource),
        answered: (request) => {
          this.#health.answered(request);
          if (this.engine.store.changed.size >= JUDGED_TOGETHER) this.engine.judgeAhead();
        },
        settled: () => this.#waiter?.resolve(),
        onFault: (error) => this.fail(error),
      },
    );
    const withinRateLimits = rateLimitScreen(this.engine, (ms) => {
      if (ms >= 5000)
        onNotice({ level: 'info', message: `The server asks us to wait ${count(Math.round(ms / 1000), 'second')}.` });
    });
    this.#health = new ServerHealth(this.engine, {
      // A home page that was broken from the first is a finding.
      isOutage: (resource, previous) =>
        isTrouble(resource) && (resource.status === 0 || (previous?.status ?? 500) < 500),
      onDown: () => (this.#deadline ??= setTimeout(() => this.#giveUp(options.origin), OUTAGE_PATIENCE_MS)),
      onUp: () => this.#stopWaiting(),
    });
  }

  settled(): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure.error);
    this.engine.crawler.wake();
    return new Promise((resolve, reject) => (this.#waiter = { resolve, reject }));
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
    this.close();
    this.#waiter?.reject(error);
  }

  close(): void {
    this.engine.crawler.setState('stopped');
    this.#health.close();
    this.#stopWaiting();
  }

  #stopWaiting(): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #giveUp(origin: string): void {
    const cause = `${origin} went down during the audit and now ${this.#health.outage}`;
    this.fail(new AuditError(`${cause}. Look at its output, then run the audit again.`));
  }
}
