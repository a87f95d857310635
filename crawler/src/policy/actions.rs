//! Knows by its URL a link that does something: one that logs out, deletes, or fills a cart.
//!
//! A GET should change nothing, but many sites' links do. The URL alone must tell, since asking
//! is what does the harm. A page *about* logging out has the same word, so the word counts only
//! where a script would read it as a command.

use percent_encoding::percent_decode_str;
use url::Url;

/// All these lists hold words as [`squeezed`] gives them.
const LOG_OUT: &[&str] = &[
    "logout",
    "logoff",
    "signout",
    "signoff",
    "userlogout",
    "customerlogout",
    "dologout",
    "endsession",
    "abmelden",
    "deconnexion",
    "déconnexion",
    "cerrarsesion",
];

const CHANGES: &[&str] = &[
    "addtocart",
    "addtocompare",
    "addtowishlist",
    "approve",
    "ban",
    "cancel",
    "clear",
    "del",
    "delete",
    "destroy",
    "disable",
    "emptycart",
    "enable",
    "markread",
    "markpatrolled",
    "purge",
    "remove",
    "removeitem",
    "reset",
    "restore",
    "revert",
    "rollback",
    "spam",
    "subscribe",
    "toggle",
    "trash",
    "unapprove",
    "unfollow",
    "unsubscribe",
    "untrash",
    "unwatch",
    "vote",
];

/// Of those, the ones that count after any name, as in `/posts/my-post/delete`.
const DESTROYS: &[&str] = &["delete", "destroy", "trash"];

/// Words that act only as the whole of a command. An editor locks its page against the authors.
const ONLY_AS_COMMANDS: &[&str] = &["edit", "admin", "draft", "watch", "follow", "like"];

/// Parameters whose value is the name of an article, or what a reader searches for.
const NAMES_AN_ARTICLE: &[&str] = &["id", "title", "s", "search", "slug", "tag", "topic"];

/// MediaWiki's namespace of commands, as far as its languages spell it alike.
const WIKI_COMMANDS: &[&str] = &[
    "special", "spezial", "spécial", "especial", "speciale", "speciaal",
];

const SCRIPTS: &[&str] = &["php", "asp", "aspx", "jsp", "cgi", "cfm", "do"];

/// WordPress's back office, where merely opening some pages makes drafts and updates.
const BACK_OFFICE: &str = "wp-admin";

/// Parameters whose value is a command.
const COMMANDS: &[&str] = &[
    "a",
    "act",
    "action",
    "cmd",
    "command",
    "do",
    "func",
    "function",
    "mode",
    "op",
    "operation",
    "route",
    "task",
];

/// Parameters that guard a link against forgery, which only a link that acts has need of.
const FORGERY_GUARDS: &[&str] = &[
    "authenticitytoken",
    "formhash",
    "formkey",
    "sectok",
    "sesskey",
];

const SIGN_IN: &[&str] = &["login", "logon", "signin", "signon"];

/// Folders in which `logout` names an article.
const PROSE: &[&str] = &[
    "article",
    "blog",
    "category",
    "doc",
    "documentation",
    "faq",
    "glossary",
    "guide",
    "help",
    "howto",
    "kb",
    "learn",
    "man",
    "manual",
    "new",
    "post",
    "reference",
    "support",
    "tag",
    "topic",
    "tutorial",
    "wiki",
];

/// Folders in which `delete` does too.
const MANUALS: &[&str] = &[
    "api",
    "cli",
    "command",
    "doc",
    "documentation",
    "guide",
    "help",
    "manual",
    "reference",
];

/// `signed_in` is true where the crawl has credentials, and so a session that it could end.
pub fn is_action(url: &Url, signed_in: bool) -> bool {
    url.query_pairs().any(|(name, value)| {
        commands(&name, &value) || signed_in && routes_to_log_out(&name, &value)
    }) || path_commands(url, signed_in)
}

/// Whether a URL is named like a sign-in form's.
pub fn is_sign_in(url: &Url) -> bool {
    let values = url.query_pairs().map(|(_, value)| squeezed(&value));
    let mut words = segments(url)
        .into_iter()
        .map(|name| squeezed(stem(name)))
        .chain(values);
    words.any(|word| SIGN_IN.iter().any(|verb| word.ends_with(verb)))
}

/// Whether a link ends a session, which a page offers only to someone who has one.
pub fn is_log_out(url: &Url) -> bool {
    is_action(url, true)
        && LOG_OUT
            .iter()
            .any(|verb| squeezed(url.as_str()).contains(verb))
}

fn commands(name: &str, value: &str) -> bool {
    let name = squeezed(name);
    let is_verb = |word: &str| LOG_OUT.contains(&word) || CHANGES.contains(&word);
    // `task=user.logout` and `route=account/logout` end in their verb, and `do=delete_post` starts with it.
    let words = value.split(['.', '/', ':', '_', '-']).chain([value]);
    is_verb(&name)
        || name.ends_with("nonce")
        || name.contains("csrf")
        || FORGERY_GUARDS.contains(&name.as_str())
        || COMMANDS.contains(&name.as_str()) && words.map(squeezed).any(|word| is_verb(&word))
        || COMMANDS.contains(&name.as_str()) && ONLY_AS_COMMANDS.contains(&value)
        || is_wiki_log_out(value)
}

/// Many frameworks take the path from a parameter of their own choice: `?q=user/logout`.
fn routes_to_log_out(name: &str, value: &str) -> bool {
    !NAMES_AN_ARTICLE.contains(&name) && value.split(['.', '/']).any(says_log_out)
}

fn says_log_out(word: &str) -> bool {
    LOG_OUT.contains(&squeezed(word).as_str())
}

/// MediaWiki's `Special:UserLogout`, whose English name works in every language, and `Spezial:Abmelden`.
fn is_wiki_log_out(title: &str) -> bool {
    let title = percent_decode_str(title).decode_utf8_lossy().to_lowercase();
    title.rsplit_once(':').is_some_and(|(namespace, name)| {
        name == "userlogout" || WIKI_COMMANDS.contains(&namespace) && says_log_out(name)
    })
}

fn path_commands(url: &Url, signed_in: bool) -> bool {
    let segments = segments(url);
    if segments.contains(&BACK_OFFICE) {
        return true;
    }
    let Some((last, folders)) = segments.split_last() else {
        return false;
    };
    let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let is_year =
        |name: &str| name.len() == 4 && (name.starts_with("19") || name.starts_with("20"));
    let verb = squeezed(stem(last));
    // A static file does nothing, though a rewritten `/logout.html` at the root may.
    let is_static = last.to_ascii_lowercase().contains(".htm") && !folders.is_empty();
    let is_dated = folders.iter().any(|name| is_number(name) && is_year(name));
    let is_under = |kinds: &[&str]| {
        is_dated
            || folders
                .iter()
                .any(|name| kinds.contains(&squeezed(name).trim_end_matches('s')))
    };
    let is_prose = is_under(PROSE);
    let is_script =
        (last.rsplit_once('.')).is_some_and(|(_, end)| SCRIPTS.contains(&&*squeezed(end)));
    let is_article = is_static || is_prose && !is_script;
    if LOG_OUT.contains(&verb.as_str()) {
        return !is_article && (signed_in || folders.is_empty());
    }
    // `/logout/confirm`, or a token after the verb.
    if signed_in && !is_article && folders.iter().copied().any(says_log_out) {
        return true;
    }
    let destroys = DESTROYS.contains(&verb.as_str()) && folders.len() > 1;
    if signed_in && destroys && !is_static && !is_under(MANUALS) {
        return true;
    }
    // A verb needs an object: `/posts/12/delete`, `/cart/remove/12` or `/delete.php?id=12`.
    let changes = |name: &str, before: Option<&&str>| {
        let verb = squeezed(stem(name));
        let in_cart = before.is_some_and(|name| ["cart", "basket"].contains(&&*squeezed(name)));
        CHANGES.contains(&verb.as_str()) || in_cart && verb == "add"
    };
    let parent = folders.last();
    let after_an_id =
        parent.is_some_and(|name| is_number(name)) && (signed_in || folders.len() > 1) && !is_dated;
    let names_an_id = url
        .query_pairs()
        .any(|(name, _)| squeezed(&name).ends_with("id"));
    is_wiki_log_out(last)
        || !is_static && changes(last, parent) && (after_an_id || names_an_id)
        || is_number(last)
            && !is_prose
            && parent.is_some_and(|name| changes(name, folders.iter().nth_back(1)))
}

fn segments(url: &Url) -> Vec<&str> {
    url.path()
        .split('/')
        .filter(|name| !name.is_empty())
        .collect()
}

/// `logout` in `logout.php`.
fn stem(name: &str) -> &str {
    name.split_once('.').map_or(name, |(stem, _)| stem)
}

/// `signout` for `Sign_Out` and `sign-out`.
fn squeezed(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(path: &str) -> Url {
        Url::parse("http://soup.test").unwrap().join(path).unwrap()
    }

    #[test]
    fn a_command_is_an_action() {
        for path in [
            "/logout",
            "/logout.php",
            "/users/sign_out",
            "/accounts/logout/?next=/",
            "/?logout",
            "/my-account/customer-logout/",
            "/wp-login.php?action=logout&_wpnonce=1a2b",
            "/wp-admin/post.php?post=3&action=edit&_wpnonce=1a2b",
            "/doku.php?id=start&do=logout&sectok=1",
            "/index.php?title=Special:UserLogout&returnto=Soup",
            "/wiki/Spezial:UserLogout",
            "/index.php?title=Soup&action=unwatch",
            "/index.php?option=com_users&task=user.logout",
            "/ucp.php?mode=logout",
            "/shop/?add-to-cart=12",
            "/posts/12/delete",
            "/cart/add/12",
            "/cart/remove/12",
            "/delete.php?id=12",
            "/wp-admin/post-new.php",
            "/doku.php?id=start&do=edit",
            "/?q=user/logout",
            "/?page=logout",
            "/index.php?r=site%2Flogout",
            "/wiki/Spezial:Abmelden",
            "/wiki/Special%3AUserLogout",
            "/wiki/en:Special:UserLogout",
            "/index.php?title=Sp%C3%A9cial:D%C3%A9connexion",
            "/user/logout/confirm",
            "/logout/abc123",
            "/kb/logout.php",
            "/index.php?title=Soup&action=watch&token=1a",
            "/posts/my-post/delete",
        ] {
            assert!(is_action(&url(path), true), "{path}");
        }
    }

    #[test]
    fn an_article_is_none() {
        for path in [
            "/",
            "/how-to-log-out/",
            "/docs/logout",
            "/help/account/sign-out/",
            "/auth/logout.html",
            "/wiki/Logout",
            "/index.php?title=Logout",
            "/doku.php?id=logout",
            "/doku.php?id=wiki:logout",
            "/docs/logout/options/",
            "/?s=logout",
            "/?p=12",
            "/2024/05/logout/",
            "/2024/05/reset/",
            "/api/users/delete",
            "/commands/remove/",
            "/tag/spam/2",
            "/index.php?title=Delete&action=view",
            "/watch?v=12",
            "/subscribe/",
            "/3/library/delete.html?id=2",
        ] {
            assert!(!is_action(&url(path), true), "{path}");
        }
    }

    #[test]
    fn with_no_session_only_the_plainest_way_out_is_avoided() {
        assert!(is_action(&url("/logout"), false));
        assert!(!is_action(&url("/cli/logout/"), false));
        assert!(is_action(&url("/cli/logout/"), true));
    }
}
