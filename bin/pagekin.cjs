#!/usr/bin/env node
// Name lookups share half of libuv's four threads, so two dead names would hold up every other page. The pool's size is
// fixed at its first use, which comes before the first line of an ES module. So this file is CommonJS.
process.env.UV_THREADPOOL_SIZE ??= '64';
import('./pagekin.mjs');
