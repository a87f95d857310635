import { createHash } from "node:crypto";

/** Choices that are the same on every run. */
export function seeded(seed) {
  let count = 0;
  const below = (limit) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32LE() % limit;
  return {
    below,
    pick: (items) => items[below(items.length)],
    some: (most, make) => Array.from({ length: 1 + below(most) }, make),
  };
}
