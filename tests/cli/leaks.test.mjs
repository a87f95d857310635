// What an owner keeps out must stay out, or the owner must hear of it.
import assert from "node:assert/strict";
import { rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { crawl, search, sitedig } from "../support/cli.mjs";
import { pagesAbout, project, reveals, succeeded } from "../support/recrawl.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page, tempDir, writeSite } from "../support/site.mjs";

test("a hidden folder is indexed only where a page links into it", async () => {
  const run = await crawl(
    writeSite({
      "index.html": page("Home", links(".open/a.html")),
      ".open/a.html": page("A"),
      ".drafts/b.html": page("B"),
    }),
  );
  assert.deepEqual(run.indexed, ["/", "/.open/a.html"]);
  assert.match(run.entry("/.drafts/b.html").reason, /starts with a dot/);
});

const TOKEN = "s3cr3t-value-123";
const TOKEN_SITES = {
  "that sets a cookie": {
    [`/?token=${TOKEN}`]: { status: 302, headers: { location: "/", "set-cookie": "in=1" } },
    "*": ({ url, headers }) =>
      (headers.cookie ? { "/": page("Home", links("a")), "/a": page("Walrus") }[url] : undefined) ?? { status: 403 },
  },
  "that wants it once": { [`/?token=${TOKEN}`]: page("Home", links("a")), "/a": page("Walrus") },
  "that wants it on every link": {
    [`/?token=${TOKEN}`]: page("Home", `<p>Yours is ${TOKEN}.</p>${links(`b?token=${TOKEN}`)}`),
    [`/b?token=${TOKEN}`]: redirect(`/a?token=${TOKEN}`),
    [`/a?token=${TOKEN}`]: page("Walrus"),
  },
};
for (const [name, routes] of Object.entries(TOKEN_SITES)) {
  test(`a token in the start URL of a site ${name} is in no file and no message`, async (t) => {
    const server = await serve(t, routes);
    const state = join(tempDir(), "state");
    for (let again = 0; again < 2; again++) {
      const run = succeeded(await crawl(`${server.url}/?token=${TOKEN}`, "--state", state));
      assert.deepEqual(run.indexed, ["/", "/a"]);
      assert.equal((await search(run.out, "home")).results[0].url, "/");
      assert.ok(
        !(run.stdout + run.stderr).includes(TOKEN) && !reveals(dirname(run.out), TOKEN) && !reveals(state, TOKEN),
      );
    }
  });
}

test("a token stays secret under any name, and when a site escapes it in another URL", async (t) => {
  for (const [pair, secret] of [
    ["token=hunter", "hunter"],
    ["token=walnut%2Bgrove%2F77", "walnut"],
    ["t=123e4567-e89b-12d3-a456-426614174000", "e89b"],
  ]) {
    const back = encodeURIComponent(`/?${pair}`);
    const home = page("Home", links(`/help?back=${back}`, `/about?back=${encodeURIComponent(back).toLowerCase()}`));
    const server = await serve(t, { "*": ({ url }) => (/^\/(\?|$)/.test(url) ? home : { status: 404 }) });
    const state = tempDir();
    const run = succeeded(await crawl(`${server.url}/?${pair}`, "--state", state));
    assert.ok(!run.stderr.includes(secret) && !reveals(dirname(run.out), secret) && !reveals(state, secret), pair);
  }
});

const NO_ROBOTS = {
  "a page": page("Home"),
  "an error in JSON": text('{"error": "upstream timed out"}'),
  "an empty body": text(""),
  "a 403": { status: 403 },
};
for (const [name, answer] of Object.entries(NO_ROBOTS)) {
  test(`the rules of a robots.txt that turns into ${name} are kept, or missed aloud`, async (t) => {
    const site = await project(t, {
      ...pagesAbout("apple", "secret"),
      "/robots.txt": text("User-agent: *\nDisallow: /secret"),
    });
    await site.crawl();
    site.pages["/robots.txt"] = answer;
    for (let again = 0; again < 2; again++)
      assert.match((await site.crawl()).stderr, /rules of the last crawl were kept/);
    assert.equal(site.count("/secret.html"), 0);
    rmSync(site.state, { recursive: true });
    const { code, stderr } = await site.attempt();
    assert.match(stderr, /robots.txt had rules in the last crawl/);
    assert.equal(code, name === "an empty body" ? 0 : 3);
  });
}

test("a robots.txt that is deleted frees its pages, with a warning", async (t) => {
  const site = await project(t, {
    ...pagesAbout("apple", "secret"),
    "/robots.txt": text("User-agent: *\nDisallow: /secret"),
  });
  await site.crawl();
  delete site.pages["/robots.txt"];
  assert.match((await site.crawl()).stderr, /had rules in the last crawl and has none now/);
  assert.deepEqual(await site.find("secret"), ["/secret.html"]);
});

const PRIVATE = { "index.html": page("Home"), "priv/a.html": page("A"), "drafts/b.html": page("B") };

test("an exclusion that matches nothing says what was probably meant", async () => {
  const dir = writeSite(PRIVATE);
  for (const [pattern, advice] of [
    ["priv, drafts", /write priv and drafts$/],
    ["priv\\*", /write priv\/\*$/],
    ["^/priv/.*", /no regular expression, so write \/priv\/\*$/],
    ["priv ", /space.* write priv$/],
    ["Priv", /letter case/],
    ["a.html", /write \*\/a.html$/],
    ["nothing", /no URL/],
  ]) {
    const { report } = await crawl(dir, "--exclude", pattern, "--exclude", "drafts");
    assert.equal(report.warnings.length, 1, pattern);
    assert.match(report.warnings[0], advice);
  }
});

test("a slip in robots.txt is named, and obeyed where its meaning is plain", async () => {
  for (const [robots, warning, isObeyed] of [
    ["User-agent: *\nDisallow:\u00a0/priv", /line 2: a no-break space/, true],
    ["User-agent: *\nDisallow: https://example.org/priv", /`Disallow: \/priv`/, true],
    ["User-agent: *\nDisallow: /drafts /priv", /one line takes one path/, true],
    ["Disallow: /priv", /add `User-agent: \*`/, false],
    ["User-agent: a, sitedig\nDisallow: /priv", /add the line `User-agent: sitedig`/, false],
  ]) {
    const run = await crawl(writeSite({ ...PRIVATE, "robots.txt": robots }));
    assert.match(run.stderr, warning);
    assert.equal(run.status("/priv/a.html"), isObeyed ? "robots" : "indexed", robots);
  }
});

test("--only asks for a page that is not due", async (t) => {
  const site = await project(t, pagesAbout("apple", "pear", "plum"));
  site.pages["/apple.html"] = page("Apple", "", '<meta name="revisit-after" content="7 days">');
  await site.crawl();
  site.pages["/apple.html"] = page("Apple", "", '<meta name="robots" content="noindex">');
  assert.equal((await site.crawl("--only", "apple.html")).status("/apple.html"), "noindex");
});

test("a name in another letter case does not get past an exclusion", async () => {
  const dir = writeSite({ ...PRIVATE, "index.html": page("Home", links("Drafts/b.html")) });
  // It resolves as it would on a disk that ignores case.
  symlinkSync("drafts", join(dir, "Drafts"));
  assert.deepEqual((await crawl(dir, "--exclude", "drafts")).indexed, ["/", "/priv/a.html"]);
});

test("a report inside the bundle gives a warning", async () => {
  const dir = writeSite(PRIVATE);
  assert.match(
    (await sitedig(["crawl", dir, "--report", join(dir, "sitedig/links.html")])).stderr,
    /--report is inside/,
  );
});

test("a flag turns off a switch of the config file", async () => {
  const cwd = writeSite({ "sitedig.toml": "ignore-robots = true\noffline = true" });
  const dir = writeSite({ ...PRIVATE, "robots.txt": "User-agent: *\nDisallow: /priv" });
  assert.equal((await crawl(dir, { cwd })).status("/priv/a.html"), "indexed");
  const run = await crawl(dir, "--ignore-robots=false", "--offline=false", { cwd });
  assert.equal(run.status("/priv/a.html"), "robots");
  assert.ok(!reveals(run.out, 'sitedigFile("manifest'));
});
