// Three content management systems from Debian's packages, each filled with articles and run under `php -S`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packages } from "../../scripts/setup.mjs";
import { Failure, emptyFolder, output, succeeds } from "../../scripts/shell.mjs";

export const ACCOUNT = { SITEDIG_USER: "Admin", SITEDIG_PASSWORD: "a long enough password" };

/** @typedef {{ name: string, title: string, text: string, topic: string, next: string[] }} Article */
/** @typedef {{ url: string, login: string, requests(): number, stop(): void }} Running */

const SYLLABLES = ["ba", "cor", "den", "fi", "gul", "har", "lo", "mim", "nes", "pra", "sto", "ve"];

/** @param {number} number */
const word = (number) => [1, 12, 144].map((unit) => SYLLABLES[Math.floor(number / unit) % 12]).join("");

/**
 * Each links to two later ones, so that links alone reach them all.
 * @param {number} count
 * @returns {Article[]}
 */
export const articles = (count) =>
  Array.from({ length: count }, (_, number) => ({
    name: word(number),
    title: `About ${word(number)}`,
    text: Array.from({ length: 120 }, (_, at) => word((number * 131 + at * at * 17 + at) % 1728)).join(" "),
    topic: `topic${word(number % 12)}`,
    next: [2 * number + 1, 2 * number + 2].filter((next) => next < count).map(word),
  }));

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {() => boolean} isReady */
async function until(isReady) {
  for (let tries = 0; !isReady(); tries++) {
    if (tries > 300) throw new Failure("A server did not start within a minute.");
    await sleep(200);
  }
}

/**
 * @param {string} root
 * @param {number} port
 * @param {string} login the path of the sign-in form
 * @returns {Promise<Running>}
 */
async function servePhp(root, port, login) {
  const log = path.join(root, "../requests.log");
  const counter = path.join(root, "../count.php");
  fs.writeFileSync(log, "");
  // Returning false leaves the request to the server's own routing.
  fs.writeFileSync(
    counter,
    `<?php file_put_contents('${log}', "$_SERVER[REQUEST_URI]\\n", FILE_APPEND); return false;`,
  );
  const php = spawn("php", ["-d", "opcache.enable_cli=1", "-S", `127.0.0.1:${port}`, "-t", root, counter], {
    stdio: "ignore",
  });
  await until(() => succeeds(["php", "-r", `exit(@fsockopen('127.0.0.1', ${port}) ? 0 : 1);`]));
  const url = `http://127.0.0.1:${port}/`;
  const requests = () => fs.readFileSync(log, "utf8").split("\n").length - 1;
  return { url, login: url + login, requests, stop: () => php.kill() };
}

/**
 * Debian's packages link to each other's files, and to folders that belong to the system.
 * @param {string} from
 * @param {string} to
 */
const copy = (from, to) => succeeds(["cp", "--recursive", "--dereference", "--no-target-directory", from, to]);

/**
 * One post holds three paginated lists, as the block editor makes them.
 * @param {string} home
 * @param {Article[]} all
 */
async function wordpress(home, all) {
  const [root, port, socket] = [path.join(home, "site"), await freePort(), path.join(home, "db.sock")];
  const database = ["--no-defaults", `--datadir=${home}/db`, `--user=${os.userInfo().username}`];
  output(["mariadb-install-db", ...database, "--auth-root-authentication-method=normal"]);
  const server = spawn("mariadbd", [...database, `--socket=${socket}`, "--skip-networking"], { stdio: "ignore" });
  await until(() =>
    succeeds(["mariadb", "--no-defaults", `--socket=${socket}`, "-uroot", "-e", "CREATE DATABASE site"]),
  );
  copy("/usr/share/wordpress", root);
  const settings = {
    DB_NAME: "site",
    DB_USER: "root",
    DB_PASSWORD: "",
    DB_HOST: `localhost:${socket}`,
    WP_HOME: `http://127.0.0.1:${port}`,
    WP_SITEURL: `http://127.0.0.1:${port}`,
    WP_HTTP_BLOCK_EXTERNAL: "1",
    DISABLE_WP_CRON: "1",
  };
  const defines = Object.entries(settings).map(([name, value]) => `define('${name}', '${value}');`);
  fs.writeFileSync(
    path.join(root, "wp-config.php"),
    `<?php ${defines.join("")} $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
  );
  const list = (/** @type {number} */ id) =>
    `<!-- wp:query {"queryId":${id},"query":{"perPage":3,"postType":"post","inherit":false}} --><div><!-- wp:post-template --><!-- wp:post-title {"isLink":true} /--><!-- /wp:post-template -->` +
    `<!-- wp:query-pagination --><!-- wp:query-pagination-numbers /--><!-- wp:query-pagination-next /--><!-- /wp:query-pagination --></div><!-- /wp:query -->`;
  const posts = all.map((article, at) => ({
    ...article,
    text: `<p>${article.text}</p>${at ? "" : [0, 5, 9].map(list).join("")}`,
  }));
  fs.writeFileSync(path.join(home, "posts.json"), JSON.stringify(posts));
  const fill = `define('WP_INSTALLING', true); function wp_new_blog_notification() {}
    require '${root}/wp-load.php'; require ABSPATH . 'wp-admin/includes/upgrade.php';
    wp_install('Site', '${ACCOUNT.SITEDIG_USER}', 'admin@example.org', true, '', '${ACCOUNT.SITEDIG_PASSWORD}');
    update_option('permalink_structure', '/%postname%/'); delete_option('rewrite_rules'); kses_remove_filters();
    foreach (json_decode(file_get_contents('${home}/posts.json')) as $at => $post)
      wp_set_post_tags(wp_insert_post(['post_title' => $post->title, 'post_content' => $post->text, 'post_status' => 'publish',
        'post_author' => 1, 'post_date' => date('Y-m-d', 1700000000 - 86400 * $at)]), $post->topic);`;
  output(["php", "-d", "error_reporting=1", "-r", fill]);
  const running = await servePhp(root, port, "wp-login.php");
  return { ...running, stop: () => [running.stop(), server.kill()] };
}

/**
 * @param {string} home
 * @param {Article[]} all
 */
async function mediawiki(home, all) {
  const [root, port] = [path.join(home, "site"), await freePort()];
  copy("/usr/share/mediawiki", root);
  const maintenance = (/** @type {string} */ script, /** @type {string[]} */ ...args) =>
    output(["php", path.join(root, "maintenance", script), ...args], { env: { MW_INSTALL_PATH: root } });
  maintenance(
    "install.php",
    "--dbtype=sqlite",
    `--dbpath=${home}/db`,
    `--server=http://127.0.0.1:${port}`,
    "--scriptpath=",
    `--confpath=${root}`,
    `--pass=${ACCOUNT.SITEDIG_PASSWORD}`,
    "Site",
    ACCOUNT.SITEDIG_USER,
  );
  const pages = all.map(({ title, text, topic, next }) => [
    title,
    `${text}\n\n${next.map((name) => `[[About ${name}]]`).join(" ")} [[Category:${topic}]]`,
  ]);
  // The linked page comes first, or the wiki would cache the link as one to a missing page.
  const files = [...pages.reverse(), ["Main Page", `Start at [[${all[0].title}]].`]].map(([title, text]) => {
    fs.writeFileSync(path.join(home, `${title}.txt`), text);
    return path.join(home, `${title}.txt`);
  });
  maintenance("importTextFiles.php", "--overwrite", ...files);
  maintenance("runJobs.php");
  return servePhp(root, port, "index.php?title=Special:UserLogin");
}

/**
 * @param {string} home
 * @param {Article[]} all
 */
async function dokuwiki(home, all) {
  const root = path.join(home, "site");
  copy("/usr/share/dokuwiki", root);
  copy("/etc/dokuwiki", path.join(root, "conf"));
  copy("/var/lib/dokuwiki/data", path.join(root, "data"));
  const hash = output(["php", "-r", `echo password_hash('${ACCOUNT.SITEDIG_PASSWORD}', PASSWORD_BCRYPT);`]);
  const pages = all.map(({ name, title, text, next }) => [
    `data/pages/${name}.txt`,
    `====== ${title} ======\n\n${text}\n\n${next.map((to) => `[[${to}]]`).join(" ")}`,
  ]);
  const files = {
    ...Object.fromEntries(pages),
    "data/pages/start.txt": `====== Start ======\n\nStart at [[${all[0].name}]].`,
    "inc/preload.php": `<?php define('DOKU_CONF', '${root}/conf/');`,
    // By default a page says noindex for its first five days.
    "conf/local.php": `<?php $conf = ['savedir' => '${root}/data', 'useacl' => 1, 'useheading' => 1, 'indexdelay' => 0, 'updatecheck' => 0] + $conf;`,
    "conf/acl.auth.php": "* @ALL 1\n* @user 16\n",
    "conf/users.auth.php": `${ACCOUNT.SITEDIG_USER.toLowerCase()}:${hash}:Admin:admin@example.org:user\n`,
  };
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(root, file), text);
  return servePhp(root, await freePort(), "doku.php?id=start&do=login");
}

export const SYSTEMS = { WordPress: wordpress, MediaWiki: mediawiki, DokuWiki: dokuwiki };

/**
 * @param {keyof typeof SYSTEMS} name
 * @param {string} home a folder to put it in
 * @param {Article[]} all
 * @returns {Promise<Running>}
 */
export function start(name, home, all) {
  const php = ["cli", "intl", "mbstring", "mysql", "sqlite3", "xml"].map((part) => `php-${part}`);
  packages(["wordpress", "wordpress-theme-twentytwentythree", "mediawiki", "dokuwiki", "mariadb-server", ...php]);
  return SYSTEMS[name](emptyFolder(home), all);
}
