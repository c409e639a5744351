// What a command may set off before the rest of the auditor has loaded. Nothing heavy may be imported here.

export { startReadPoolEarly } from '../crawl/read-pool.ts';
