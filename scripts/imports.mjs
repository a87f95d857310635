// Which module of a source folder imports which, for Rust and for TypeScript.
import fs from "node:fs";
import path from "node:path";
import { filesIn } from "./shell.mjs";

/**
 * A module is named by its path from the source folder: `["extract", "html"]`. The root is `[]`.
 * @typedef {{ from: string[], to: string[], file: string }} Import
 */

/** Comments, raw strings, strings and characters, none of which can import anything. */
const RUST_TEXT = /\/\/.*|\/\*[^]*?\*\/|\br(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'/g;

/**
 * The paths in a `use` tree: `a::{b, c::d as e}` has `a::b`, and `a::c::d` under the name `e`.
 * @param {string} tree
 */
function usePaths(tree) {
  /** @type {{ segments: string[], name: string }[]} */
  const paths = [];
  /** @type {string[][]} */
  const prefixes = [[]];
  /** @type {string[]} */
  let segments = [];
  for (const token of `${tree},`.match(/\bas \w+|\w+|[{},*]/g) ?? []) {
    const whole = [...prefixes.flat(), ...segments.filter((segment, at) => segment !== "self" || at === 0)];
    const ends = token === "," || token === "}" || token.startsWith("as ");
    if (ends && segments.length > 0) {
      const target = whole.length > 1 && whole.at(-1) === "self" ? whole.slice(0, -1) : whole;
      paths.push({ segments: target, name: token.startsWith("as ") ? token.slice(3) : target[target.length - 1] });
    }
    if (token === "{") prefixes.push(segments);
    if (token === "}") prefixes.pop();
    segments = ends || token === "{" ? [] : [...segments, token];
  }
  return paths;
}

/**
 * A file's code, and apart from it that of each `mod name { … }` in it. rustfmt closes such a module
 * at the start of a line.
 * @param {string} file
 * @param {string} source
 */
function rustModules(file, source) {
  const own = file
    .replace(/(^lib|^main|\/mod)?\.rs$/, "")
    .split("/")
    .filter(Boolean);
  /** @type {{ file: string, module: string[], code: string }[]} */
  const inline = [];
  const code = source.replace(RUST_TEXT, " ").replace(/^(?:pub\S* )?mod (\w+) \{$([^]*?)^\}/gm, (_, name, code) => {
    inline.push({ file, module: [...own, name], code });
    return "";
  });
  return [{ file, module: own, code }, ...inline];
}

/**
 * An item that a module only passes on with `use` counts as an import of the module that defines it.
 * @param {Record<string, string>} sources by path from the crate's `src/`
 * @returns {Import[]}
 */
export function rustImports(sources) {
  const modules = Object.entries(sources).flatMap(([file, source]) => rustModules(file, source));
  const known = new Set(modules.map(({ module }) => module.join("/")));
  /** @type {Map<string, string[]>} */
  const passedOn = new Map();
  const written = modules.flatMap(({ file, module, code }) => {
    /** @param {string[]} segments */
    const absolute = (segments) => {
      if (segments[0] === "crate") return segments.slice(1);
      const rest = segments.filter((segment) => segment !== "super" && segment !== "self");
      const isLocal = rest.length < segments.length || known.has([...module, segments[0]].join("/"));
      const up = segments.filter((segment) => segment === "super").length;
      return isLocal ? [...module.slice(0, module.length - up), ...rest] : undefined;
    };
    /** @type {(string[] | undefined)[]} */
    const targets = [];
    const rest = code.replace(/\buse ([^;]+);/g, (_, tree) => {
      for (const { segments, name } of usePaths(tree)) {
        const target = absolute(segments);
        if (target) passedOn.set([...module, name].join("/"), target);
        targets.push(target);
      }
      return "";
    });
    for (const [inline] of rest.matchAll(/\b(?:crate|super)(?:::\w+)+/g)) targets.push(absolute(inline.split("::")));
    return targets.flatMap((target) => (target ? [{ file, from: module, target }] : []));
  });

  /** @param {string[]} target @returns {string[]} */
  const definer = (target, hops = 0) => {
    let depth = 0;
    while (depth < target.length && known.has(target.slice(0, depth + 1).join("/"))) depth++;
    const origin = depth < target.length && hops < 8 && passedOn.get(target.slice(0, depth + 1).join("/"));
    return origin ? definer([...origin, ...target.slice(depth + 1)], hops + 1) : target.slice(0, depth);
  };
  return written.map(({ file, from, target }) => ({ file, from, to: definer(target) }));
}

/**
 * Imports of types count, and so do those that are loaded later.
 * @param {Record<string, string>} sources by path from `src/`
 * @returns {Import[]}
 */
export function typescriptImports(sources) {
  const moduleOf = (/** @type {string} */ file) => file.replace(/(\.d)?\.[jt]s$/, "").split("/");
  return Object.entries(sources).flatMap(([file, source]) =>
    [...source.matchAll(/\b(?:from|import)\s*\(?"(\.[^"]*\.js)"/g)]
      .map(([, specifier]) => path.posix.join(path.posix.dirname(file), specifier))
      .filter((target) => !target.startsWith("../"))
      .map((target) => ({ file, from: moduleOf(file), to: moduleOf(target) })),
  );
}

/**
 * The text of a folder's files that end so, by their paths from it.
 * @param {string} folder
 * @param {string} extension
 */
export function sourcesIn(folder, extension) {
  const files = filesIn(folder).filter((file) => file.endsWith(extension));
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(folder, file), "utf8")]));
}

/**
 * A sentence for each import that does not lead down, and for each module that has no layer.
 * @param {Import[]} imports
 * @param {string[]} layers the top-level modules, lowest first
 */
export function importsFromAbove(imports, layers) {
  const faults = imports.flatMap(({ file, from: [importer], to: [imported] }) => {
    const unplaced = [importer, imported].find((name) => name !== undefined && !layers.includes(name));
    if (unplaced) return [`${unplaced} has no layer`];
    const isAbove = imported === undefined || layers.indexOf(imported) > layers.indexOf(importer);
    return importer !== undefined && isAbove ? [`${file} imports from ${imported ?? "the root"}`] : [];
  });
  return [...new Set(faults)];
}

/**
 * Each cycle among the modules of one folder, as `a/b -> a/c -> a/b`. A module stands for all that is
 * within it. It may use its parent's own items, as the parent uses its children's.
 * @param {Import[]} imports
 */
export function cycles(imports) {
  /** @type {Map<string, Set<string>>} */
  const imported = new Map();
  for (const { from, to } of imports) {
    const fork = from.findIndex((name, depth) => name !== to[depth]);
    if (fork < 0 || fork >= to.length) continue;
    const [importer, sibling] = [from, to].map((module) => module.slice(0, fork + 1).join("/"));
    imported.set(importer, (imported.get(importer) ?? new Set()).add(sibling));
  }
  /** @type {string[]} */
  const found = [];
  const finished = new Set();
  /** @param {string} module @param {string[]} trail */
  const visit = (module, trail) => {
    if (trail.includes(module)) found.push([...trail.slice(trail.indexOf(module)), module].join(" -> "));
    else if (!finished.has(module)) {
      for (const next of imported.get(module) ?? []) visit(next, [...trail, module]);
      finished.add(module);
    }
  };
  for (const module of imported.keys()) visit(module, []);
  return found;
}
