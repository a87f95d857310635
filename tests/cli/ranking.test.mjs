// Judgments: this query puts that page above the other.
import assert from "node:assert/strict";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { doc, searched } from "../support/searched.mjs";

const prose = (sentences) => `<p>${"The weather was mild and nothing much happened. ".repeat(sentences)}</p>`;

/** Ties go to the earlier URL, so the page that should win is the later one. */
function judge(claim, query, { above, below, others = {} }, options) {
  test(claim, async () => {
    const site = await searched({ a: below, b: above, ...others }, options);
    const order = await site.order(query);
    assert.deepEqual(
      order.filter((name) => name.length === 1),
      ["b", "a"],
    );
  });
}

judge("a title beats the text", "pruning", {
  above: doc("Pruning", "<p>Cut in winter.</p>"),
  below: doc("Winter", "<p>Pruning is due. Pruning takes a day.</p>"),
});
judge("a heading beats the text", "pruning", {
  above: "<p>A year.</p><h2>Pruning</h2><p>Cut in winter.</p>",
  below: "<p>A day.</p><h2>Winter</h2><p>Pruning is due, and pruning takes a day.</p>",
});
judge("a heading that is the query beats one that only has it", "pruning", {
  above: "<p>A year.</p><h2>Pruning</h2><p>Cut in winter.</p>",
  below: "<p>A day.</p><h2>Tools for digging, raking and pruning</h2><p>Oil them.</p>",
});
judge("a definition beats a mention", "max_depth", {
  above: "<dl><dt>max_depth</dt><dd>How far to go.</dd></dl>",
  below: "<p>Raise max_depth when it stops early, and lower max_depth when it is slow.</p>",
});
judge("a row of a table that defines a name beats a mention", "trunc", {
  above: "<table><tr><td>trunc ( number )</td><td>Drops the fraction.</td></tr></table>",
  below: "<p>You could also use trunc here.</p>",
});
judge("an id gives a member its full name", "Kettle.boil", {
  above: '<dl><dt id="kitchen.Kettle.boil">boil(litres)</dt><dd>Heats the water.</dd></dl>',
  below: "<p>Call Kettle.boil first, since Kettle.boil is slow.</p>",
});
judge("a member on its owner's page beats a mention of its full name", "Kettle::boil", {
  above: doc("Kettle", '<p>A pot.</p><dl><dt id="boil">boil(litres)</dt><dd>Heats the water.</dd></dl>'),
  below: "<p>Call Kettle::boil first.</p>",
});
judge("an explanation beats the source that it explains", "mutex", {
  above: doc("Mutex", "<p>A mutex guards data.</p>"),
  below: doc("mutex.rs", `<pre>${"let guard = mutex.lock();\n".repeat(60)}</pre>`),
});
judge("more of a word beats less", "compost", {
  above: "<p>Turn the compost, water the compost and sift the compost.</p>",
  below: "<p>Turn the soil, water the beds and sift the compost.</p>",
});
judge("a short page beats a long one that says as much", "compost", {
  above: "<p>Sift the compost.</p>",
  below: `<p>Turn the compost.</p><h2>Diary</h2>${prose(400)}`,
});
judge("words in one section beat words far apart", "frost damage", {
  above: "<h2>One</h2><p>Frost can do damage.</p><h2>Two</h2><p>Hail is rare.</p>",
  below: "<h2>Three</h2><p>Frost is rare.</p><h2>Four</h2><p>Hail can do damage.</p>",
});
judge("words side by side beat the same words apart", "frost damage", {
  above: "<p>Cover the beds or frost damage will follow.</p>",
  below: "<p>Frost will follow, so cover the beds from damage.</p>",
});
judge("a rare word counts for more than a common one", "garden quince", {
  above: "<h2>Quince</h2><p>In a garden.</p>",
  below: "<h2>Garden</h2><p>With a quince.</p>",
  others: Object.fromEntries(["roses", "beans", "ponds", "sheds"].map((name) => [name, `<p>A garden of ${name}.</p>`])),
});
judge("the page that others link to by a word beats one that says as much", "mulch", {
  above: "<p>Spread mulch in May.</p>",
  below: "<p>Spread mulch in June.</p>",
  others: { beds: '<p>Cover each bed with <a href="b.html">mulch</a> and wait.</p>' },
});
for (const teaser of [
  '<h2><a href="b.html">Pruning roses</a></h2>',
  '<a href="b.html"><p>May</p><h2>Pruning roses</h2></a>',
]) {
  judge(`a post beats the list that shows it as ${teaser}`, "pruning roses", {
    above: doc("Pruning roses in late winter", `<p>Cut them back.</p>${prose(20)}`),
    below: doc("Posts", `<p>The latest.</p>${teaser}<p>Cut them back.</p>`),
  });
}
judge("the form that was typed beats another", "watering", {
  above: "<p>Keep watering them.</p>",
  below: "<p>Keep them watered.</p>",
});
judge("a whole word beats a longer one that it starts", "plan", {
  above: "<p>Make a plan.</p>",
  below: "<p>Make a plantation.</p>",
});
for (const [whole, longer] of [
  ["os.path.join", "os.path.joinpath"],
  ["--skip-cache", "--skip-cache-dir"],
  ["work_mem", "work_memory"],
  ["404", "4040"],
  ["for in", "for installing"],
]) {
  judge(`${whole} in the text beats ${longer} in a title`, whole, {
    above: `<p>Use ${whole} there.</p>`,
    below: doc(longer, `<p>Use ${longer} here.</p>`),
  });
}
judge("the accents that were typed beat others", "pâté", {
  above: "<p>Some pâté today.</p>",
  below: "<p>Some pate today.</p>",
});
judge("no accents beat accents, when none were typed", "pate", {
  above: "<p>Some pate today.</p>",
  below: "<p>Some pâté, more pâté.</p>",
});
judge("the case that was typed beats another", "GRANT", {
  above: "<p>Use GRANT here.</p>",
  below: "<p>We grant that.</p>",
});
judge("a whole identifier in the text beats its parts in a title", "work_mem", {
  above: `<p>See work_mem.</p>${prose(10)}`,
  below: doc("Work mem", "<p>Work on mem.</p>"),
});
judge(
  "--title-weight 0 lets the text beat a title",
  "pruning",
  { above: doc("Winter", "<p>Pruning is due.</p>"), below: doc("Pruning", "<p>Cut them back.</p>") },
  { flags: ["--title-weight", "0"] },
);
judge(
  "a boost lifts a path",
  "pruning",
  { above: "<p>Pruning is due.</p>", below: doc("Pruning", "<p>Cut them back.</p>") },
  { config: '[boosts]\n"b.html" = 20' },
);
judge(
  "the word itself beats its synonym",
  "spade",
  { above: "<p>Take a spade.</p>", below: "<p>Take a shovel.</p>" },
  { config: 'synonyms = [["spade", "shovel"]]' },
);

test("the reader's language comes first, and the others are still found", async () => {
  const site = await searched({
    en: doc("Kernel", "<p>The kernel is the kernel.</p>"),
    de: doc("Notizen", "<p>Etwas über den Kernel.</p>", "de"),
  });
  assert.deepEqual(await site.order("kernel"), ["en", "de"]);
  assert.deepEqual(await site.order("kernel", "--lang", "de-AT"), ["de", "en"]);
});

test("an untranslated page stays in its edition, and is not put first for another", async () => {
  const french = (subject) =>
    doc(
      subject,
      `<p>Voici tout ce qu'il faut savoir sur ${subject} avant de commencer à travailler avec le Debian de votre choix.</p>`,
      "",
    );
  const english = (title) =>
    doc(
      title,
      `<p>This is all that you need to know about ${title} before you start to work with the Debian of your choice.</p>`,
      "",
    );
  const site = await searched({
    "a/one": french("le noyau"),
    "a/two": french("le réseau et GNOME"),
    "a/desktop": english("GNOME").replace("choice", "liking"),
    "b/desktop": english("GNOME"),
  });
  assert.deepEqual(await site.order("gnome", "--lang", "fr"), ["a/desktop", "a/two", "b/desktop"]);
  assert.deepEqual(await site.order("gnome", "--lang", "en"), ["b/desktop", "a/desktop", "a/two"]);
});

test("pinned pages come first in their order, for that query alone", async () => {
  const site = await searched(
    { a: doc("Download", "<p>Download it today.</p>"), b: "<p>Install it.</p>", c: "<p>A download.</p>" },
    { config: '[pins]\n"Download" = ["/c.html", "b.html", "/gone.html"]\n"download load" = ["b.html"]' },
  );
  assert.deepEqual(await site.order("download!"), ["c", "b", "a"]);
  assert.deepEqual(await site.order("download today"), ["a"]);
  assert.deepEqual(await site.order("download -load"), ["a", "c"]);
  assert.match(site.stderr, /gone\.html.*pinned/);
});

test("--explain prints parts that add up to the score", async () => {
  const site = await searched({ a: doc("Pruning", "<p>Pruning is due.</p>"), b: "<p>Rest.</p>" });
  const { stdout } = await sitedig(["search", site.out, "pruning", "--explain"]);
  const [score, ...parts] = /score .*/
    .exec(stdout)[0]
    .match(/\d+\.\d+/g)
    .map(Number);
  const factor = parts.pop();
  assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) * factor - score) < 0.05, stdout);
  assert.ok(Math.abs((await site.ask("pruning")).results[0].score - score) < 0.01, stdout);
});

test("a sentence that is typed word for word finds the page that has it", async () => {
  const site = await searched({
    about: doc(
      "Copper kettles",
      `<h1>Copper kettles</h1><p>${"A copper kettle sings. Copper is polished. ".repeat(20)}`,
    ),
    quoted: doc("Chores", `<h1>Chores</h1><p>${"Sweep the yard. ".repeat(40)}Polish the copper kettle before noon.`),
  });
  assert.equal((await site.order("polish the copper kettle before noon"))[0], "quoted");
});
