// One pass over the tree: it keeps the scope, gathers text, and hands each element to its reader.

import { html as spec } from 'parse5';
import { MAX_HTML_DEPTH } from '../../model/limits.ts';
import { OverLimit } from '../over-limit.ts';
import { loads, readImage, readInput, readLinkedAsset, readPicture } from './assets.ts';
import { changed, type Draft, type ElementReader, type Scope } from './draft.ts';
import { readAnchor, readClickable } from './links.ts';
import { readBase, readLink, readMeta, readTitle } from './metadata.ts';
import { DocumentParser } from './parser.ts';
import { readScript, readStyle } from './scripts.ts';
import {
  isMount,
  MOUNT_NAMES,
  readHeading,
  readMount,
  readPlaceholder,
  readNoscriptInHead,
  ignoredRules,
} from './structure.ts';
import { attribute, childNamed, isElement, isText, ownText, UNSEEN, type Element } from './tree.ts';

const NOT_THE_USERS = new Set([
  'crawlight-overlay',
  'astro-dev-toolbar',
  'vite-error-overlay',
  'nextjs-portal',
  'next-route-announcer',
]);
/** These do not part one word from the next. */
const INLINE = new Set(
  'a abbr b bdi bdo cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time u var wbr'.split(
    ' ',
  ),
);
const readers = (table: Record<string, ElementReader>) => new Map(Object.entries(table));

/** A crawler that runs no script follows the links in a noscript, and loads what it names. */
const NOSCRIPT_READERS = readers({
  a: readAnchor,
  area: readAnchor,
  img: readImage,
  link: readLinkedAsset,
  source: loads({ src: 'media', srcset: 'image' }),
  video: loads({ src: 'media', poster: 'image' }),
  audio: loads({ src: 'media' }),
  track: loads({ src: 'media' }),
  embed: loads({ src: 'media' }),
  object: loads({ data: 'media' }),
  iframe: loads({ src: 'iframe' }),
  frame: loads({ src: 'iframe' }),
  form: loads({ action: 'form' }),
  input: readInput,
});
const HTML_READERS = readers({
  ...Object.fromEntries(NOSCRIPT_READERS),
  title: readTitle,
  meta: readMeta,
  link: readLink,
  base: readBase,
  script: readScript,
  style: readStyle,
  h1: readHeading,
  picture: readPicture,
  noscript: readNoscript,
});
const SVG_READERS = readers({ a: readAnchor, image: loads({ href: 'image' }) });

/** All that a tag's name decides, in one look-up for each element. */
const TAGS = new Map(
  [...NOT_THE_USERS, ...UNSEEN, ...INLINE, ...HTML_READERS.keys(), ...SVG_READERS.keys(), ...MOUNT_NAMES].map(
    (name) => [name, traitsOf(name)],
  ),
);
const OTHER_TAG = traitsOf('');

function traitsOf(name: string) {
  return {
    foreign: NOT_THE_USERS.has(name),
    unseen: UNSEEN.has(name),
    inline: INLINE.has(name),
    isMount: MOUNT_NAMES.has(name),
    inHtml: HTML_READERS.get(name),
    inNoscript: NOSCRIPT_READERS.get(name),
    inSvg: SVG_READERS.get(name),
  };
}

function readNoscript(element: Element, scope: Scope, draft: Draft): void {
  const content = ownText(element);
  if (!content.includes('<')) return;
  // As written, so that offsets hold where the parser has turned CRLF into LF.
  const endTag = /<\/noscript[\s/>]|$/gi;
  endTag.lastIndex = element.end;
  const written = draft.source.slice(element.end, endTag.exec(draft.source)!.index);
  const root = childNamed(new DocumentParser(written).document, 'html')!;
  const inside = changed(scope, { text: undefined, noscriptAt: element.end });
  if (scope.placement === 'head') readNoscriptInHead(root, inside, draft);
  walk(root, inside, draft);
}

/** The scope of an element and its content, by its tag. */
function enterTag(element: Element, scope: Scope, draft: Draft): Scope {
  const { main, furniture, rest } = draft.text;
  switch (element.tagName) {
    case 'body':
    case 'frameset':
      return scope.noscriptAt === undefined ? changed(scope, { placement: 'body', text: rest }) : scope;
    case 'main':
      return enterMain(scope, draft);
    case 'article':
      return changed(scope, { inArticle: true });
    case 'nav':
    case 'header':
    case 'footer':
    case 'aside':
      if (scope.inArticle && element.tagName === 'header') return scope;
      return scope.text && scope.text !== main ? changed(scope, { text: furniture }) : scope;
    case 'code':
    case 'pre':
      return changed(scope, { inCode: true });
    case 'details':
      return attribute(element, 'open') === undefined ? changed(scope, { hidden: true }) : scope;
    case 'title':
    case 'desc':
      return changed(scope, { text: undefined });
    default:
      return scope;
  }
}

function enterMain(scope: Scope, draft: Draft): Scope {
  if (!scope.text) return scope;
  draft.hasMain = true;
  return changed(scope, { text: draft.text.main });
}

/** Reads the attributes that any element may have, and gives the scope that they leave. */
function enterAttributes(element: Element, outer: Scope, draft: Draft): Scope {
  let scope = outer;
  for (const { name, value } of element.attrs) {
    switch (name) {
      case 'id':
        if (value) draft.ids.add(value);
        break;
      case 'hidden':
        scope = changed(scope, { hidden: true });
        break;
      case 'aria-hidden':
        if (value.toLowerCase() !== 'false') scope = changed(scope, { ariaHidden: true });
        break;
      case 'role':
        if (value === 'main') scope = enterMain(scope, draft);
        break;
      case 'data-crawlight-ignore':
        scope = changed(scope, { ignore: ignoredRules(value, scope.ignore) });
        break;
      case 'itemtype':
      case 'vocab':
      case 'prefix':
      case 'xmlns:v':
        if (/data-vocabulary\.org/i.test(value)) draft.page.dataVocabulary ??= draft.spot(element, scope, value, name);
        break;
    }
  }
  return scope;
}

export function walk(element: Element, outer: Scope, draft: Draft, depth = 0): void {
  const tag = TAGS.get(element.tagName) ?? OTHER_TAG;
  if (tag.foreign) return;
  // Misnested tags can make the tree deeper than the parser's stack ever was.
  if (depth > MAX_HTML_DEPTH) throw new OverLimit(MAX_HTML_DEPTH, 'levels of nested elements');

  const scope = enterAttributes(element, enterTag(element, outer, draft), draft);
  const htmlReader = scope.noscriptAt === undefined ? tag.inHtml : tag.inNoscript;
  const reader = element.namespaceURI === spec.NS.HTML ? htmlReader : tag.inSvg;
  reader?.(element, scope, draft);
  if (reader !== readAnchor && element.attrs.length > 0) readClickable(element, scope, draft);
  if (scope.text && !draft.emptyMount && (tag.isMount || isMount(element))) readMount(element, scope, draft);
  if (tag.unseen) return;

  const { text } = scope;
  const partsWords = !tag.inline;
  if (partsWords) outer.text?.push(' ');
  for (const node of element.childNodes) {
    if (isElement(node)) walk(node, scope, draft, depth + 1);
    else if (text && isText(node)) {
      text.push(node.value);
      if (draft.mayHavePlaceholder && !scope.inCode) readPlaceholder(element, scope, draft, node.value);
    }
  }
  if (partsWords) text?.push(' ');
}
