// What each file of the runtime weighs, and each part of the engine.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { runtimeWeights } from "../../scripts/runtime/budget.mjs";
import { compile, shrink } from "../../scripts/runtime/wasm.mjs";
import { SCRATCH } from "../harness/build.mjs";
import { show, table, verdict } from "../harness/figures.mjs";
import { wasmParts } from "../harness/wasm-parts.mjs";

/**
 * A function belongs to the first part that its name matches. Inlined code counts for its caller.
 * @type {[string, RegExp][]}
 */
const OWNERS = [
  ["Formatting", /core::fmt|alloc::fmt/],
  ["Panics", /panic|_fail\b|_failed\b/],
  ["Unicode lookups", /core::unicode/],
  ["The allocator", /talc|dlmalloc|__rust_(de|re)?alloc/],
  ["Sorting", /slice::sort/],
  ["FST", /\bfst::/],
  ["Decoding, with bincode", /bincode/],
  ["The boundary to JavaScript and the DOM", /serde|wasm_bindgen|js_sys|web_sys|sitedig_search_wasm|^engine_|^__wb/],
  ["The format, tokenizer, matching, ranking and excerpts", /sitedig_index/],
  ["Other standard library", /(?:)/],
];

const CRATE_HASH = /\[[0-9a-f]+\]/g;

export function measure() {
  const folder = path.join(SCRATCH, "weight");
  compile({ crate: "sitedig-search-wasm", name: "engine", folder });
  const file = path.join(folder, "engine_bg.wasm");
  // Or most of the engine would be merged into the few functions that it exports.
  shrink(file, file, ["--debuginfo", "--one-caller-inline-max-function-size=0"]);
  const { functions, data, rest } = wasmParts(fs.readFileSync(file));
  const ownerOf = (/** @type {string} */ name) =>
    OWNERS.find(([, pattern]) => pattern.test(name.replace(CRATE_HASH, "")))?.[0];
  /** @type {(part: string, bytes: Buffer) => { part: string, bytes: number, gzipped: number }} */
  const weigh = (part, bytes) => ({
    part,
    bytes: bytes.length,
    gzipped: bytes.length && zlib.deflateRawSync(bytes, { level: 9 }).length,
  });
  const engine = [
    ...OWNERS.map(([part]) =>
      weigh(part, Buffer.concat(functions.filter(({ name }) => ownerOf(name) === part).map(({ body }) => body))),
    ),
    weigh("Data: tables, Unicode's too, and messages", data),
    weigh("Types, imports and exports", rest),
  ];
  return { files: runtimeWeights(), engine: engine.toSorted((a, b) => b.bytes - a.bytes) };
}

/** @param {ReturnType<typeof measure>} result */
export function write({ files, engine }) {
  const fileRows = files.map(({ part, bytes, budget }) => [
    part,
    show.bytes(bytes),
    verdict(show.bytes(budget), bytes <= budget),
  ]);
  const engineRows = engine.map(({ part, bytes, gzipped }) => [part, show.bytes(bytes), show.bytes(gzipped)]);
  return `${table(["File", "Gzipped", "Budget"], fileRows)}\n\n${table(["Part of the engine", "Bytes", "Gzipped alone"], engineRows)}`;
}
