/* global document */
const field = document.querySelector("input");
const rows = [...document.querySelectorAll(".status tbody tr")];
const lower = (node) => node?.textContent.toLowerCase() ?? "";

/** A page's path as hosts spell it in common: `/a/`, `/a.html` and `/a/index.html` are all `/a`. */
const common = (path) => path.replace(/(\/index)?(\.html?)?\/?(?=\?|$)/, "");

/** The paths that an address may have in this report, the likeliest first. */
function spellings(address) {
  let path = address.replace(/#.*/, "").replace(/^(https?:\/\/[^/]*)?\/?/, "/");
  try {
    path = decodeURIComponent(path);
  } catch {
    // Half an escape is looked for as it was typed.
  }
  // A crawl drops tracking parameters, and a folder may be published under any path.
  const forms = [path, path.replace(/\butm_[^&]*&?/g, "").replace(/[?&]$/, ""), path.replace(/\?.*/, "")];
  return forms.flatMap((form) => {
    const names = form.split("/");
    const tails = names.slice(1).map((_, at) => `/${names.slice(at + 1).join("/")}`);
    return tails.map(common).filter((tail, at) => tail || !at);
  });
}

function matching(wanted) {
  if (/^(https?:\/\/|[^ ]*\/)/.test(wanted)) {
    const paths = rows.map((row) => common(lower(row.cells[0])));
    const path = spellings(wanted).find((spelling) => paths.includes(spelling));
    if (path !== undefined && /^https?:|index\.html?$|\?/.test(wanted))
      return rows.filter((_, at) => paths[at] === path);
    const exact = rows.filter((row, at) => paths[at] === path || lower(row.cells[0]).includes(wanted));
    if (exact.length > 0) return exact;
  }
  return rows.filter((row) => lower(row.cells[0]).includes(wanted) || lower(row.cells[1]).includes(wanted));
}

field.parentElement.hidden = false;
field.addEventListener("input", () => {
  const wanted = field.value.trim().toLowerCase();
  const found = new Set(matching(wanted));
  for (const row of rows) row.hidden = !found.has(row);
  for (const group of document.querySelectorAll(".status")) {
    const shown = group.querySelectorAll("tbody tr:not([hidden])").length;
    group.hidden = shown === 0;
    group.open = wanted !== "" && shown <= 200;
  }
  document.querySelector("output").value = wanted === "" ? "" : `${found.size} found`;
  document.querySelector("#unseen").hidden = wanted !== "" && found.size > 0;
});
