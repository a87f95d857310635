// Finds or installs the tools that make WebAssembly.
import fs from "node:fs";
import path from "node:path";
import { cached, condaPrograms, isCached, npmPrograms } from "../setup.mjs";
import { ROOT, TARGET, output, run, succeeds } from "../shell.mjs";

export const TRIPLE = "wasm32-unknown-unknown";

/** The first Rust with `-Cpanic=immediate-abort`. */
const OLDEST_MINOR = 92;

/** Whether the usual Rust has the target and the library's source, or rustup can add them. */
function usualRustServes() {
  if (Number(output(["rustc", "--version"]).split(".")[1]) < OLDEST_MINOR) return false;
  const rustlib = path.join(output(["rustc", "--print", "sysroot"]), "lib/rustlib");
  if ([TRIPLE, "src/rust/library"].every((part) => fs.existsSync(path.join(rustlib, part)))) return true;
  // Where conda-forge's Rust is in the cache, rustup has already failed once.
  return (
    !isCached("conda") &&
    succeeds(["rustup", "target", "add", TRIPLE]) &&
    succeeds(["rustup", "component", "add", "rust-src"])
  );
}

/** The folder of another Rust, where the usual one will not serve. */
function rustFolders() {
  return usualRustServes() ? [] : [condaPrograms("conda", ["rust=1.96", `rust-std-${TRIPLE}=1.96`, "rust-src=1.96"])];
}

/** The command must have exactly the version of the library. */
function bindgenFolder() {
  const lock = fs.readFileSync(path.join(ROOT, "Cargo.lock"), "utf8");
  const [, version] = /name = "wasm-bindgen"\nversion = "(.+)"/.exec(lock) ?? [];
  const folder = cached(`wasm-bindgen-${version}`, (root) =>
    // Unoptimised, it builds in a third of the time, and our modules are small.
    run(["cargo", "install", `wasm-bindgen-cli@${version}`, "--bin=wasm-bindgen", "--debug", `--root=${root}`], {
      env: { CARGO_PROFILE_DEV_DEBUG: "false" },
    }),
  );
  return path.join(folder, "bin");
}

/** @type {NodeJS.ProcessEnv | undefined} */
let environment;

/** The environment in which `cargo` has the wasm target, and `wasm-bindgen` and `wasm-opt` exist. */
export function wasmEnvironment() {
  return (environment ??= {
    PATH: [npmPrograms("binaryen", "132.0.0"), ...rustFolders(), bindgenFolder(), process.env.PATH].join(
      path.delimiter,
    ),
    // It may be another compiler, which would overwrite the native build's files.
    CARGO_TARGET_DIR: path.join(TARGET, "for-wasm"),
  });
}
