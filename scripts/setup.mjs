// Installs what a command needs, where it is missing.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { CACHE, Failure, ROOT, WINDOWS, onPath, run, step, succeeds } from "./shell.mjs";

const VENV_PROGRAMS = WINDOWS ? "Scripts" : "bin";

/**
 * Installs the locked npm packages of a folder, unless these very ones are there.
 * @param {string} [folder]
 */
export function npmPackages(folder = ROOT) {
  const lock = createHash("sha256")
    .update(fs.readFileSync(path.join(folder, "package-lock.json")))
    .digest("hex");
  const marker = path.join(folder, "node_modules", `.installed-${lock.slice(0, 16)}`);
  if (fs.existsSync(marker)) return;
  step("Installing npm packages");
  run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: folder });
  fs.writeFileSync(marker, "");
}

/** @param {string[]} args */
function apt(args) {
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];
  run([...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
}

/** @param {string} wanted what apt is needed for */
export function updatePackageLists(wanted) {
  if (!onPath("apt-get"))
    throw new Failure(`This needs ${wanted} (Debian's names), and there is no apt-get to bring them`);
  apt(["update"]);
}

/**
 * Puts programs on the PATH.
 * @param {Record<string, string>} packageOf the Debian package of each program
 */
export function programs(packageOf) {
  install(Object.entries(packageOf).flatMap(([program, name]) => (onPath(program) ? [] : [name])));
}

/**
 * Installs Debian's packages that have no program to be known by.
 * @param {string[]} names
 */
export function packages(names) {
  install(names.filter((name) => !succeeds(["dpkg", "--status", name])));
}

/** @param {string[]} missing */
function install(missing) {
  if (missing.length === 0) return;
  step(`Installing ${missing.join(", ")}`);
  updatePackageLists(missing.join(", "));
  apt(["install", "--yes", "--no-install-recommends", ...missing]);
}

/**
 * Gives cargo a command that a minimal Rust lacks.
 * @param {string} command
 * @param {string} component
 */
export function cargoCommand(command, component) {
  if (!succeeds(["cargo", command, "--version"])) run(["rustup", "component", "add", component]);
}

const COMPLETE = ".complete";

/** @param {string} name */
export const isCached = (name) => fs.existsSync(path.join(CACHE, name, COMPLETE));

/**
 * A folder of the cache, which `install` fills once. An interrupted `install` is run again.
 * @param {string} name holds the version of what is installed, so that a new one gets a new folder
 * @param {(folder: string) => void} install
 */
export function cached(name, install) {
  const folder = path.join(CACHE, name);
  if (!isCached(name)) {
    step(`Installing ${name} in ${CACHE}`);
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(CACHE, { recursive: true });
    install(folder);
    fs.writeFileSync(path.join(folder, COMPLETE), "");
  }
  return folder;
}

/**
 * The folder of programs from conda-forge's packages.
 * @param {string} name
 * @param {string[]} packages
 */
export function condaPrograms(name, packages) {
  const folder = cached(name, (prefix) => {
    if (!onPath("micromamba"))
      throw new Failure(
        `This needs ${packages.join(", ")}. Install that yourself, or install micromamba, which will bring it`,
      );
    run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
  });
  return path.join(folder, "bin");
}

/**
 * The folder of programs from one npm package.
 * @param {string} name
 * @param {string} version
 */
export function npmPrograms(name, version) {
  const folder = cached(`${path.basename(name)}-${version}`, (prefix) =>
    run(["npm", "install", "--prefix", prefix, "--ignore-scripts", "--loglevel=error", `${name}@${version}`]),
  );
  return path.join(folder, "node_modules/.bin");
}

/**
 * The folder of programs from PyPI's packages, `python` among them.
 * @param {string} name
 * @param {string[]} packages
 */
export function pythonPrograms(name, packages) {
  const folder = cached(name, (prefix) =>
    run([path.join(virtualEnvironment(prefix), "pip"), "install", "--quiet", ...packages]),
  );
  return path.join(folder, VENV_PROGRAMS);
}

/**
 * Makes an empty Python environment, and returns the folder of its programs.
 * @param {string} folder
 */
export function virtualEnvironment(folder) {
  if (!WINDOWS && !succeeds(["python3", "-c", "import ensurepip"])) {
    updatePackageLists("python3-venv");
    apt(["install", "--yes", "python3-venv"]);
  }
  run([WINDOWS ? "python" : "python3", "-m", "venv", folder]);
  return path.join(folder, VENV_PROGRAMS);
}
