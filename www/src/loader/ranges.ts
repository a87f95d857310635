// A worker has no DOM, so an instance on the page reads the text, and turns marks into ranges.

import startEngine from "glue:engine";
import type { Source } from "../shared/sources.js";
import { compile } from "./wasm.js";

let reader: ReturnType<typeof startEngine> | undefined;

/** `find` gives the start and the end of each match, in UTF-8 bytes. */
export async function rangesUnder(
  home: Source,
  root: Node,
  find: (text: string) => Promise<number[]>,
): Promise<Range[]> {
  const module = await compile(home, ENGINE_FILE);
  const page = new (reader ??= startEngine(module)).PageText();
  const text = page.read(root);
  try {
    return page.ranges(text, new Uint32Array(await find(text)));
  } finally {
    page.free();
  }
}
