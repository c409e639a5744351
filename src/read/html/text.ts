import { hash } from 'node:crypto';
import { collapse } from '../../model/text.ts';
import { cut } from '../cut.ts';
import { codeUnitsOf } from './code-units.ts';
import { attribute, isElement, isText, keyword, ownText, UNSEEN, type Element } from './tree.ts';

interface TextMeasure {
  characters: number;
  words: number;
  digest: string;
}

const SPACE = 0x20;
/** A lazy loader's real image stands in a noscript, whose content the parser keeps as text. */
const FALLBACK_ALT = /\salt=["']?([^"'\s<>][^"<>]*)/i;

export function digestOf(content: string | Uint16Array): string {
  return hash('sha1', content, 'base64url').slice(0, 12);
}

/** Text goes through in blocks: on one long loop, V8 compiled the code after it blind and threw it away on every call. */
const BLOCK = 512;

interface Progress {
  /** 0 or 1, not a boolean: a branch at every word would make this the slowest part of reading a page. */
  inWord: number;
  words: number;
  length: number;
}

/** Collapses white space in place, and counts the words. */
function squeeze(units: Uint16Array, from: number, to: number, progress: Progress): void {
  // Each `| 0` spares V8 a check for overflow.
  let inWord = progress.inWord | 0;
  let words = progress.words | 0;
  let length = progress.length | 0;
  for (let at = from | 0; at < to; at = (at + 1) | 0) {
    let code = units[at]!;
    if (code >= 0xa0) {
      if (code === 0xa0 || code === 0x3000) code = SPACE;
      // Chinese and Japanese put no spaces between words, so each character counts as one.
      else if (code >= 0x3040 && code <= 0x9fff) words = (words + inWord) | 0;
    }
    const isLetter = (SPACE - code) >>> 31;
    units[length] = SPACE + ((code - SPACE) & -isLetter);
    length = (length + (isLetter | inWord)) | 0;
    words = (words + (isLetter & ~inWord)) | 0;
    inWord = isLetter;
  }
  progress.inWord = inWord;
  progress.words = words;
  progress.length = length;
}

/** Counts and hashes text with its white space collapsed. */
export function measure(pieces: readonly string[]): TextMeasure {
  const text = pieces.join('');
  const units = codeUnitsOf(text);
  const progress = { inWord: 0, words: 0, length: 0 };
  for (let at = 0; at < text.length; at += BLOCK) squeeze(units, at, Math.min(at + BLOCK, text.length), progress);
  const { inWord, words, length } = progress;
  const characters = length > 0 && !inWord ? length - 1 : length;
  return { characters, words, digest: digestOf(units.subarray(0, characters)) };
}

/** The start of what names an element: its text and image alts or, lacking those, a label on it or inside it. */
export function labelOf(root: Element, length: number): string {
  const only = root.childNodes[0];
  const isBareText = only && root.childNodes.length === 1 && isText(only) && root.tagName === 'a';
  return (isBareText && cut(collapse(only.value), length)) || gatheredLabelOf(root, length);
}

function buttonText(input: Element): string | undefined {
  return /^(button|submit)$/.test(keyword(input, 'type')) ? attribute(input, 'value') : undefined;
}

function gatheredLabelOf(root: Element, length: number): string {
  let text = '';
  let label = '';
  const gather = (element: Element): void => {
    const alt = attribute(element, 'alt') ?? (element.tagName === 'input' ? buttonText(element) : undefined);
    if (alt || element.tagName === 'br') text += ` ${alt ?? ''} `;
    for (const node of element.childNodes) {
      if (text.length > length * 2) return;
      if (isText(node)) text += node.value.length > length ? node.value.replace(/\s+/g, ' ') : node.value;
      else if (isElement(node) && !UNSEEN.has(node.tagName)) gather(node);
      else if (isElement(node) && node.tagName === 'noscript') label ||= FALLBACK_ALT.exec(ownText(node))?.[1] ?? '';
      if (text.length > length * 2) text = text.replace(/\s+/g, ' ');
    }
    if (text.trim() !== '') return;
    label ||= collapse(
      attribute(element, 'aria-label') || attribute(element, 'title') || attribute(element, 'aria-labelledby') || '',
    );
  };
  gather(root);
  return cut(collapse(text) || label, length);
}
