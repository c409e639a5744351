// parse5's tokenizer goes through its state machine once for every character. This one takes a plain tag or a run of
// ordinary characters in one step, and notes where tokens start. It leans on parse5's internals, so the version is pinned
// and a property test compares the two.

import { Token, type TokenHandler, Tokenizer, TokenizerMode } from 'parse5';
import { isSpace, LESS_THAN, PlainMarkup } from './plain-markup.ts';

type RunEnd = 'spacesEnd' | 'textEnd' | 'rawTextEnd' | 'quotedValueEnd';

export interface RunHandler extends TokenHandler {
  /** Takes white space and words in one piece, or gives false to get them as tokens. */
  takeText(text: string, hasWords: boolean): boolean;
}

export class RunTokenizer extends Tokenizer {
  declare protected handler: RunHandler;
  /** Where the latest tag, and the latest text, began. */
  tagOffset = 0;
  textOffset = 0;
  /** Framesets and column groups keep white space and drop other text, so there the two cannot share a token. */
  joinsWords = true;
  #plain!: PlainMarkup;

  override write(html: string): void {
    // The whole document comes at once and is never dropped, so a position is an offset.
    this.preprocessor.bufferWaterline = Infinity;
    this.#plain = new PlainMarkup(html);
    super.write(html, true);
  }

  /** Extends the run that the current character has just joined. */
  #takeRun(end: RunEnd, code: number): void {
    const { preprocessor } = this;
    const { html, pos } = preprocessor;
    // A CR is read as LF and a surrogate pair as one code point. Those, and delimiters, are left to parse5.
    if (this.runEnd !== pos + 1 || html.charCodeAt(pos) !== code || code === 0) return;
    this.runEnd = this.#plain[end](pos + 1);
    preprocessor.pos = this.runEnd - 1;
  }

  #emitTag(tag: Token.TagToken, start: number, end: number): void {
    this.tagOffset = start;
    this.preprocessor.pos = end - 1;
    if (tag.type === Token.TokenType.END_TAG) return this.handler.onEndTag(tag);
    this.lastStartTagName = tag.tagName;
    this.handler.onStartTag(tag);
  }

  #emitText(type: Token.CharacterToken['type'], start: number, end: number): void {
    const { preprocessor } = this;
    this.textOffset = start;
    preprocessor.pos = end - 1;
    const token = { type, chars: preprocessor.html.slice(start, end), location: null };
    if (type === Token.TokenType.CHARACTER) this.handler.onCharacter(token);
    else this.handler.onWhitespaceCharacter(token);
  }

  /** Takes plain tags, and the plain text between them, for as long as they go on. Gives whether there were any. */
  #takePlainMarkup(): boolean {
    const plain = this.#plain;
    const first = this.preprocessor.pos;
    let at = first;
    this._emitCurrentCharacterToken(null);
    for (let tag = plain.tagAt(at); tag; tag = plain.tagAt(at)) {
      const { tagEnd } = plain;
      this.#emitTag(tag, at, tagEnd);
      if (this.state !== TokenizerMode.DATA || !this.joinsWords) return true;
      const wordsStart = plain.spacesEnd(tagEnd);
      at = plain.textEnd(wordsStart);
      if (at === tagEnd) continue;
      this.preprocessor.pos = at - 1;
      if (this.handler.takeText(this.preprocessor.html.slice(tagEnd, at), at > wordsStart)) continue;
      if (wordsStart > tagEnd) this.#emitText(Token.TokenType.WHITESPACE_CHARACTER, tagEnd, wordsStart);
      if (at > wordsStart) this.#emitText(Token.TokenType.CHARACTER, wordsStart, at);
    }
    return at > first;
  }

  protected override _stateData(code: number): void {
    if (code === LESS_THAN && this.#takePlainMarkup()) return;
    super._stateData(code);
    if (isSpace(code)) this.#takeRun('spacesEnd', code);
    else if (this.joinsWords) this.#takeRun('textEnd', code);
  }

  protected override _stateRcdata(code: number): void {
    super._stateRcdata(code);
    this.#takeRun(isSpace(code) ? 'spacesEnd' : 'textEnd', code);
  }

  protected override _stateScriptData(code: number): void {
    super._stateScriptData(code);
    this.#takeRun(isSpace(code) ? 'spacesEnd' : 'rawTextEnd', code);
  }

  protected override _stateRawtext(code: number): void {
    super._stateRawtext(code);
    this.#takeRun(isSpace(code) ? 'spacesEnd' : 'rawTextEnd', code);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    super._stateAttributeValueDoubleQuoted(code);
    this.#takeRun('quotedValueEnd', code);
  }

  protected override _createStartTagToken(): void {
    this.tagOffset = this.preprocessor.pos - 1;
    super._createStartTagToken();
  }

  protected override _createCharacterToken(type: Token.CharacterToken['type']): void {
    this.textOffset = this.preprocessor.pos;
    super._createCharacterToken(type);
  }
}
