// Renders the README and docs/ as a site, in the page of www/demo/.
import fs from "node:fs";
import path from "node:path";
import { Marked } from "marked";
import { ROOT, filesIn, readRoot } from "./shell.mjs";

/** @param {string} file */
const pageOf = (file) => file.replace(/(^|\/)README\.md/, "$1index.html").replace(/\.md(?=$|#)/, ".html");

/** The anchor that GitHub gives a heading, so that one link works in both places. @param {string} heading */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === "link" && !URL.canParse(token.href)) token.href = pageOf(token.href);
  },
  renderer: {
    heading({ tokens, text, depth }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

/** @param {string} file */
const titleOf = (file) => /^# (.+)/m.exec(readRoot(file))?.[1].replaceAll("`", "").replaceAll("<", "&lt;") ?? file;

/**
 * Writes the site, which has the box on every page but no bundle yet.
 * @param {string} folder
 */
export function renderManual(folder) {
  const docs = filesIn(path.join(ROOT, "docs")).map((file) => `docs/${file}`);
  const readme = readRoot("README.md");
  // The menu follows the README's table of the docs.
  const chapters = docs
    .filter((file) => file.endsWith(".md"))
    .sort((a, b) => readme.lastIndexOf(a) - readme.lastIndexOf(b));
  const pages = ["README.md", ...chapters, "ARCHITECTURE.md"];

  for (const file of [...docs.filter((name) => !pages.includes(name)), "LICENSE-MIT", "LICENSE-APACHE"]) {
    fs.cpSync(path.join(ROOT, file), path.join(folder, file));
  }
  fs.cpSync(path.join(ROOT, "www/demo/style.css"), path.join(folder, "style.css"));
  for (const file of pages) {
    const root = "../".repeat(file.split("/").length - 1);
    const link = (/** @type {string} */ to) =>
      `<a href="${root}${pageOf(to)}"${to === file ? ' aria-current="page"' : ""}>${titleOf(to)}</a>`;
    /** @type {Record<string, string>} */
    const slots = {
      root,
      title: titleOf(file),
      menu: pages.map(link).join("\n"),
      content: markdown.parse(readRoot(file), { async: false }),
    };
    fs.writeFileSync(
      path.join(folder, pageOf(file)),
      readRoot("www/demo/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => slots[name]),
    );
  }
}
