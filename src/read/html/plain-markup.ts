// Most markup is plain: tags with double-quoted values, and text, both with no character reference, CR or NUL.

import { html as spec, Token } from 'parse5';
import { codeUnitsOf } from './code-units.ts';
import { withAdded } from './tree.ts';

const CARRIAGE_RETURN = 0x0d;
const QUOTE = 0x22;
const AMPERSAND = 0x26;
const SLASH = 0x2f;
export const LESS_THAN = 0x3c;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;
/** Past this many, looking for a repeated attribute is left to parse5. */
const MOST_ATTRIBUTES = 32;
const SLOT_BITS = 12;
/** At six bits each, this many characters are told apart by their hash alone. */
const SHORT_NAME = 5;
const LETTERS = 26;

/** A six-bit number for each character of a name, the same in either case. Letters come first, and 0 is for no part of a name. */
const DIGIT_OF = new Uint8Array(0x10000);
Array.from('abcdefghijklmnopqrstuvwxyz0123456789-_:.').forEach((character, index) => {
  DIGIT_OF[character.charCodeAt(0)] = DIGIT_OF[character.toUpperCase().charCodeAt(0)] = index + 1;
});

export const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c;
const isPlain = (code: number): boolean => code !== AMPERSAND && code !== CARRIAGE_RETURN && code !== 0;

const nameOf = (text: string, hash: number) => ({
  text,
  hash,
  digits: Uint8Array.from(text, (character) => DIGIT_OF[character.charCodeAt(0)]!),
  tagID: spec.getTagID(text),
});

/** The same few names recur, and one shared string is far quicker to compare and look up. */
const names = Array<ReturnType<typeof nameOf>>(1 << SLOT_BITS).fill(nameOf('', 0));

export class PlainMarkup {
  /** The offset after the tag that was read last. */
  tagEnd = 0;
  readonly #html: string;
  readonly #units: Uint16Array;
  // Reading only goes forward, so each is searched for again only once it has been passed.
  #nextTag = -1;
  #nextReference = -1;
  #nextReturn = -1;
  #nextZero = -1;

  constructor(html: string) {
    this.#html = html;
    this.#units = codeUnitsOf(html);
  }

  spacesEnd(start: number): number {
    const units = this.#units;
    let end = start;
    while (isSpace(units[end]!)) end++;
    return end;
  }

  textEnd(start: number): number {
    if (this.#units[start] === LESS_THAN) return start;
    if (this.#nextReference < start) this.#nextReference = this.#find('&', start);
    return Math.min(this.#nextReference, this.rawTextEnd(start));
  }

  /** For scripts and styles, which have no character references. */
  rawTextEnd(start: number): number {
    if (this.#nextTag < start) this.#nextTag = this.#find('<', start);
    if (this.#nextReturn < start) this.#nextReturn = this.#find('\r', start);
    if (this.#nextZero < start) this.#nextZero = this.#units.indexOf(0, start);
    return Math.min(this.#nextTag, this.#nextReturn, this.#nextZero);
  }

  quotedValueEnd(start: number): number {
    const units = this.#units;
    let end = start;
    for (let code = units[end]!; code > AMPERSAND || (code !== QUOTE && isPlain(code)); code = units[++end]!);
    return end;
  }

  #find(character: string, start: number): number {
    const offset = this.#html.indexOf(character, start);
    return offset === -1 ? this.#html.length : offset;
  }

  /** Undefined for anything but a plain tag. */
  tagAt(start: number): Token.TagToken | undefined {
    const units = this.#units;
    if (units[start] !== LESS_THAN) return undefined;
    const closes = units[start + 1] === SLASH;
    const nameStart = start + (closes ? 2 : 1);
    const first = DIGIT_OF[units[nameStart]!]!;
    if (first === 0 || first > LETTERS) return undefined;

    const { text: tagName, tagID } = this.#nameAt(nameStart);
    let attrs: Token.Attribute[] = [];
    let end = nameStart + tagName.length;
    while (isSpace(units[end]!) && attrs.length < MOST_ATTRIBUTES) {
      const name = this.#nameAt(++end).text;
      if (name === '') continue;
      end += name.length;
      let value = '';
      if (units[end] === EQUALS) {
        if (units[end + 1] !== QUOTE) return undefined;
        const valueStart = end + 2;
        end = this.quotedValueEnd(valueStart);
        if (units[end] !== QUOTE) return undefined;
        value = this.#html.slice(valueStart, end++);
      }
      for (const earlier of attrs) if (earlier.name === name) return undefined;
      attrs = withAdded(attrs, { name, value });
    }
    const selfClosing = units[end] === SLASH;
    if (selfClosing) end++;
    if (units[end] !== GREATER_THAN) return undefined;

    this.tagEnd = end + 1;
    const type = closes ? Token.TokenType.END_TAG : Token.TokenType.START_TAG;
    return { type, tagName, tagID, selfClosing, ackSelfClosing: false, attrs, location: null };
  }

  /** Its text is empty when no name starts here. */
  #nameAt(start: number) {
    const units = this.#units;
    let end = start;
    let hash = 0;
    for (let digit = DIGIT_OF[units[end]!]!; digit !== 0; digit = DIGIT_OF[units[++end]!]!) hash = (hash << 6) | digit;
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
    const known = names[slot]!;
    let isKnown = known.hash === hash && known.text.length === end - start;
    for (let at = end - start - SHORT_NAME - 1; isKnown && at >= 0; at--)
      isKnown = known.digits[at] === DIGIT_OF[units[start + at]!];
    if (isKnown) return known;
    // A property's name is the engine's own shared copy, and no slice of the document.
    return (names[slot] = nameOf(Object.keys({ [this.#html.slice(start, end).toLowerCase()]: true })[0]!, hash));
  }
}
