// The npm packages: `sitedig`, and one with the program for each platform. Neither has an install script.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { releaseBinary } from "../scripts/binary.mjs";
import { bundleScripts, generateBindings } from "../scripts/runtime/build.mjs";
import { npmPrograms } from "../scripts/setup.mjs";
import { PROGRAM, ROOT, output, readRoot } from "../scripts/shell.mjs";
import { license, ownLicences, programLicences, stage, version, writeFiles } from "./release.mjs";
import { crawlAndSearch, inEmptyFolder } from "./trial.mjs";

/** The release workflow builds one package on each. */
export const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

const PROGRAM_PACKAGE = `sitedig-${process.platform}-${process.arch}`;

const VITE_APP = {
  "index.html": `<!doctype html><html lang="en"><title>App</title><sitedig-search></sitedig-search><script type="module" src="/app.ts"></script>`,
  "app.ts": `import { open, type SearchAnswer } from "sitedig";
import "sitedig/element";
document.querySelector("sitedig-search")?.close();
const answer: SearchAnswer = await (await open()).search("leek", { limit: 1 });
document.body.dataset.found = answer.results[0].title;
// @ts-expect-error: the types are real ones
answer.nothing;
`,
};

/** @type {(folder: string, dist: string) => string} */
const pack = (folder, dist) =>
  path.join(dist, output(["npm", "pack", "--silent", `--pack-destination=${dist}`], { cwd: folder }));

/**
 * Offline, since a package of one of these names in the registry would not be ours.
 * @param {string} cwd
 * @param {object} manifest
 */
function install(cwd, manifest) {
  writeFiles(cwd, { "package.json": { private: true, type: "module", ...manifest } });
  output(["npm", "install", "--offline", "--ignore-scripts", "--no-audit"], { cwd });
}

/** @param {string} dist */
function packProgram(dist) {
  const folder = stage(PROGRAM_PACKAGE);
  const only = {
    os: [process.platform],
    cpu: [process.arch],
    ...(process.platform === "linux" && { libc: ["glibc"] }),
  };
  const description = "The program that the sitedig package runs on this platform";
  writeFiles(folder, {
    ...programLicences(),
    "package.json": { name: PROGRAM_PACKAGE, version, description, license, ...only },
  });
  fs.copyFileSync(releaseBinary(), path.join(folder, PROGRAM));
  return pack(folder, dist);
}

/** @param {string} dist */
function packMain(dist) {
  generateBindings();
  bundleScripts();
  const folder = stage("npm");
  const base = JSON.parse(readRoot("www/package.json"));
  const optionalDependencies = Object.fromEntries(PLATFORMS.map((platform) => [`sitedig-${platform}`, version]));
  const files = [...base.files, "LICENSE-*"];
  const manifest = {
    ...base,
    version,
    license,
    files,
    bin: { sitedig: "sitedig.cjs" },
    engines: { node: ">=18" },
    optionalDependencies,
  };
  writeFiles(folder, { ...ownLicences(), "README.md": readRoot("README.md"), "package.json": manifest });
  fs.cpSync(path.join(ROOT, "www/dist"), path.join(folder, "dist"), { recursive: true });
  fs.copyFileSync(path.join(import.meta.dirname, "npm/sitedig.cjs"), path.join(folder, "sitedig.cjs"));
  return pack(folder, dist);
}

/** This platform's package alone, which needs no WebAssembly toolchain. @param {string} dist */
export function npmProgram(dist) {
  return inEmptyFolder((cwd) => {
    install(cwd, { dependencies: { [PROGRAM_PACKAGE]: `file:${packProgram(dist)}` } });
    return crawlAndSearch([path.join(cwd, "node_modules", PROGRAM_PACKAGE, PROGRAM)], cwd);
  });
}

/** Both packages, tried through npx and in an app that Vite builds. @param {string} dist */
export function npm(dist) {
  const vite = path.join(npmPrograms("vite", "8.4.2"), "vite");
  return inEmptyFolder((cwd) => {
    install(cwd, {
      dependencies: { sitedig: `file:${packMain(dist)}` },
      overrides: { [PROGRAM_PACKAGE]: `file:${packProgram(dist)}` },
    });
    writeFiles(cwd, VITE_APP);
    output(
      [
        path.join(ROOT, "node_modules/.bin/tsc"),
        "--strict",
        "--noEmit",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "app.ts",
      ],
      { cwd },
    );
    output([vite, "build", "--outDir=site"], { cwd });
    return crawlAndSearch(["npx", "--offline", "sitedig"], cwd, async (page) => {
      assert.equal(await page.locator("body[data-found]").getAttribute("data-found"), "Leek soup");
    });
  });
}
