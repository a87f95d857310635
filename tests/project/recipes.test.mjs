// Runs the files of docs/recipes/. The CI service and the host are stand-ins: see docs/deploying.md.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";

import { PLATFORMS } from "../../packaging/npm.mjs";
import { fileAt, indexedSite } from "../support/browser.mjs";
import { repo, search } from "../support/cli.mjs";
import { read, toolEnv } from "../support/manual.mjs";
import { ACTION, runJob } from "../support/runner.mjs";
import { serve } from "../support/server.mjs";
import { succeed } from "../support/shell.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const tools = toolEnv();
const ON_GITHUB = ["github-pages.yml", "netlify.yml", "cloudflare-pages.yml"];

/** Each hands the host a folder, as the real command would. */
const UPLOADERS = {
  npx: 'upload "$PWD/public"',
  gh: 'folder=$(mktemp -d -p "$RUNNER_TEMP"); git -C "$ORIGIN" archive gh-pages | tar -xC "$folder"; upload "$folder"',
  upload: 'curl -fs -H "folder: $1" "$HOST/upload"',
};

/** A host under a sub-path, where a deploy goes live only after the next request for its marker. */
async function slowHost(t) {
  const deploys = [];
  let live = tempDir();
  const server = await serve(t, {
    "/upload"({ headers }) {
      deploys.push(tempDir());
      cpSync(headers.folder, deploys.at(-1), { recursive: true });
      return "";
    },
    "*"({ url }) {
      const answer = fileAt(live, url, "/site/");
      if (url.endsWith("/deploy.txt")) live = deploys.at(-1);
      return answer;
    },
  });
  return { url: server.url, deploys };
}

/** A repository whose site has one word, with this one as its submodule. */
async function repository(word) {
  const cwd = writeSite({ "build-site.sh": "cp -r pages public", "pages/index.html": page(word), "tools/.keep": "" });
  symlinkSync(repo, join(cwd, ACTION));
  await succeed(
    "chmod +x build-site.sh; git init -q; git add .; git -c user.name=t -c user.email=t@invalid commit -qm site",
    { cwd },
  );
  return cwd;
}

async function onGitHub(recipe, { cwd, env, cache, run }) {
  const ORIGIN = tempDir();
  await succeed(`git init -q --bare ${ORIGIN}; git remote add origin ${ORIGIN}`, { cwd });
  const contexts = { github: { run_id: run, run_attempt: 1 }, vars: { SITE_URL: `${env.HOST}/site/` } };
  const { code, log } = await runJob(recipe.jobs.deploy, { cwd, env: { ...env, ORIGIN }, cache, ...contexts });
  assert.equal(code, 0, log);
}

/** One job after another, in one folder, which thus holds their artifacts. */
async function onGitLab(recipe, { cwd, env, cache, run }) {
  const kept = join(cwd, ".sitedig");
  if (cache.has("sitedig")) cpSync(cache.get("sitedig"), kept, { recursive: true });
  for (const job of Object.values(recipe).filter(({ script }) => script)) {
    const script = [...(job.before_script ?? []), ...job.script, job.pages ? 'upload "$PWD/public"' : ""].join("\n");
    await succeed(script, { cwd, env: { ...env, CI_PAGES_URL: `${env.HOST}/site`, CI_PIPELINE_ID: run } });
  }
  cache.set("sitedig", kept);
}

/** Which of the words a deploy's search finds. */
async function findable(deploy, words) {
  const bundle = join(deploy, "sitedig");
  if (!existsSync(bundle)) return "nothing";
  const totals = await Promise.all(words.map(async (word) => (await search(bundle, word)).total));
  return words.filter((_, index) => totals[index] > 0).join();
}

for (const file of [...ON_GITHUB, "gitlab-pages.yml"]) {
  test(`${file} waits for the new site, and never deploys without search once it has some`, async (t) => {
    const recipe = parse(read(`docs/recipes/${file}`), { merge: true });
    const host = await slowHost(t);
    const bin = writeSite(
      Object.fromEntries(Object.entries(UPLOADERS).map(([name, script]) => [name, `#!/bin/sh -e\n${script}\n`])),
    );
    await succeed("chmod +x *", { cwd: bin });
    const env = { ...tools, HOST: host.url, PATH: [bin, tools.PATH].join(delimiter) };
    const [words, cache] = [["artichoke", "broccoli", "cucumber"], new Map()];
    for (const [run, word] of words.entries()) {
      if (word === "cucumber") cache.clear();
      await (ON_GITHUB.includes(file) ? onGitHub : onGitLab)(recipe, {
        cwd: await repository(word),
        env,
        cache,
        run: `${run + 1}`,
      });
    }
    const found = await Promise.all(host.deploys.map((deploy) => findable(deploy, words)));
    assert.deepEqual(found, ["nothing", "artichoke", "artichoke", "broccoli", "broccoli", "cucumber"]);
  });
}

test("the cache headers cover only files that are named by their content", async () => {
  const names = readdirSync(
    join(await indexedSite({ "index.html": page("Soup", "<p>Simmer the leeks.</p>") }), "sitedig"),
  );
  const starts = [...read("docs/recipes/_headers").matchAll(/^\/sitedig\/(.*)\*$/gm)].map(([, start]) => start);
  assert.notDeepEqual(starts, []);
  for (const start of starts) {
    const covered = names.filter((name) => name.startsWith(start));
    assert.notDeepEqual(covered, [], start);
    for (const name of covered) assert.match(name, /[0-9a-f]{10}(-\d+)?\.bin$/);
  }
});

test("the workflows, the recipes and the action pass their linters", async () => {
  const cwd = await repository("soup");
  rmSync(join(cwd, ACTION));
  writeSite({ [`${ACTION}/action.yml`]: read("action.yml") }, cwd);
  cpSync(join(repo, ".github"), join(cwd, ".github"), { recursive: true });
  for (const file of ON_GITHUB) cpSync(join(repo, "docs/recipes", file), join(cwd, ".github/workflows", file));
  await succeed("actionlint", { cwd, env: tools });
  await succeed(
    `check-jsonschema --builtin-schema vendor.github-actions action.yml
    check-jsonschema --builtin-schema vendor.gitlab-ci docs/recipes/gitlab-pages.yml
    shellcheck build.sh .ci/run`,
    { cwd: repo, env: tools },
  );
});

test("the release workflow builds every platform that the npm package names", () => {
  const { include } = parse(read(".github/workflows/release.yml")).jobs.package.strategy.matrix;
  assert.deepEqual(
    include.map(({ platform }) => platform),
    PLATFORMS,
  );
});
