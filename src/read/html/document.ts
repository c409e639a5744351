import { html as spec } from 'parse5';
import { isWeb } from '../../model/address.ts';
import type { Directive, Refresh, Relation, Resource } from '../../model/facts.ts';
import { GOOGLE_HTML_BYTES } from '../../model/limits.ts';
import type { Page } from '../../model/page.ts';
import { resolveAll } from '../resolver.ts';
import { decodeDocument, withLegacyQuery } from './charset.ts';
import { Draft, OUTERMOST } from './draft.ts';
import { DocumentParser } from './parser.ts';
import { inlineStyleBytes } from './scripts.ts';
import { readDocumentTags, readUnnamedMount } from './structure.ts';
import { digestOf, measure } from './text.ts';
import { childNamed } from './tree.ts';
import { walk } from './walk.ts';

interface DocumentFacts {
  page: Page;
  digest: string;
  directives: Directive[];
  relations: Relation[];
  refresh: Refresh | undefined;
}

const SIZE_WORTH_NOTING = 1_000_000;

function sizeOf(body: Uint8Array, draft: Draft): NonNullable<Page['size']> {
  const size = { bytes: body.length, inlineStyleBytes: inlineStyleBytes(draft) };
  if (body.length <= GOOGLE_HTML_BYTES) return size;
  const { used } = draft.page.charset;
  const indexed = decodeDocument(body.subarray(0, GOOGLE_HTML_BYTES), `charset=${used}`).source;
  return { ...size, atLimit: draft.lines.positionOf(indexed.length) };
}

/** Fills in the page's text, and gives a hash of all of it. */
function sumText({ page, text, hasMain }: Draft): string {
  const [main, rest, furniture] = [measure(text.main), measure(text.rest), measure(text.furniture)];
  const parts = [main, rest, furniture].filter(({ words }) => words > 0);
  page.text.characters = parts.reduce((sum, { characters }) => sum + characters, Math.max(parts.length - 1, 0));
  page.text.words = main.words + rest.words + furniture.words;
  page.text.mainWords = (hasMain ? main : rest).words;
  page.text.mainDigest = (hasMain ? main : rest).digest;
  return main.digest + rest.digest + furniture.digest;
}

function resolveReferences({ page, references }: Draft, url: URL): void {
  const base = page.bases[0] && URL.parse(page.bases[0].value, url.href);
  resolveAll(page.bases, url);
  const { used } = page.charset;
  const prepare = /^utf-/i.test(used) ? undefined : (value: string) => withLegacyQuery(value, used);
  resolveAll(references, url, base && isWeb(base) ? base : url, prepare);
}

/** Reads an HTML or XHTML body. Throws when it is over a limit, or in an encoding that does not decode. */
export function readDocument(body: Uint8Array, url: URL, { headers, mediaType }: Resource): DocumentFacts {
  const { source, charset } = decodeDocument(body, headers['content-type']);
  const xhtml = mediaType !== 'text/html';
  const parser = new DocumentParser(source, xhtml);
  const root = childNamed(parser.document, 'html')!;
  const draft = new Draft(source, charset, xhtml);
  const { page, directives, relations } = draft;

  walk(root, OUTERMOST, draft);
  readDocumentTags(parser, root, draft);
  resolveReferences(draft, url);
  const digest = digestOf([sumText(draft), ...[...page.titles, ...page.anchors].map(({ value }) => value)].join('\n'));
  page.ids = [...draft.ids];
  if (!xhtml && parser.document.mode === spec.DOCUMENT_MODE.QUIRKS) page.quirks = true;
  if (!draft.emptyMount) readUnnamedMount(root, draft);
  if (draft.runsScript && draft.emptyMount) page.emptyMount = draft.emptyMount;
  if (body.length > SIZE_WORTH_NOTING) page.size = sizeOf(body, draft);
  return { page, digest, directives, relations, refresh: draft.refresh };
}
