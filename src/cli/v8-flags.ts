// The command owns its process, so it may set V8's flags. The library and the Vite plugin never do.

import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const LARGE_HEAP_BYTES = 80 * 1024 * 1024;

const growHeapBy = (percent: number): void => setFlagsFromString(`--heap-growing-percent=${percent}`);

/**
 * Where memory is plentiful, V8 lets the heap grow to four times what is in use before it collects.
 * A small heap needs that room: the proxy's buffers count against it, and would fill less many times a second.
 */
export function keepHeapSmallOnceLarge(): void {
  const collections = new PerformanceObserver(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    collections.disconnect();
    growHeapBy(50);
  });
  collections.observe({ type: 'gc' });
}

/** For a command without a proxy. */
export function keepHeapSmall(): void {
  growHeapBy(150);
  keepHeapSmallOnceLarge();
}

/** An audit is over before eager optimising has paid for its compiling. Later versions of V8 have a cheaper middle tier. */
export function optimiseSparingly(): void {
  if (!process.versions.v8.startsWith('11.')) return;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=300');
  setFlagsFromString('--interrupt-budget=200000');
}
