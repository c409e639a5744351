// Most end tags just close the element that was opened last. parse5 takes a long way to find that out, and this is the short one.

import { type DefaultTreeAdapterMap, html as spec, type Parser } from 'parse5';

const ORDINARY = 1;
const FORMATTING = 2;
/** By tag ID, for the common tags whose end has no other effect. */
const KINDS = new Uint8Array(256);
for (const name of 'button dd div dl dt h1 h2 h3 h4 li ol p section span ul'.split(' '))
  KINDS[spec.getTagID(name)] = ORDINARY;
for (const name of 'a b code em i small strong'.split(' ')) KINDS[spec.getTagID(name)] = FORMATTING;

/** For a tag in body. Gives false, and does nothing, unless closing the current element is all that this end tag would do. */
export function closeCurrent(parser: Parser<DefaultTreeAdapterMap>, tagID: spec.TAG_ID): boolean {
  const { openElements, activeFormattingElements } = parser;
  if (tagID !== openElements.currentTagId || !KINDS[tagID]) return false;
  if (KINDS[tagID] === FORMATTING) {
    const { newest } = activeFormattingElements;
    if (!newest || !('element' in newest) || newest.element !== openElements.current) return false;
    activeFormattingElements.removeEntry(newest);
  }
  openElements.pop();
  return true;
}
