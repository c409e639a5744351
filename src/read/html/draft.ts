import type { Directive, Placement, Refresh, Relation } from '../../model/facts.ts';
import { MAX_REFERENCES } from '../../model/limits.ts';
import type { Anchor, Page } from '../../model/page.ts';
import type { Reference, Spot } from '../../model/spot.ts';
import { Lines } from '../../model/lines.ts';
import { OverLimit } from '../over-limit.ts';
import { attribute, type Element } from './tree.ts';

/** What an element takes from those around it. */
export interface Scope {
  placement: Placement;
  /** Where its text is gathered. Absent where text is not seen. */
  text: string[] | undefined;
  ignore: string[] | undefined;
  hidden: boolean;
  ariaHidden: boolean;
  inCode: boolean;
  /** An article's header holds its own heading, and not the site's. */
  inArticle: boolean;
  /** Set inside a noscript, whose content is parsed apart: the offset at which that content starts. */
  noscriptAt: number | undefined;
}

/** Every field is there from the start, since V8 reads objects of one shape far quicker than those of many. */
export const OUTERMOST: Scope = {
  placement: 'head',
  text: undefined,
  ignore: undefined,
  hidden: false,
  ariaHidden: false,
  inCode: false,
  inArticle: false,
  noscriptAt: undefined,
};

/** Spreading would give each copy a shape of its own. */
export const changed = (scope: Scope, change: Partial<Scope>): Scope => Object.assign({}, scope, change);

const SOURCE_FILE = /^data-.+-source-file$/;

function hintOf(element: Element): string | undefined {
  for (const { name } of element.attrs) {
    if (name.length < 18 || !SOURCE_FILE.test(name)) continue;
    const position = attribute(element, name.replace(/file$/, 'loc'));
    const file = attribute(element, name);
    return position ? `${file}:${position}` : file;
  }
  return undefined;
}

/** The facts of a document while its elements are being read. */
export class Draft {
  readonly page: Page;
  readonly source: string;
  readonly xhtml: boolean;
  readonly lines: Lines;
  readonly directives: Directive[] = [];
  readonly relations: Relation[] = [];
  refresh: Refresh | undefined;
  /** Resolved at the end, because a `<base>` applies to what comes before it too. */
  readonly references: Reference[] = [];
  /** By their attributes, which the copies of a misnested link share. */
  readonly anchors = new Map<object, Anchor>();
  readonly ids = new Set<string>();
  /** Each piece of visible text goes in one of these. */
  readonly text: Record<'main' | 'furniture' | 'rest', string[]> = { main: [], furniture: [], rest: [] };
  /** One search of the source spares one of every piece of text. */
  readonly mayHavePlaceholder: boolean;
  hasMain = false;
  runsScript = false;
  emptyMount: Spot | undefined;
  /** Of the scripts with a src so far, in characters. */
  externalScriptLength = 0;
  readonly inlineStyles: string[] = [];
  readonly inlineScripts: string[] = [];

  constructor(source: string, charset: Page['charset'], xhtml: boolean) {
    this.source = source;
    this.xhtml = xhtml;
    this.mayHavePlaceholder = /ipsum/i.test(source);
    this.lines = new Lines(source);
    this.page = {
      charset,
      titles: [],
      metas: [],
      bases: [],
      h1s: [],
      anchors: [],
      scriptedLinks: [],
      assets: [],
      images: [],
      ids: [],
      jsonLd: [],
      text: { characters: 0, words: 0, mainWords: 0, mainDigest: '' },
    };
  }

  /** A spot for an element's text or, given its name, one of its attributes. */
  spot(element: Element, scope: Scope, value: string, name?: string): Spot {
    const spot: Spot = { tag: element.tagName, value };
    if (name !== undefined) spot.attribute = name;
    if (element.start >= 0) {
      const { line, column } = this.lines.positionOf(element.start + (scope.noscriptAt ?? 0));
      spot.line = line;
      spot.column = column;
    }
    const hint = hintOf(element);
    if (hint) spot.hint = hint;
    if (scope.ignore) spot.ignore = scope.ignore;
    return spot;
  }

  /** Marks a spot's value as a URL to resolve. */
  refer<R extends Reference>(reference: R): R {
    if (this.references.push(reference) > MAX_REFERENCES) throw new OverLimit(MAX_REFERENCES, 'links and assets');
    return reference;
  }
}

export type ElementReader = (element: Element, scope: Scope, draft: Draft) => void;
