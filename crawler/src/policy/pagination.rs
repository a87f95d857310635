//! The URLs of a list that runs over several pages.

/// What the URL of the first page could be, where `url` has a page number. The likeliest comes first.
pub fn first_pages(url: &str) -> Vec<String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let pairs: Vec<_> = query.split('&').collect();
    let mut firsts = Vec::new();
    for (at, _) in pairs.iter().enumerate().rev().filter(|(_, pair)| {
        pair.split_once('=')
            .is_some_and(|(name, value)| is_number(value) && counts_pages(name))
    }) {
        let others = [&pairs[..at], &pairs[at + 1..]].concat().join("&");
        firsts.push(if others.is_empty() {
            path.to_owned()
        } else {
            format!("{path}?{others}")
        });
    }
    // `2/`, `page/2/`, `page2/`, `page-2.html` and `index2.html`.
    let bare = path
        .trim_end_matches("index.html")
        .trim_end_matches(".html")
        .trim_end_matches('/');
    let stem = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &bare[stem.len()..];
    // A month is written `03`, and a year has four digits.
    if query.is_empty() && (1..4).contains(&number.len()) && !number.starts_with('0') {
        let stem = stem.trim_end_matches(['-', '_', '/']);
        let parent = stem.rsplit_once('/').map_or("", |(parent, _)| parent);
        let is_dated = is_number(&stem[parent.len()..].replace('/', ""));
        for folder in [stem, parent].into_iter().filter(|_| !is_dated) {
            firsts.extend(
                ["/", "", ".html"]
                    .map(|end| format!("{folder}{end}").trim_start_matches('/').to_owned()),
            );
        }
    }
    firsts
}

/// `cat=3` and `m=202403` name another list.
fn counts_pages(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("pag") || matches!(&*name, "p" | "pg" | "start" | "offset" | "from" | "seite")
}
