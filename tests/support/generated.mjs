// A site of articles with text of their own, and the ways in which it can break or change.
import { redirect, text } from "./server.mjs";
import { links } from "./site.mjs";

const SYLLABLES = ["ba", "cor", "den", "fi", "gul", "har", "lo", "mim", "nes", "pra", "sto", "ve"];

export const wordFrom = (random) => [0, 1, 2].map(() => random.pick(SYLLABLES)).join("");

export const sentence = (random, words = 12) => `${Array.from({ length: words }, () => wordFrom(random)).join(" ")}.`;

/** Each has a `name` that no other page holds. */
export const articles = (random, count) =>
  Array.from({ length: count }, (_, number) => ({
    name: `topic${wordFrom(random)}${"x".repeat(number)}`,
    paragraphs: [sentence(random), sentence(random), sentence(random)],
  }));

const THEMES = {
  plain: (title, body, menu) =>
    `<html lang=en><title>${title}</title><nav>${menu}</nav><h1>${title}</h1>${body}<p>Thanks for reading our pages.</html>`,
  redesigned: (title, body, menu) =>
    `<html lang=en><title>${title} | Acme</title><main><h2>${title}</h2><div>${body.replaceAll("<p>", "<li>")}</div></main><footer>${menu}</footer></html>`,
};

/** The routes of a healthy site, with a sitemap. */
export function render(all, { theme = "plain", folder = "" } = {}) {
  const paths = all.map(({ name }) => `${folder}/${name}.html`);
  const page = (title, paragraphs) =>
    THEMES[theme](title, paragraphs.map((one) => `<p>${one}`).join(""), links(...paths));
  return {
    "/": page("Home", ["Welcome to all these articles."]),
    "/sitemap.xml": text(`<urlset>${paths.map((path) => `<url><loc>${path}</loc></url>`).join("")}</urlset>`),
    ...Object.fromEntries(
      all.map(({ name, paragraphs }, at) => [paths[at], page(name, [`This is on ${name}.`, ...paragraphs])]),
    ),
  };
}

let requests = 0;
const titleOf = (path) => path.replace(/^.*\/|\.html$/g, "");
const FORM = "<form><input name=user><input type=password></form>";

/** What a page answers in place of itself. The site needs `WALL_ROUTES` too. */
export const ACCIDENTS = {
  "an empty 200": () => "",
  "a sign-in wall that keeps each title": (path) =>
    THEMES.plain(titleOf(path), `<p>Please sign in to read on.${FORM}`, ""),
  "a soft 404 that echoes the path": (path) => THEMES.plain("Not found", `<p>Sorry, ${path} was not found here.`, ""),
  "a redirect to a sign-in form": (path) => redirect(`/login?next=${path}`, 302),
  "a maintenance page with a request id": () =>
    THEMES.plain("Back soon", `<p>We are down. Request ${++requests}f3a.`, ""),
  "an empty JavaScript shell": (path) =>
    `<title>${titleOf(path)}</title><div id=app></div><script src=/app.js></script>`,
  "a 403": () => ({ status: 403 }),
  "a staging site's noindex": (path) => `<meta name=robots content=noindex><title>${titleOf(path)}</title>`,
};

export const WALL_ROUTES = {
  "*": ({ url }) =>
    url.startsWith("/login") ? THEMES.plain("Sign in", `<p>To go on to ${url}, sign in.${FORM}`, "") : { status: 404 },
};
