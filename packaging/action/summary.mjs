// The link report as a job summary. All of a site's text is escaped inside HTML blocks, which hold
// no blank line, so none of it is read as Markdown or markup.

/** @typedef {{ url: string, status: string, reason: string | null, broken: boolean, referrers: string[] }} Entry */
/** @typedef {{ site: string, counts: Record<string, number | undefined>, warnings: string[], urls: Entry[] }} Report */

/** With these, the worst summary stays under GitHub's limit of 1 MiB. */
const [MOST_ROWS, MOST_CHARACTERS] = [100, 250];

/** These need no explaining. */
const ORDINARY = ["indexed", "external", "redirect", "duplicate", "unsupported"];

/** @param {string} text */
function escape(text) {
  const short = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
  return short.replace(/\p{Cc}/gu, " ").replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {string[][]} rows
 */
function table(title, columns, rows) {
  if (rows.length === 0) return [];
  const row = (/** @type {string[]} */ cells, tag = "td") =>
    `<tr>${cells.map((cell) => `<${tag}>${escape(cell)}</${tag}>`).join("")}</tr>`;
  const html = ["<table>", row(columns, "th"), ...rows.slice(0, MOST_ROWS).map((cells) => row(cells)), "</table>"].join(
    "\n",
  );
  return [
    `### ${title}`,
    html,
    ...(rows.length > MOST_ROWS ? [`And ${rows.length - MOST_ROWS} more, in the \`report\` output.`] : []),
  ];
}

/**
 * @param {Report} report
 * @param {number} exitCode
 */
export function summary({ site, counts, warnings, urls }, exitCode) {
  const why = (/** @type {Entry} */ { status, reason }) => (reason ? `${status}: ${reason}` : status);
  const broken = urls.filter((entry) => entry.broken);
  const leftOut = urls.filter((entry) => !entry.broken && !ORDINARY.includes(entry.status));
  const blocks = [
    `<h2>sitedig: ${escape(site)}</h2>`,
    ...(exitCode === 0 ? [] : [`**The crawl ended with exit code ${exitCode}.** The step's log says why.`]),
    ...table(
      "URLs",
      ["Status", "URLs"],
      Object.entries(counts).map(([status, count]) => [status, `${count}`]),
    ),
    ...table(
      "Warnings",
      ["Warning"],
      warnings.map((warning) => [warning]),
    ),
    ...table(
      "Broken links",
      ["URL", "Why", "Linked from"],
      broken.map((entry) => [entry.url, why(entry), entry.referrers.join(", ")]),
    ),
    ...table(
      "Not in the search, or not up to date",
      ["URL", "Why"],
      leftOut.map((entry) => [entry.url, why(entry)]),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
