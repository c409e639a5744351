import fc from 'fast-check';

const TAGS = `html head body title meta link base script style noscript template a b p div pre textarea table tr td col
  colgroup select option svg math foreignObject frameset frame iframe img picture source h1 main plaintext form DIV x-y
  li ul dl dd dt span em i code strong button h2 section nobr caption object listing desc mi annotation-xml a:b A`.split(
  /\s+/,
);
const ATTRIBUTES = [
  ' href="/a?b=1&amp;c"',
  ' href="/b"',
  ' id="root"',
  ' class="x\ny"',
  ' alt="a\r\nb😀"',
  ' src="\0"',
  " title='t'",
  ' hidden',
  ' a=b',
  ' viewBox="0"',
  ' name="robots" content="noindex"',
  ' type="application/ld+json"',
  ' type="hidden"',
  ' 1=""',
  'x="y"',
  '\n  xml:LANG="en"',
  '\t@click="go"',
  ' HREF="/c"',
  ' hidden =""',
  ' one-label="1"',
  ' two-label="2"',
  ' encoding="text/html"',
  ' ',
  '/',
];
const TEXTS = [
  ...Array.from('<>&"\'=/ \t\n\r\f\0é😀'),
  '\r\n',
  'two words',
  '&amp;',
  '&#10;',
  '&notit;',
  '<!--',
  '-->',
  '<![CDATA[',
  ']]>',
  '<!doctype html>',
  '{"a":1}',
  '\ud83d',
];

const name = fc.constantFrom(...TAGS);
const attributes = fc.array(fc.constantFrom(...ATTRIBUTES), { maxLength: 3 }).map((list) => list.join(''));
const text = fc.constantFrom(...TEXTS);
const tag = fc.tuple(fc.constantFrom('<', '<', '</'), name, attributes).map((parts) => `${parts.join('')}>`);

/** Soup seldom closes what it opened last, as real pages do, so some of it is nested elements. */
const { piece } = fc.letrec((tie) => ({
  piece: fc.oneof({ maxDepth: 3 }, text, tag, tie('element')),
  element: fc
    .tuple(name, attributes, fc.array(tie('piece'), { maxLength: 4 }))
    .map(([opened, written, content]) => `<${opened}${written}>${content.join('')}</${opened}>`),
}));

const STARTS = ['', '', '<body>', '<table><td>'];

/** Tag soup that reaches the parser's odd corners. */
export const markup = fc
  .tuple(fc.constantFrom(...STARTS), fc.array(piece, { maxLength: 30, size: 'max' }))
  .map(([start, pieces]) => start + pieces.join(''));
