// Every check, in parts. One that fails does not stop the others.
import path from "node:path";
import { bundleScripts, generateBindings } from "./runtime/build.mjs";
import { TRIPLE, wasmEnvironment } from "./runtime/toolchain.mjs";
import { cargoCommand, programs } from "./setup.mjs";
import { Failure, PROGRAM, ROOT, TARGET, chooseParts, filesIn, run, step } from "./shell.mjs";
import { pathWithTools } from "./tools.mjs";

const DENY = ["--", "--deny=warnings"];

/** @param {string} folder under tests/ */
function endToEnd(folder) {
  run(["cargo", "build", "--package=sitedig"]);
  const files = filesIn(path.join(ROOT, "tests", folder)).filter((file) => file.endsWith(".test.mjs"));
  run(["node", "--test", "--test-reporter=spec", ...files.map((file) => `tests/${folder}/${file}`)], {
    env: { SITEDIG_BIN: path.join(TARGET, "debug", PROGRAM) },
  });
}

/** @type {Record<string, () => void>} */
const PARTS = {
  rustfmt() {
    cargoCommand("fmt", "rustfmt");
    run(["cargo", "fmt", "--all", "--check"]);
  },
  clippy() {
    cargoCommand("clippy", "clippy");
    run(["cargo", "clippy", "--all-targets", ...DENY]);
    const crates = ["-p", "sitedig-index", "-p", "sitedig-search-wasm", "-p", "sitedig-stem-wasm"];
    run(["cargo", "clippy", `--target=${TRIPLE}`, ...crates, "--features=frostem/english", ...DENY], {
      env: wasmEnvironment(),
    });
  },
  prettier: () => run(["npx", "prettier", "--check", "**/*.{js,mjs,cjs,ts,css}"]),
  eslint: () => run(["npx", "eslint", "--max-warnings=0"]),
  tsc() {
    generateBindings();
    run(["npx", "tsc", "--project", "www"]);
    bundleScripts();
    run(["npx", "tsc", "--project", "scripts"]);
  },
  rust: () => run(["cargo", "test"]),
  cli: () => endToEnd("cli"),
  browser() {
    programs({ chromium: "chromium", "firefox-esr": "firefox-esr", wget: "wget" });
    endToEnd("browser");
  },
  project() {
    // Before the test files start side by side, and would each install them.
    pathWithTools();
    endToEnd("project");
  },
};

/** @param {string} name */
function runPart(name) {
  step(`test ${name}`);
  const start = performance.now();
  let passed = true;
  try {
    PARTS[name]();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    passed = false;
  }
  return { name, passed, seconds: Math.round((performance.now() - start) / 1000) };
}

/** @param {string[]} args */
export function test(args) {
  const results = chooseParts(Object.keys(PARTS), args).map(runPart);
  const failed = results.filter(({ passed }) => !passed).map(({ name }) => name);
  step("Results");
  for (const { name, passed, seconds } of results)
    console.log(`${passed ? "ok    " : "FAILED"} ${name} (${seconds} s)`);
  console.log(`parts: ${results.length - failed.length} passed, ${failed.length} failed`);
  if (failed.length > 0) throw new Failure(`To run those again: ./build.sh test ${failed.join(" ")}`);
}
