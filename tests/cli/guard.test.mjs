// A site that answers 200 with the wrong thing must not replace a good index, and a healthy one must.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { sitedig } from "../support/cli.mjs";
import { ACCIDENTS, WALL_ROUTES, articles, render, sentence } from "../support/generated.mjs";
import { contents, project, succeeded } from "../support/recrawl.mjs";
import { seeded } from "../support/seeded.mjs";
import { text } from "../support/server.mjs";
import { links, page, writeSite } from "../support/site.mjs";

function deploy(site, routes) {
  for (const path of Object.keys(site.pages)) delete site.pages[path];
  Object.assign(site.pages, routes, WALL_ROUTES);
}

async function crawled(t, { flags = [], seed = 1, count = 20 } = {}) {
  const all = articles(seeded(seed), count);
  const site = await project(t, { ...render(all), ...WALL_ROUTES });
  await site.crawl(...flags);
  const strike = (accident, some = all) => {
    for (const { name } of some) site.pages[`/${name}.html`] = ({ url }) => accident(url);
  };
  return { site, all, strike };
}

async function refused(site, pattern, ...flags) {
  const before = contents(site.out);
  const { code, stderr } = await site.attempt(...flags);
  assert.equal(code, 3, stderr);
  assert.match(stderr, pattern);
  assert.deepEqual(contents(site.out), before);
}

for (const [name, accident] of Object.entries(ACCIDENTS)) {
  test(`pages that all turn into ${name} are refused, by the state and by the bundle`, async (t) => {
    const { site, strike } = await crawled(t);
    strike(accident);
    await refused(site, /--allow-shrink/);
    rmSync(site.state, { recursive: true });
    await refused(site, /of the last crawl's 21/);
    await site.crawl("--allow-shrink");
  });
}

const MAINTENANCE = page("Back soon", "<p>We are down for an hour.</p>");

test("records and the site are judged apart", async (t) => {
  const random = seeded(2);
  const lines = Array.from({ length: 30 }, (_, n) =>
    JSON.stringify({ url: `/r${n}`, title: `R${n}`, content: sentence(random) }),
  );
  const dir = writeSite({ "all.jsonl": lines.join("\n"), "few.jsonl": lines[0] });
  const { site } = await crawled(t, { flags: ["--records", join(dir, "all.jsonl")], count: 40 });
  await refused(site, /1 record of the last crawl's 30/, "--records", join(dir, "few.jsonl"));
  deploy(site, { "/": MAINTENANCE });
  await refused(site, /pages? of the last crawl's 41/, "--records", join(dir, "all.jsonl"));
});

test("--max-depth and a sitemap are no excuse for a maintenance page", async (t) => {
  const { site } = await crawled(t, { flags: ["--max-depth", "5"] });
  site.pages["/"] = MAINTENANCE;
  await refused(site, /--allow-shrink/, "--max-depth", "5");
});

test("403s do not wear the index away", async (t) => {
  const { site, all, strike } = await crawled(t);
  strike(ACCIDENTS["a 403"], all.slice(0, 10));
  await refused(site, /10 protected/);
  deploy(site, render(all));
  strike(ACCIDENTS["a 403"], all.slice(0, 2));
  assert.match((await site.crawl()).stderr, /warning: .*2 protected/);
});

test("a damaged bundle still guards, and is repaired by a healthy crawl", async (t) => {
  for (const damaged of [/^manifest/, /^(manifest|sitedig-sample)/]) {
    const { site, all, strike } = await crawled(t);
    const whole = contents(site.out);
    rmSync(site.state, { recursive: true });
    for (const name of readdirSync(site.out).filter((name) => damaged.test(name)))
      writeFileSync(join(site.out, name), "junk");
    strike(ACCIDENTS["an empty 200"]);
    await refused(site, /--allow-shrink/);
    deploy(site, render(all));
    await site.crawl();
    assert.deepEqual(contents(site.out), whole);
  }
});

test("a bundle that cannot be compared with is one flag away", async (t) => {
  const { site } = await crawled(t);
  const manifest = inflateSync(readFileSync(join(site.out, "manifest.bin")));
  manifest[2] = 99;
  writeFileSync(join(site.out, "manifest.bin"), deflateSync(manifest));
  await refused(site, /newer.*version 99/);
  rmSync(site.state, { recursive: true });
  for (const name of readdirSync(site.out).filter((name) => /\.(bin|dat)$/.test(name)))
    writeFileSync(join(site.out, name), "");
  await refused(site, /too damaged/);
  await site.crawl("--allow-shrink");
});

test("the last good sitemap stands in for one that is cut, until --force", async (t) => {
  const { site, all } = await crawled(t, { count: 6 });
  site.pages["/lone.html"] = page("Walrus");
  const whole = render(all)["/sitemap.xml"].body.replace("</urlset>", "<url><loc>/lone.html</loc></url></urlset>");
  site.pages["/sitemap.xml"] = text(whole);
  await site.crawl();
  for (const end of [whole.indexOf("<url><loc>/lone"), whole.indexOf("one.html"), 0]) {
    site.pages["/sitemap.xml"] = text(whole.slice(0, end));
    assert.match((await site.crawl()).stderr, /sitemap.* is damaged/);
    assert.deepEqual(await site.find("walrus"), ["/lone.html"]);
  }
  await site.crawl("--force");
  assert.deepEqual(await site.find("walrus"), []);
});

test("a body that is cut short with no length is not kept for good", async (t) => {
  const whole = page("Seals", "<p>A walrus.</p><p>An otter.</p>");
  let end = whole.indexOf("<p>An otter");
  let etag = '"1"';
  const site = await project(t, {
    "/": page("Home", links("a.html")),
    "/a.html": ({ headers, socket }) => {
      if (headers["if-none-match"] === etag) return { status: 304 };
      socket.end(
        `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nETag: ${etag}\r\nConnection: close\r\n\r\n${whole.slice(0, end)}`,
      );
    },
  });
  await site.crawl();
  const cut = end;
  end = whole.length;
  await site.crawl();
  assert.deepEqual(await site.find("otter"), ["/a.html"]);
  [end, etag] = [cut, '"2"'];
  assert.equal((await site.crawl()).status("/a.html"), "stale");
  assert.deepEqual(await site.find("otter"), ["/a.html"]);
});

test("remove and --only refuse a state that is older than the bundle", async (t) => {
  const { site, all } = await crawled(t);
  site.pages[`/${all[0].name}.html`] = ACCIDENTS["a staging site's noindex"]("Draft");
  succeeded(await sitedig(["crawl", site.url, "--out", site.out]));
  for (const { code, stderr } of [
    await site.remove(`${all[1].name}.html`),
    await site.attempt("--only", `${all[1].name}.html`),
  ]) {
    assert.equal(code, 1, stderr);
    assert.match(stderr, /not written with this state/);
  }
  assert.deepEqual(await site.find(all[0].name), []);
  await site.crawl();
  succeeded(await site.remove(`${all[1].name}.html`));
});

test("every accident keeps the text or fails, and every healthy change passes", async (t) => {
  for (let seed = 0; seed < 5; seed++) {
    const random = seeded(`guard ${seed}`);
    const flags = seed % 2 ? ["--no-excerpts"] : [];
    const { site, all } = await crawled(t, { seed, flags, count: 12 + random.below(12) });
    const look = { theme: "plain", folder: "" };
    const CHANGES = {
      edit: () => all.forEach(({ paragraphs }) => paragraphs.push(sentence(random))),
      rewrite: () => (random.pick(all).paragraphs = [sentence(random, 40)]),
      add: () => all.push(...articles(random, 3)),
      delete: () => all.splice(0, 3),
      redesign: () => (look.theme = look.theme === "plain" ? "redesigned" : "plain"),
      move: () => (look.folder = `/v${random.below(1000)}`),
    };
    for (let step = 0; step < 4; step++) {
      const change = random.pick(Object.keys(CHANGES));
      CHANGES[change]();
      deploy(site, render(all, look));
      if (random.below(3) === 0) rmSync(site.state, { recursive: true });
      const healthy = await site.attempt(...flags);
      assert.equal(healthy.code, 0, `seed ${seed}, ${change}: ${healthy.stderr}`);

      const before = contents(site.out);
      const accident = random.pick(Object.keys(ACCIDENTS));
      const struck = all.slice(random.below(Math.floor(all.length * 0.7)));
      for (const { name } of struck) site.pages[`${look.folder}/${name}.html`] = ({ url }) => ACCIDENTS[accident](url);
      const broken = await site.attempt(...flags);
      assert.equal(broken.code, 3, `seed ${seed}, ${accident} on ${struck.length} of ${all.length}: ${broken.stderr}`);
      assert.deepEqual(contents(site.out), before);
    }
  }
});

test("a limit is no excuse for a maintenance page that links on without end", async (t) => {
  for (const flags of [
    ["--max-depth", "3"],
    ["--max-pages", "30"],
  ]) {
    const { site } = await crawled(t, { flags });
    deploy(site, {});
    const random = seeded(3);
    site.pages["*"] = ({ url }) =>
      /^\/(again\d+)?$/.test(url)
        ? page("Back soon", `<p>${sentence(random)}</p>${links(`/again${random.below(1e9)}`)}`)
        : { status: 404 };
    await refused(site, /--allow-shrink/, ...flags);
  }
});

test("a wall that shows each article's first lines is refused", async (t) => {
  const random = seeded(4);
  const all = articles(random, 12).map(({ name }) => ({
    name,
    paragraphs: [sentence(random, 20), sentence(random, 600)],
  }));
  const site = await project(t, render(all));
  await site.crawl();
  for (const { paragraphs } of all) paragraphs[1] = "Subscribe to read on.";
  deploy(site, render(all));
  await refused(site, /with other text/);
});

test("a redirect to a password form is known under any name", async (t) => {
  const { site, all, strike } = await crawled(t);
  site.pages["/gate"] = page("Members", "<form><input name=user><input type=password></form>");
  strike(() => ({ status: 302, headers: { location: "/gate" } }), all.slice(0, 7));
  await refused(site, /7 redirected to a sign-in form/);
});

test("terse pages may all change their prices", async (t) => {
  const names = articles(seeded(5), 12).map(({ name }) => name);
  const shop = (rise) => ({
    "/": page("Shop", links(...names)),
    ...Object.fromEntries(names.map((name, at) => [`/${name}`, page(name, `<p>Costs ${at + rise}.50 with tax</p>`)])),
  });
  const site = await project(t, shop(10));
  await site.crawl();
  deploy(site, shop(40));
  assert.doesNotMatch((await site.crawl()).stderr, /last crawl/);
});
