// Running programs, and the places that the build writes to.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** Toolchains and downloads: they are large, and every checkout can share them. */
export const CACHE = path.resolve(
  process.env.SITEDIG_CACHE ?? path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "sitedig"),
);

export const WINDOWS = process.platform === "win32";
export const PROGRAM = WINDOWS ? "sitedig.exe" : "sitedig";

/** A text file of the checkout. @param {string} name */
export const readRoot = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

/** A failure whose message says all there is to say, so it is printed without a stack. */
export class Failure extends Error {}

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv }} Place `env` adds to this process's own. */

/**
 * On Windows npm and npx are batch files, which only a shell would run, with its own quoting.
 * @param {string[]} command
 */
export function portable([program, ...args]) {
  if (!WINDOWS || !["npm", "npx"].includes(program)) return [program, ...args];
  return [process.execPath, path.join(process.execPath, `../node_modules/npm/bin/${program}-cli.js`), ...args];
}

/**
 * @param {string[]} command
 * @param {Place} place
 * @param {import("node:child_process").StdioOptions} stdio
 */
function spawn(command, { cwd = ROOT, env }, stdio) {
  const [program, ...args] = portable(command);
  return spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}

/**
 * @param {string[]} command
 * @param {ReturnType<typeof spawn>} result
 */
function check(command, { error, status, signal, stdout, stderr }) {
  if (status === 0) return;
  const cause = error?.message ?? signal ?? `exit code ${status}`;
  throw new Failure(`${stdout ?? ""}${stderr ?? ""}\`${command.join(" ")}\` failed: ${cause}`);
}

/**
 * Runs a command in the terminal.
 * @param {string[]} command
 * @param {Place} [place]
 */
export function run(command, place = {}) {
  check(command, spawn(command, place, "inherit"));
}

/**
 * Runs a command quietly, and returns what it printed.
 * @param {string[]} command
 * @param {Place} [place]
 */
export function output(command, place = {}) {
  const result = spawn(command, place, "pipe");
  check(command, result);
  return result.stdout.trim();
}

/**
 * @param {string[]} command
 * @param {Place} [place]
 */
export function succeeds(command, place = {}) {
  return spawn(command, place, "ignore").status === 0;
}

/**
 * Where a program is, if the PATH has it.
 * @param {string} program
 */
export function onPath(program) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, program)).find((file) => fs.existsSync(file));
}

/** @param {string} title */
export function step(title) {
  console.error(`\n== ${title}`);
}

/**
 * The files in a folder and below it, as sorted paths from that folder.
 * @param {string} folder
 */
export function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .sort();
}

/**
 * Makes a folder, or empties it.
 * @param {string} folder
 */
export function emptyFolder(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

/**
 * The parts of a command that its arguments name; all of them, where there is none.
 * @param {string[]} known
 * @param {string[]} asked
 */
export function chooseParts(known, asked) {
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`There is no part named ${unknown}. The parts are: ${known.join(", ")}`);
  return known.filter((name) => asked.length === 0 || asked.includes(name));
}
