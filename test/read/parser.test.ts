import fc from 'fast-check';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { DocumentParser } from '../../src/read/html/parser.ts';
import { markup } from './markup.ts';

const LEFT_OUT = new Set(['parentNode', 'start', 'end', 'sourceCodeLocation']);
const shapeOf = (document) => JSON.stringify(document, (key, value) => (LEFT_OUT.has(key) ? undefined : value));

function elementsOf(node) {
  return (
    (node.content ?? node).childNodes?.flatMap((child) => (child.tagName ? [child, ...elementsOf(child)] : [])) ?? []
  );
}

const SELDOM_GENERATED = [
  '<svg><foreignObject><p><b></p></foreignObject>text in a drawing reopens no formatting',
  '<b><pre></b>\nthe line break stays',
  '<div><pre></div>\nthe line break stays',
];

test('builds the same tree as stock parse5', () => {
  fc.assert(
    fc.property(markup, (html) => {
      expect(shapeOf(new DocumentParser(html).document)).toBe(shapeOf(parse(html)));
    }),
    { seed: 1, numRuns: 3000, examples: SELDOM_GENERATED.map((html) => [html]) },
  );
});

test('puts each written start tag where stock parse5 does', () => {
  fc.assert(
    fc.property(markup, (html) => {
      const stock = elementsOf(parse(html, { sourceCodeLocationInfo: true }));
      elementsOf(new DocumentParser(html).document).forEach(({ start, end }, index) => {
        if (start === -1) return;
        const { startOffset, endOffset } = stock[index].sourceCodeLocation.startTag;
        expect([start, end]).toEqual([startOffset, endOffset]);
      });
    }),
    { seed: 2, numRuns: 500 },
  );
});

test('offsets hold past the size at which parse5 drops what it has read', () => {
  const html = `${'<p>some text</p>'.repeat(10_000)}<img>`;
  expect(elementsOf(new DocumentParser(html).document).at(-1).start).toBe(html.indexOf('<img>'));
});
