import {
  defaultTreeAdapter,
  html as spec,
  InsertionMode,
  Parser,
  Token,
  TokenizerMode,
  type DefaultTreeAdapterMap,
} from 'parse5';
import { MAX_ATTRIBUTES, MAX_ELEMENTS, MAX_HTML_DEPTH } from '../../model/limits.ts';
import { OverLimit } from '../over-limit.ts';
import { closeCurrent } from './close-current.ts';
import { type RunHandler, RunTokenizer } from './tokenizer.ts';
import { type Element, isText, withAdded } from './tree.ts';

const { TAG_ID } = spec;
const DROPS_TEXT = new Set([
  InsertionMode.IN_COLUMN_GROUP,
  InsertionMode.IN_FRAMESET,
  InsertionMode.AFTER_FRAMESET,
  InsertionMode.AFTER_AFTER_FRAMESET,
]);

const appendChild: (typeof defaultTreeAdapter)['appendChild'] = (parent, child) => {
  parent.childNodes = withAdded(parent.childNodes, child);
  child.parentNode = parent;
};

const insertText: (typeof defaultTreeAdapter)['insertText'] = (parent, value) => {
  const last = parent.childNodes.at(-1);
  if (last && isText(last)) last.value += value;
  else appendChild(parent, { nodeName: '#text', value, parentNode: parent });
};

/** Builds parse5's tree within our limits, and notes what the tree does not show of the tags as written. */
export class DocumentParser extends Parser<DefaultTreeAdapterMap> implements RunHandler {
  declare tokenizer: RunTokenizer;
  /** Every html, head and body start tag, whether or not it made an element. */
  readonly documentTags: { name: string; start: number }[] = [];
  /** Where the content began that opened body, if a tag of head or body was still to come. */
  headBrokenAt: number | undefined;

  readonly #xhtml: boolean;
  #tag: Token.TagToken | undefined;
  #elements = 0;
  #headEnded = false;
  #bodyImpliedAt: number | undefined;

  constructor(source: string, xhtml = false) {
    super();
    this.#xhtml = xhtml;
    this.tokenizer = new RunTokenizer(this.options, this);
    this.treeAdapter = {
      ...defaultTreeAdapter,
      appendChild,
      insertText,
      createElement: (tagName, namespace, attrs) => this.#createElement(tagName, namespace, attrs),
    };
    this.tokenizer.write(source);
  }

  #createElement(tagName: string, namespaceURI: spec.NS, attrs: Token.Attribute[]): Element {
    if (++this.#elements > MAX_ELEMENTS) throw new OverLimit(MAX_ELEMENTS, 'elements');
    if (this.openElements.stackTop >= MAX_HTML_DEPTH) throw new OverLimit(MAX_HTML_DEPTH, 'levels of nested elements');
    const { tagOffset, textOffset, preprocessor } = this.tokenizer;
    const written = attrs === this.#tag?.attrs;
    if (!written && tagName === 'body' && !this.#headEnded) this.#bodyImpliedAt = this.#tag ? tagOffset : textOffset;
    const start = written ? tagOffset : -1;
    const end = written ? preprocessor.pos + 1 : -1;
    return { nodeName: tagName, tagName, attrs, namespaceURI, childNodes: [], parentNode: null, start, end };
  }

  override onStartTag(token: Token.TagToken): void {
    const { tagID, tagName } = token;
    if (token.attrs.length > MAX_ATTRIBUTES) throw new OverLimit(MAX_ATTRIBUTES, 'attributes on one element');
    if ((tagID === TAG_ID.HTML || tagID === TAG_ID.HEAD || tagID === TAG_ID.BODY) && !this.#isEmbedded()) {
      this.documentTags.push({ name: tagName, start: this.tokenizer.tagOffset });
      this.headBrokenAt ??= this.#bodyImpliedAt;
    }

    this.#tag = token;
    super.onStartTag(token);
    this.#tag = undefined;
    this.#afterTag();

    // XML has no void elements, and `<script/>` must not swallow the rest of the document.
    if (this.#xhtml && token.selfClosing && !token.ackSelfClosing) {
      this.tokenizer.state = TokenizerMode.DATA;
      this.onEndTag({ ...token, type: Token.TokenType.END_TAG, attrs: [] });
    }
  }

  takeText(text: string, hasWords: boolean): boolean {
    if (!this.#isInBody() || this.skipNextNewLine) return false;
    this._reconstructActiveFormattingElements();
    insertText(this.openElements.currentTmplContentOrNode, text);
    if (hasWords) this.framesetOk = false;
    return true;
  }

  override onEndTag(token: Token.TagToken): void {
    if (token.tagID === TAG_ID.HEAD && !this.openElements.tmplCount) {
      this.#headEnded = true;
      this.headBrokenAt ??= this.#bodyImpliedAt;
    }
    if (!this.#isInBody() || !closeCurrent(this, token.tagID)) super.onEndTag(token);
    this.#afterTag();
  }

  /** A table's cell holds text and ordinary elements as body does. */
  #isInBody(): boolean {
    const mode = this.insertionMode;
    return (mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL) && !this.currentNotInHTML;
  }

  /** A template or an SVG drawing may hold a document's tags without being a second document. */
  #isEmbedded(): boolean {
    const { tmplCount, tagIDs, stackTop } = this.openElements;
    return tmplCount > 0 || tagIDs.slice(0, stackTop + 1).includes(TAG_ID.FOREIGN_OBJECT);
  }

  #afterTag(): void {
    const mode = this.insertionMode;
    this.tokenizer.joinsWords = mode === InsertionMode.IN_BODY || !DROPS_TEXT.has(mode);
  }
}
