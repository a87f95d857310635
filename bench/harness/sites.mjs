// The real sites that are measured, from Debian's packages and the Rust toolchain, and their queries.
import fs from "node:fs";
import path from "node:path";
import { cached, updatePackageLists } from "../../scripts/setup.mjs";
import { Failure, output, run } from "../../scripts/shell.mjs";

/**
 * @typedef {object} Site
 * @property {string} debian the package
 * @property {string} folder in that package, under /usr/share/doc
 * @property {RegExp} [without] the book's own index, which would give away the judged answers
 * @property {string} lang the reader's language
 * @property {string} queries the set that is timed
 * @property {string[]} pagefindFlags Pagefind's best settings
 */

/** @type {Record<string, Site>} */
export const SITES = {
  python: {
    debian: "python3.11-doc",
    folder: "python3.11/html",
    without: /^(genindex.*\.html|py-modindex\.html|_sources|searchindex\.js|objects\.inv)$/,
    lang: "en",
    queries: "python.topics",
    pagefindFlags: ["--root-selector=div.body", "--exclude-selectors=.toctree-wrapper,.headerlink"],
  },
  postgres: {
    debian: "postgresql-doc-15",
    folder: "postgresql-doc-15/html",
    without: /^bookindex\.html$/,
    lang: "en",
    queries: "postgres.index",
    pagefindFlags: ["--exclude-selectors=.navheader,.navfooter,.toc", "--force-language=en"],
  },
  "handbook-fr": {
    debian: "debian-handbook",
    folder: "debian-handbook/html/fr-FR",
    lang: "fr",
    queries: "handbook-fr.headings",
    pagefindFlags: ["--exclude-selectors=.docnav,#banner,#title,.toc", "--force-language=fr"],
  },
};

/**
 * The folder of one of `SITES`. The package is unpacked, not installed. `SITEDIG_SITES` names a
 * folder that has the sites already, each under its name.
 * @param {string} name
 */
export function siteFolder(name) {
  if (process.env.SITEDIG_SITES) return path.resolve(process.env.SITEDIG_SITES, name);
  const { debian, folder, without } = SITES[name];
  const home = cached(`site-${name}`, (cwd) => {
    fs.mkdirSync(cwd);
    updatePackageLists(debian);
    run(["apt-get", "download", "-qq", debian], { cwd });
    const [archive] = fs.readdirSync(cwd);
    run(["dpkg-deb", "--extract", archive, "package"], { cwd });
    // Its links lead into other packages, and only to scripts and styles.
    const filter = (/** @type {string} */ file) =>
      !fs.lstatSync(file).isSymbolicLink() && !without?.test(path.basename(file));
    fs.cpSync(path.join(cwd, "package/usr/share/doc", folder), path.join(cwd, "html"), { recursive: true, filter });
    for (const spent of [archive, "package"]) fs.rmSync(path.join(cwd, spent), { recursive: true });
  });
  return path.join(home, "html");
}

export function rustDocs() {
  const folder = path.join(output(["rustc", "--print", "sysroot"]), "share/doc/rust/html");
  if (!fs.existsSync(folder)) throw new Failure("The Rust docs are missing. Run: rustup component add rust-docs");
  return folder;
}

/** @param {string} file in bench/queries, or a whole path */
export const queryLines = (file) =>
  fs
    .readFileSync(path.resolve(import.meta.dirname, "../queries", file), "utf8")
    .trim()
    .split("\n");

/** @param {string} set */
export function judged(set) {
  return queryLines(`${set}.tsv`).map((line) => {
    const [query, right] = line.split("\t");
    return { query, right: right.split(" ") };
  });
}

/**
 * @param {string} set
 * @param {number} count
 */
export const firstQueries = (set, count) =>
  judged(set)
    .slice(0, count)
    .map(({ query }) => query);
