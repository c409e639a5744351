// From a URL and the user's settings to all that an engine needs.

import { requestHeaders } from '../config/headers.ts';
import type { Settings } from '../config/settings.ts';
import { type Limits, LOCAL_MAX_PAGES, REMOTE_MAX_MS, REMOTE_MAX_PAGES, remoteSamples } from '../crawl/budget.ts';
import { inEitherEscapeCase } from '../crawl/escape-case.ts';
import { type Fetch, ROBOTS_AGENT } from '../crawl/fetcher.ts';
import { makeContact } from '../crawl/first-contact.ts';
import { type Pace, Pacer, PACES } from '../crawl/pacer.ts';
import { takeReadPool } from '../crawl/read-pool.ts';
import type { HostRedirects } from '../deploy/host-redirects.ts';
import { pathOfUrl } from '../model/address.ts';
import type { Framework } from '../model/framework.ts';
import { containerAlias, isPrivateHost } from '../model/origins.ts';
import { recogniseFramework } from '../servers/recognise.ts';
import type { EngineOptions } from './engine.ts';
import { withHostRedirects } from './host-answers.ts';

const REMOTE_BODY_WITHIN_MS = 60_000;

export interface Target {
  url: string;
  /** The dev server itself printed `url`, so any path in it is the site's base. */
  announced?: boolean | undefined;
  /** The package that serves it, in a monorepo. */
  folder?: string | undefined;
  /** Where people reach it through us. The first is the origin that findings are given on. */
  proxyOrigins?: readonly string[] | undefined;
}

/** Hears of each request that the crawler sends. */
export type RequestListener = (path: string, framework: Framework) => void;

interface ConnectOptions {
  mode: 'live' | 'check';
  redirects: () => HostRedirects;
  onRequest: RequestListener | undefined;
}

export interface Upstream extends EngineOptions {
  framework: Framework;
  close(): Promise<void>;
}

export function isRemote({ url }: Target, settings: Settings): boolean {
  return settings.remote ?? !isPrivateHost(new URL(url).hostname);
}

/** Where to look for `_redirects` and `vercel.json`. Another host applies its own. */
export function hostFoldersOf(target: Target, settings: Settings): string[] {
  return isRemote(target, settings) ? [] : [target.folder ?? settings.root, settings.root];
}

function paceOf(usual: Pace, { concurrency }: Settings): Pace {
  return concurrency ? { ...usual, least: Math.min(usual.least, concurrency), most: concurrency } : usual;
}

function limitsOf(remote: boolean, settings: Settings): Limits {
  const maxPages = settings.maxPages ?? (remote ? REMOTE_MAX_PAGES : LOCAL_MAX_PAGES);
  if (!remote) return { maxPages, samplesPerPattern: () => undefined, skipsNofollow: false };
  const samplesPerPattern = () => remoteSamples(maxPages);
  return { maxPages, maxMs: REMOTE_MAX_MS, samplesPerPattern, skipsNofollow: !settings.followNofollow };
}

function asProductionWould(fetch: Fetch, origin: string, framework: Framework, onRequest?: RequestListener): Fetch {
  return async ({ kind, path }) => {
    const target = framework.requestTarget?.(kind, path) ?? path;
    onRequest?.(target, framework);
    const sent = await fetch({ kind, path: target });
    const response = { ...sent, url: origin + path };
    return framework.asInProduction?.(response) ?? response;
  };
}

export async function connect(target: Target, settings: Settings, options: ConnectOptions): Promise<Upstream> {
  const { mode, redirects, onRequest } = options;
  const url = new URL(target.url);
  const remote = isRemote(target, settings);
  const obeysRobots = remote && !settings.ignoreRobots;
  const pace = paceOf(remote ? PACES.remote : PACES[mode], settings);
  // The worker starts while the first request is out.
  const pool = takeReadPool();
  const { origin, fetcher, response } = await makeContact(url, {
    headers: requestHeaders(settings),
    insecure: settings.insecure,
    gapMs: pace.gapMs,
    obeysRobots,
    ...(remote && { bodyWithinMs: REMOTE_BODY_WITHIN_MS }),
  }).catch(async (error: unknown) => {
    await pool.close();
    throw error;
  });

  const framework = recogniseFramework({ root: target.folder ?? settings.root, response });
  const { proxyOrigins = [] } = target;
  const alias = containerAlias(url);
  const send = inEitherEscapeCase(fetcher.fetch, pace.gapMs);
  const fetchOwn = withHostRedirects(asProductionWould(send, origin, framework, onRequest), redirects);
  return {
    framework,
    site: {
      served: [origin, ...proxyOrigins, ...(alias ? [`http://${alias}`] : [])],
      start: pathOfUrl(url),
      base: target.announced ? url.pathname.replace(/\/?$/, '/') : '/',
      framework,
      profile: settings.profile ?? (mode === 'live' || framework.dev ? 'dev' : 'production'),
    },
    origin: proxyOrigins[0] ?? origin,
    fetch: async (request) =>
      request.kind === 'external'
        ? (await import('../crawl/external-fetcher.ts')).fetchExternal(request.path)
        : fetchOwn(request),
    read: pool.read,
    pacer: new Pacer(pace),
    limits: limitsOf(remote, settings),
    remote,
    obeys: obeysRobots ? ROBOTS_AGENT : undefined,
    async close() {
      fetcher.close();
      await pool.close();
    },
  };
}
