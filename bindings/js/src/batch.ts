// A batch goes to WebAssembly in runs, so that its memory there does not grow with its length.

import * as check from "./check.js";
import type { Argument } from "./core.js";

const RUN_ROWS = 1024;
const RUN_BYTES = 1 << 18;

interface Job<Result> {
  /** Checks an item under a name such as `messages[3]`. Gives its arguments, or else its result. */
  row: (name: string, item: unknown) => Argument[] | Result;
  /** The results of some rows, from all their arguments and the number of the first. */
  run: (args: Argument[], first: number) => Result[];
}

/** A result for each item, as it was when it came: an iterator may refill its buffers. */
export function batch<Result>(name: string, items: unknown, { row, run }: Job<Result>): Result[] {
  const results: (Result | undefined)[] = [];
  let waiting: number[] = [];
  let args: Argument[] = [];
  let length = 0;

  const finishRun = (): void => {
    const found = run(args, waiting[0] ?? 0);
    waiting.forEach((number, i) => (results[number] = found[i]));
    [waiting, args, length] = [[], [], 0];
  };

  for (const item of check.iterable(name, items)) {
    const given = row(`${name}[${results.length}]`, item);
    if (!Array.isArray(given)) {
      results.push(given);
      continue;
    }
    waiting.push(results.push(undefined) - 1);
    for (const arg of given) length += arg.length;
    // The last row of a run needs no copy, so a long one never gets one.
    const isLast = waiting.length === RUN_ROWS || length >= RUN_BYTES;
    for (const arg of given)
      args.push(isLast || typeof arg === "string" ? arg : new Uint8Array(arg));
    if (isLast) finishRun();
  }
  // Even with no rows, this refuses a freed key or a wrong option.
  finishRun();
  return results as Result[];
}
