// The site that most browser tests search, with a page for each form of the box.
import { API, UI, shell } from "../support/browser.mjs";
import { page } from "../support/site.mjs";

const SOUPS = [
  "Barley",
  "Carrot",
  "Celery",
  "Fennel",
  "Garlic",
  "Leek",
  "Lentil",
  "Onion",
  "Parsnip",
  "Pumpkin",
  "Sorrel",
  "Tomato",
  "Turnip",
];

/** How many pages have the word "soup". */
export const SOUP_PAGES = SOUPS.length;

const soup = (name, at) =>
  page(
    `${name} soup`,
    `<p>Simmer the ${name} for ${at + 10} minutes.</p><p data-sitedig-filter="Season">${at < 4 ? "Summer" : "Winter"}</p>`,
    UI,
  );

const bread = `
  <nav><a href="../index.html">Home</a></nav>
  <main>
    <p>Flour and water make a dough.</p>
    <h2 id="starter">Starter</h2><p>Feed the levain daily, before the dough.</p>
    <h2 id="kneading">Kneading</h2><p>Fold the dough ${"<br>".repeat(150)} until a windowpane shows. Windowpanes prove the gluten.</p>
    <h2 id="baking">Baking</h2><p>Steam gives a crust, as in a café.${"<br>".repeat(150)}</p>
  </main>`;

export const box = (attributes = "") => `<sitedig-search ${attributes}></sitedig-search>`;

export const kitchen = {
  "index.html": shell(`${box()}<p><a href="guide/bread.html">Bread</a></p>`),
  "dialog.html": shell(`${box('mode="dialog"')}<label>Note <input id="note"></label>`),
  "search.html": shell(box('mode="page"')),
  "api.html": shell("", { head: API }),
  "guide/index.html": page("Guide", '<p>Techniques for beginners.</p><a href="bread.html">Loaves</a>', UI),
  "guide/bread.html": page("Bread", bread, UI),
  ...Object.fromEntries(SOUPS.map((name, at) => [`recipes/${name.toLowerCase()}.html`, soup(name, at)])),
};
