// Parsing happens in workers, so that it never holds up the proxy.

import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import type { RawResponse, Reading } from '../model/facts.ts';
import type { ReadTask } from './read-worker.ts';

/** Gives packed facts. */
export type Read = (response: RawResponse, reading: Reading) => Promise<string>;

/** The main thread cannot take in facts faster than this many make them. */
const MAX_WORKERS = 3;
/** One to work on and one in hand, so that a worker never waits for the main thread. */
const BATCHES_PER_WORKER = 2;
/** Each crossing costs about a tenth of reading a page. A larger batch would delay what a save waits for. */
const BATCH_SIZE = 6;
const WORKER_HEAP_MB = 2048;

type ReadPool = ReturnType<typeof createReadPool>;

interface Waiting extends ReadTask {
  resolve(facts: string): void;
  reject(error: unknown): void;
}

function poolOf(filename: string, maxThreads: number): Tinypool {
  const pool = new Tinypool({
    filename,
    minThreads: 1,
    maxThreads,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
    idleTimeout: 10_000,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
  // A worker that dies while idle is replaced, and nothing was lost.
  return pool.on('error', () => {});
}

export function createReadPool(filename = createRequire(import.meta.url).resolve('#read-worker')) {
  const workers = Math.min(MAX_WORKERS, Math.max(1, availableParallelism() - 1));
  const shared = poolOf(filename, workers);
  const waiting: Waiting[] = [];
  let batchesOut = 0;
  let retries = Promise.resolve();
  let closed = false;

  async function run(pool: Tinypool, batch: readonly Waiting[]): Promise<void> {
    if (closed) throw new Error('the audit has ended');
    // A small Buffer is a view of a shared slab, all of which would be copied.
    const tasks = batch.map(({ response, reading }) => ({
      response: { ...response, body: new Uint8Array(response.body) },
      reading,
    }));
    const transferList = tasks.map(({ response }) => response.body.buffer) as never;
    const facts = (await pool.run(tasks, { transferList })) as string[];
    batch.forEach((task, index) => task.resolve(facts[index]!));
  }

  /** In a pool of its own, since one whose worker has just died may hand the next task to that worker. */
  async function runAlone(task: Waiting): Promise<void> {
    if (closed) return task.reject(new Error('the audit has ended'));
    const pool = poolOf(filename, 1);
    await run(pool, [task]).catch((error: unknown) => task.reject(error));
    await pool.destroy();
  }

  /** A worker's death fails every task that it held with the culprit, so each tries again on its own. */
  function retry(batch: readonly Waiting[]): Promise<void> {
    for (const task of batch) retries = retries.then(() => runAlone(task));
    return retries;
  }

  function dispatch(): void {
    while (waiting.length > 0 && batchesOut < workers * BATCHES_PER_WORKER) {
      const batch = waiting.splice(0, BATCH_SIZE);
      batchesOut++;
      void run(shared, batch)
        .catch(() => retry(batch))
        .finally(() => {
          batchesOut--;
          dispatch();
        });
    }
  }

  const read: Read = (response, reading) =>
    new Promise((resolve, reject) => {
      waiting.push({ response, reading, resolve, reject });
      dispatch();
    });

  async function close(): Promise<void> {
    closed = true;
    await shared.destroy();
  }

  return { read, close };
}

let startedEarly: ReadPool | undefined;

/** For the next `takeReadPool`. Only for a command, whose end also ends a pool that was never taken. */
export function startReadPoolEarly(): void {
  startedEarly ??= createReadPool();
}

/** The caller closes it. */
export function takeReadPool(): ReadPool {
  const pool = startedEarly ?? createReadPool();
  startedEarly = undefined;
  return pool;
}
