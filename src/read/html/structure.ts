// The shape of a document: where head ends, its headings, and whether it is only a shell.

import { MAX_IGNORE_LENGTH } from '../../model/limits.ts';
import type { Spot } from '../../model/spot.ts';
import { collapse } from '../../model/text.ts';
import { cut } from '../cut.ts';
import { OverLimit } from '../over-limit.ts';
import { type Draft, type ElementReader, OUTERMOST, type Scope } from './draft.ts';
import type { DocumentParser } from './parser.ts';
import { labelOf } from './text.ts';
import { attribute, childNamed, holds, isElement, isText, UNSEEN, type Element } from './tree.ts';

const HEADING_LENGTH = 200;
const EXCERPT_LENGTH = 60;
const PLACEHOLDER = /lorem\s+ipsum/i;
export const MOUNT_NAMES = new Set(
  `root app __next __nuxt __docusaurus ___gatsby svelte q-app react-root react-app app-root root-app app-shell my-app
   main-app application mount`.split(/\s+/),
);
const STILL_LOADING = /^((please wait|loading)\b.{0,20})?$/i;

/** Adds the rules that a `data-crawlight-ignore` names to those ignored already. */
export function ignoredRules(value: string, already: readonly string[] = []): string[] {
  const rules = [...new Set([...already, ...(value.match(/[^\s,]+/g) ?? ['*'])])];
  if (rules.join().length > MAX_IGNORE_LENGTH)
    throw new OverLimit(MAX_IGNORE_LENGTH, 'characters of ignored rules on one element');
  return rules;
}

export const readHeading: ElementReader = (element, scope, draft) => {
  const heading = draft.spot(element, scope, labelOf(element, HEADING_LENGTH));
  draft.page.h1s.push(scope.hidden || scope.ariaHidden ? { ...heading, hidden: true } : heading);
};

export function readPlaceholder(parent: Element, scope: Scope, draft: Draft, text: string): void {
  const at = draft.page.text.placeholder ? -1 : text.search(PLACEHOLDER);
  if (at >= 0) draft.page.text.placeholder = draft.spot(parent, scope, cut(collapse(text.slice(at)), EXCERPT_LENGTH));
}

function mountIdOf(element: Element): string | undefined {
  const id = attribute(element, 'id');
  return id !== undefined && MOUNT_NAMES.has(id) ? id : undefined;
}

/** By its attributes. A wrapper that takes no part in layout, straight inside body, is there to be rendered into. */
export function isMount(element: Element): boolean {
  if (mountIdOf(element)) return true;
  return element.parentNode?.nodeName === 'body' && /display:\s*contents/.test(attribute(element, 'style') ?? '');
}

/** A spinner or "Loading…" still leaves a mount empty. */
export const readMount: ElementReader = (element, scope, draft) => {
  if (!STILL_LOADING.test(labelOf(element, EXCERPT_LENGTH))) return;
  const id = mountIdOf(element);
  draft.emptyMount = id ? draft.spot(element, scope, id, 'id') : draft.spot(element, scope, '');
};

/** They show nothing by themselves, unlike an image, a canvas or a form. */
const isBare = ({ tagName }: Element): boolean =>
  tagName === 'div' || tagName === 'main' || tagName === 'span' || UNSEEN.has(tagName);

/** A body with nothing to see that loads a script is waiting for it, whatever its mount is called. */
export function readUnnamedMount(root: Element, draft: Draft): void {
  const { page } = draft;
  if (page.fragment || page.text.characters > EXCERPT_LENGTH || !page.assets.some(({ kind }) => kind === 'script'))
    return;
  const body = childNamed(root, 'body');
  if (!body || holds(body, (element) => !isBare(element)) || !STILL_LOADING.test(labelOf(body, EXCERPT_LENGTH))) return;
  readMount(childNamed(body, 'div') ?? body, OUTERMOST, draft);
}

/** What opened body is the first thing in it. */
function firstInBody(root: Element, scope: Scope, draft: Draft): Spot | undefined {
  const [first] = childNamed(root, 'body')?.childNodes ?? [];
  if (first && isText(first))
    return { tag: '#text', value: cut(first.value.replace(/[ \t\n]+/g, ' '), EXCERPT_LENGTH).replace(/ $/, '') };
  if (!first || !isElement(first)) return undefined;
  const name = ['src', 'id', 'class'].find((candidate) => attribute(first, candidate));
  return draft.spot(first, scope, name ? cut(attribute(first, name)!, HEADING_LENGTH) : '', name);
}

/** `root` holds the noscript's content, parsed as a document of its own. */
export const readNoscriptInHead: ElementReader = (root, scope, draft) => {
  const breaker = firstInBody(root, scope, draft);
  if (breaker)
    draft.page.headBreaker ??= { ...draft.lines.positionOf(scope.noscriptAt!), ...breaker, inNoscript: true };
};

/** What the html, head and body tags say. */
export function readDocumentTags(parser: DocumentParser, root: Element, draft: Draft): void {
  const { page, lines } = draft;
  const { document, documentTags, headBrokenAt } = parser;
  const ignore = [root, childNamed(root, 'head'), childNamed(root, 'body')].flatMap((element) => {
    const value = element && attribute(element, 'data-crawlight-ignore');
    return value === undefined ? [] : ignoredRules(value);
  });
  if (ignore.length > 0) page.ignore = [...new Set(ignore)];

  const lang = attribute(root, 'lang');
  if (lang !== undefined) page.lang = draft.spot(root, OUTERMOST, lang, 'lang');

  const hasDoctype = document.childNodes.some(({ nodeName }) => nodeName === '#documentType');
  if (!hasDoctype && documentTags.length === 0 && page.titles.length === 0) page.fragment = true;

  const seen = new Set<string>();
  for (const { name, start } of documentTags) {
    if (seen.has(name)) (page.repeatedTags ??= []).push({ tag: name, value: '', ...lines.positionOf(start) });
    seen.add(name);
  }

  const breaker = headBrokenAt !== undefined && firstInBody(root, OUTERMOST, draft);
  if (!breaker) return;
  page.headBreaker = { ...lines.positionOf(headBrokenAt), ...breaker };
  const body = documentTags.findLast(({ name }) => name === 'body');
  if (body) page.bodyTag = lines.positionOf(body.start);
}
