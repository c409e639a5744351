// A page's JSON-LD as a flat list of nodes, with @graph, arrays and @id references undone.

import { oncePer } from '../../model/collections.ts';
import type { JsonLd, Page } from '../../model/page.ts';
import { isRecord } from '../../model/user-json.ts';

type JsonObject = Record<string, unknown>;

/** `extended`: schema.org with terms of the page's own, so that an unknown term proves nothing. */
type Vocabulary = 'schema' | 'extended' | 'other' | 'none';

export interface Node {
  /** The script that first describes it. */
  block: JsonLd;
  id: string | undefined;
  vocabulary: Vocabulary;
  /** Without any schema.org prefix. */
  types: string[];
  /** Arrays are flattened, and objects are nodes. Keywords such as @type are left out. */
  properties: Map<string, Value[]>;
  /** It stands at the top of a block or of a @graph. */
  top: boolean;
  /** The nodes that hold it or refer to it, and under which property. */
  holders: { node: Node; property: string }[];
}

export type Value = Node | string | number | boolean;

const SCHEMA_CONTEXT = /^(https?:\/\/)?(www\.)?schema\.org(\/|$)/i;
const SCHEMA_PREFIX = /^(https?:\/\/(www\.)?schema\.org\/|schema:)/;

const isSchemaContext = (value: unknown): boolean => typeof value === 'string' && SCHEMA_CONTEXT.test(value.trim());
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

export const isNode = (value: Value): value is Node => typeof value === 'object';
export const isSchemaNode = (node: Node): boolean => node.vocabulary === 'schema' || node.vocabulary === 'extended';
export const shortTerm = (term: string): string => term.replace(SCHEMA_PREFIX, '');

function vocabularyOf(context: unknown, inherited: Vocabulary): Vocabulary {
  if (!context) return inherited;
  const parts = asList(context);
  if (parts.every(isSchemaContext)) return 'schema';
  const hasSchema = parts.some((part) => isSchemaContext(isRecord(part) ? part['@vocab'] : part));
  return hasSchema ? 'extended' : 'other';
}

/** A value still to be read, and where it stands. */
interface Pending {
  value: unknown;
  block: JsonLd;
  vocabulary: Vocabulary;
  holder: Node['holders'][number] | undefined;
}

function readNodes(blocks: JsonLd[]): Node[] {
  const nodes: Node[] = [];
  const byId = new Map<string, Node>();
  const byFragment = new Map<string, Node>();
  // A queue that grows as it is read: nesting cannot overflow the stack, and top-level nodes come first.
  const queue = blocks.map((block): Pending => ({ value: block.data, block, vocabulary: 'none', holder: undefined }));

  const nodeFor = (object: JsonObject, { block, vocabulary }: Pending): Node => {
    const given = object['@id'] ?? object.id;
    const id = typeof given === 'string' ? given : undefined;
    const fragment = id?.match(/#.*/)?.[0];
    // `#offer` is short for the page's URL with that fragment.
    const respelt = fragment && (id === fragment ? byFragment.get(fragment) : byId.get(fragment));
    let node = (id && byId.get(id)) || respelt;
    if (!node) {
      node = { block, id, vocabulary, types: [], properties: new Map(), top: false, holders: [] };
      nodes.push(node);
      if (id) byId.set(id, node);
      if (fragment && !byFragment.has(fragment)) byFragment.set(fragment, node);
    }
    return node;
  };

  const readObject = (object: JsonObject, pending: Pending): Node | undefined => {
    const { block, vocabulary, holder } = pending;
    const keys = Object.keys(object).filter((key) => !key.startsWith('@'));
    if ('@graph' in object) queue.push({ value: object['@graph'], block, vocabulary, holder: undefined });
    if ('@graph' in object && keys.length === 0) return undefined;

    const node = nodeFor(object, pending);
    if (holder) node.holders.push(holder);
    else node.top = true;
    // The schema.org context defines `type` and `id` as aliases.
    for (const type of asList(object['@type'] ?? object.type)) {
      if (typeof type === 'string' && type && !node.types.includes(shortTerm(type))) node.types.push(shortTerm(type));
    }
    for (const key of keys) {
      if (key === 'type' || key === 'id') continue;
      const property = shortTerm(key);
      if (!node.properties.has(property)) node.properties.set(property, []);
      queue.push({ value: object[key], block, vocabulary, holder: { node, property } });
    }
    return node;
  };

  for (const { value, block, vocabulary, holder } of queue) {
    let read: Value | undefined;
    if (Array.isArray(value)) {
      for (const item of value) queue.push({ value: item, block, vocabulary, holder });
    } else if (isRecord(value)) {
      const wrapped = value['@value'] ?? value['@list'] ?? value['@set'];
      if (wrapped !== undefined) queue.push({ value: wrapped, block, vocabulary, holder });
      else read = readObject(value, { value, block, vocabulary: vocabularyOf(value['@context'], vocabulary), holder });
    } else if (typeof value === 'number' || typeof value === 'boolean' || (typeof value === 'string' && value.trim())) {
      read = value;
    }
    if (holder && read !== undefined) holder.node.properties.get(holder.property)?.push(read);
  }
  return nodes;
}

/** Reads a page's JSON-LD once, however many rules ask. */
export function perPage<Item>(read: (page: Page) => Item[]): (page: Page) => readonly Item[] {
  const readOnce = oncePer(read);
  return (page) => (page.jsonLd.length === 0 ? [] : readOnce(page));
}

export const nodesOf = perPage((page) => readNodes(page.jsonLd));

/** Null and blank values are left out. */
export function valuesOf(node: Node, property: string): Value[] {
  return node.properties.get(property) ?? [];
}

export function textsOf(node: Node, property: string): string[] {
  return valuesOf(node, property).filter((value) => typeof value === 'string');
}

export function childrenOf(node: Node, property: string): Node[] {
  return valuesOf(node, property).filter(isNode);
}
