// Compiles a crate to WebAssembly that is as small as the tools can make it.
import path from "node:path";
import { run } from "../shell.mjs";
import { TRIPLE, wasmEnvironment } from "./toolchain.mjs";

/** What rustc turns on for this target. Every browser that has `DecompressionStream` has them. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/**
 * Builds a crate, and writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` with its functions' names.
 *
 * The standard library is rebuilt so that a panic is one trap instruction. That leaves out all
 * formatting code, and every file path. Stable Rust allows it only with `RUSTC_BOOTSTRAP`.
 * @param {{ crate: string, features?: string, name: string, folder: string }} module
 */
export function compile({ crate, features = "", name, folder }) {
  const env = wasmEnvironment();
  const rustflags = ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none", "-Zfmt-debug=none"];
  const buildStd = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];
  run(
    [
      "cargo",
      "build",
      "--quiet",
      "--profile=wasm",
      `--target=${TRIPLE}`,
      "-p",
      crate,
      `--features=${features}`,
      ...buildStd,
    ],
    {
      env: { ...env, RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: rustflags.join("\x1f") },
    },
  );
  const built = path.join(`${env.CARGO_TARGET_DIR}`, TRIPLE, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  const options = ["--target=web", "--encode-into=always", "--omit-default-module-path"];
  run(["wasm-bindgen", built, `--out-name=${name}`, `--out-dir=${folder}`, ...options], { env });
}

/**
 * @param {string} input
 * @param {string} result
 * @param {string[]} [passes] further options of wasm-opt
 */
export function shrink(input, result, passes = []) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  const strip = ["--strip-producers", "--strip-target-features"];
  run(
    ["wasm-opt", input, "-o", result, ...features, "-Oz", "--converge", "--zero-filled-memory", ...passes, ...strip],
    {
      env: wasmEnvironment(),
    },
  );
}
