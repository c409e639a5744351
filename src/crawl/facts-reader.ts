// An unchanged body skips parsing, and unchanged facts skip the rules.

import { createHash, hash } from 'node:crypto';
import { failedResource, KEPT_HEADERS, type RawResponse, type Reading, type Resource } from '../model/facts.ts';
import { messageOf } from '../model/wording.ts';
import { packFacts, unpackFacts } from './packed-facts.ts';
import type { Read } from './read-pool.ts';

const READ_HEADERS = new Set<string>([...KEPT_HEADERS, 'location', 'link', 'refresh', 'x-robots-tag']);

export interface Digests {
  bytes: string | undefined;
  facts: string;
}

export interface Answer {
  digests: Digests;
  /** Absent when the facts are the known ones. */
  resource?: Resource;
}

function digestOf({ status, rawHeaders, body, unread }: RawResponse): string {
  let head = `${status} ${unread}`;
  for (let at = 0; at < rawHeaders.length; at += 2) {
    if (READ_HEADERS.has(rawHeaders[at]!.toLowerCase())) head += `\n${rawHeaders[at]}: ${rawHeaders[at + 1]}`;
  }
  return createHash('sha1').update(`${head}\n\n`).update(body).digest('base64');
}

function answerFrom(packed: string, bytes: Digests['bytes'], known: Digests | undefined): Answer {
  const digests = { bytes, facts: hash('sha1', packed, 'base64') };
  return digests.facts === known?.facts ? { digests } : { digests, resource: unpackFacts(packed) };
}

/** For an answer that we make up ourselves. */
export function answerWith(resource: Resource, known: Digests | undefined): Answer {
  return answerFrom(packFacts(resource), undefined, known);
}

export function failureOf(error: unknown, known: Digests | undefined): Answer {
  const { code } = error as NodeJS.ErrnoException;
  // Node's own wording holds the port, which a finding must not.
  const failure = code?.startsWith('HPE_') ? `not valid HTTP: ${messageOf(error)}` : (code ?? messageOf(error));
  return answerWith(failedResource(failure), known);
}

/** `isOneOff` spares hashing a body that will hardly be asked for again. */
export async function readFacts(
  read: Read,
  response: RawResponse,
  reading: Reading,
  known?: Digests,
  isOneOff = false,
): Promise<Answer> {
  const bytes = isOneOff ? undefined : digestOf(response);
  if (bytes && bytes === known?.bytes) return { digests: known };
  try {
    return answerFrom(await read(response, reading), bytes, known);
  } catch (error) {
    const unread = `reading it failed: ${messageOf(error)}`;
    return answerWith({ status: response.status, unread, headers: {}, directives: [], relations: [] }, known);
  }
}
