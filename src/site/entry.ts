// Gates 2 to 5, applied to one URL.

import { isFullUrl, withoutQuery } from '../model/address.ts';
import { type Directive, hasRel, type Relation, type Resource } from '../model/facts.ts';
import { directivesFor, isRedirectStatus, isRefusal, isShell } from '../model/response.ts';
import type { Entry, Outcome, Redirect, Site } from '../model/site.ts';
import type { Spot } from '../model/spot.ts';
import { notFoundSign } from '../model/not-found-view.ts';

/** A longer delay is a session timeout or a slide show, and the page is still a page. */
const LONGEST_REDIRECT_DELAY = 30;

export interface Observation {
  kind: Entry['kind'];
  path: string;
  raw: Resource;
  rendered: Resource | undefined;
  fetchedAt: number;
  /** It is the same as the answer to an invented URL. */
  matchesFallback: boolean;
}

export function deriveEntry(observation: Observation, site: Site): Entry {
  const { kind, path, raw, fetchedAt } = observation;
  const shell = kind === 'page' && isShell(raw.page);
  const rendered = isShell(observation.rendered?.page) ? undefined : observation.rendered;
  const resource = shell && rendered ? rendered : raw;
  const entry: Entry = {
    kind,
    path,
    raw,
    rendered,
    resource,
    fetchedAt,
    outcome: outcomeOf(raw),
    blocked: kind === 'page' ? site.blocker(path) : undefined,
    shell,
    awaitsRender: shell && !rendered,
    canonicals: [],
    eligible: false,
  };

  const redirect = entry.outcome === 'refused' ? undefined : redirectOf(path, raw, site);
  if (redirect) return { ...entry, outcome: 'redirect', redirect, shell: false, awaitsRender: false };
  if (entry.outcome !== 'ok' || kind === 'asset') return entry;

  // Gate 8, but the start URL is a page however bare it is.
  const page = resource.page?.fragment && !isHome(path, site) ? undefined : resource.page;
  const softNotFound = page && notFoundSign(page);
  if (shell && softNotFound && observation.matchesFallback) return { ...entry, outcome: 'broken', softNotFound };
  if (observation.matchesFallback && !shell && !softNotFound && !isHome(path, site)) return behindFallback(entry, site);

  const canonicals = resource.relations.filter((relation) => isEffectiveCanonical(relation, site));
  const canonicalized = canonicalizedBy(canonicals[0], path, site);
  const sitewide = site.blankets.noindexSpots;
  const noindex = ownDirective(resource, 'noindex', sitewide);
  const nofollow = ownDirective(resource, 'nofollow', sitewide);
  const eligible = page !== undefined && !entry.blocked && !noindex && !softNotFound && !canonicalized;
  return Object.assign(entry, { page, softNotFound, canonicals, canonicalized, noindex, nofollow, eligible });
}

function outcomeOf(resource: Resource): Outcome {
  const { status, failure } = resource;
  if (status === 0) return failure === undefined ? 'unverified' : 'failed';
  if (isRefusal(resource)) return 'refused';
  if (status >= 400) return 'broken';
  return status >= 300 ? 'redirect' : 'ok';
}

function redirectOf(path: string, { status, location, refresh }: Resource, site: Site): Redirect | undefined {
  if (isRedirectStatus(status) && location) {
    const to = site.pathOf(location.address);
    // The same path on another scheme or host is a loop only because gate 1 folds the two.
    const folded = to === path && location.address !== path;
    return { spot: location, to: folded ? undefined : to, permanent: status === 301 || status === 308, refresh: false };
  }
  if (status !== 200 || refresh?.address === undefined || refresh.seconds > LONGEST_REDIRECT_DELAY) return undefined;
  const to = site.pathOf(refresh.address);
  return to === path ? undefined : { spot: refresh, to, permanent: refresh.seconds === 0, refresh: true };
}

function isHome(path: string, site: Site): boolean {
  const folder = (of: string) => withoutQuery(of).replace(/index\.html?$/, '');
  return [site.start, site.home, '/'].some((home) => folder(home) === folder(path));
}

/** Gate 5: finds out another way where there is one. */
function behindFallback(entry: Entry, site: Site): Entry {
  const plain = site.framework.pagesAreFiles ? site.probe('plain', entry.path) : undefined;
  return plain?.status === 404 ? { ...entry, outcome: 'broken', resource: plain } : { ...entry, outcome: 'unverified' };
}

function isEffectiveCanonical(relation: Relation, site: Site): boolean {
  if (!hasRel(relation, 'canonical')) return false;
  if ((relation.hreflang ?? relation.lang ?? relation.media ?? relation.type) !== undefined) return false;
  return relation.placement !== 'body' || site.framework.streamsMetadata === true;
}

function canonicalizedBy(spot: Relation | undefined, path: string, site: Site): Entry['canonicalized'] {
  const address = spot?.address;
  if (!spot || address === undefined || spot.value.trim() === '') return undefined;
  if (!address.startsWith('/') && !isFullUrl(address)) return undefined;
  return site.origins.pathOf(address) === path ? undefined : { spot, to: site.pathOf(address) };
}

/** Gate 3: the site-wide tag or header does not count, but a second one of the page's own does. */
function ownDirective(
  resource: Resource,
  rule: 'noindex' | 'nofollow',
  sitewide: readonly Spot[],
): Directive | undefined {
  const directives = directivesFor(resource, rule);
  const own = new Set(directives);
  for (const { tag, value } of sitewide) {
    const ofKind = [...own].filter(({ spot }) => spot.tag === tag);
    const blanket = ofKind.find(({ spot }) => spot.value === value) ?? ofKind[0];
    if (blanket) own.delete(blanket);
  }
  return directives.find((directive) => own.has(directive));
}
