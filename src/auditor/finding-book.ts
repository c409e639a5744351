// The published findings, and their source locations, which are found after publishing so as never to delay it.

import { isDeepStrictEqual } from 'node:util';
import { pathOfUrl } from '../model/address.ts';
import { compareFindings, type Finding, type FindingChanges, type Place } from '../model/finding.ts';
import type { Sources } from '../source/sources.ts';

const keyOf = ({ page, markup }: Place) => `${page} ${markup?.tag} ${markup?.key} ${markup?.value}`;

export class FindingBook {
  readonly #sources: Sources;
  readonly #findings = new Map<string, Finding>();
  #sorted: readonly Finding[] | undefined;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  all(): readonly Finding[] {
    return (this.#sorted ??= [...this.#findings.values()].sort(compareFindings));
  }

  /** Gives the changes back with the locations that are known so far. */
  apply({ added, updated, resolved }: FindingChanges): FindingChanges {
    const changes = {
      added: added.toSorted(compareFindings),
      updated: updated.map((finding) => this.#withKnownSources(finding)).sort(compareFindings),
      resolved: resolved.map((finding) => this.#findings.get(finding.id) ?? finding).sort(compareFindings),
    };
    for (const { id } of resolved) this.#findings.delete(id);
    for (const finding of [...changes.added, ...changes.updated]) this.#findings.set(finding.id, finding);
    if (added.length + updated.length + resolved.length > 0) this.#sorted = undefined;
    return changes;
  }

  /** The findings that stand in these files. */
  locatedIn(files: readonly string[]): Finding[] {
    const named = new Set(files);
    return [...this.#findings.values()].filter(({ places }) =>
      places.some(({ source }) => source && named.has(source.file)),
    );
  }

  /** Resolves to those whose locations changed. */
  async locate(findings: readonly Finding[]): Promise<Finding[]> {
    const located = await Promise.all(findings.map((finding) => this.#located(finding)));
    return located.filter((after, index) => {
      const before = findings[index]!;
      // One that changed meanwhile is being located again.
      if (this.#findings.get(before.id) !== before || isDeepStrictEqual(before, after)) return false;
      this.#findings.set(after.id, after);
      this.#sorted = undefined;
      return true;
    });
  }

  async #located(finding: Finding): Promise<Finding> {
    const marked = finding.places.filter(({ markup }) => markup);
    if (marked.length === 0) return finding;
    const queries = marked.map(({ page, markup, line, column }) => ({
      page: pathOfUrl(page),
      markup: markup!,
      line,
      column,
      rule: finding.rule,
    }));
    const found = await this.#sources.locate(queries);
    if (marked.every(({ source }, index) => source === found[index])) return finding;
    const sources = new Map(marked.map((place, index) => [place, found[index]]));
    return { ...finding, places: finding.places.map((place) => withSource(place, sources.get(place))) };
  }

  #withKnownSources(finding: Finding): Finding {
    const known = new Map(this.#findings.get(finding.id)?.places.map((place) => [keyOf(place), place.source]));
    return { ...finding, places: finding.places.map((place) => withSource(place, known.get(keyOf(place)))) };
  }
}

function withSource({ source: _, ...place }: Place, source: Place['source']): Place {
  return source ? { ...place, source } : place;
}
