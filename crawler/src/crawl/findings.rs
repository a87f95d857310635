//! The end of a crawl: the corpus loses what was decided against, and the graph becomes a report.

use std::collections::BTreeMap;

use url::Url;

use super::graph::{Fate, Graph, Id, Node, START, Session};
use crate::model::cause::Cause;
use crate::model::corpus::Corpus;
use crate::model::status::Status;
use crate::policy::Site;
use crate::report::{Entry, Report};

/// A menu links every page to every other, which would make the report quadratic.
const REFERRERS_SHOWN: usize = 100;

/// As in Pagefind, once one page marks its content, the pages that do not are left out.
pub fn honour_pagefind_body(graph: &mut Graph) {
    if !graph
        .pages()
        .any(|(_, page)| page.pagefind_body == Some(true))
    {
        return;
    }
    for node in &mut graph.nodes {
        if matches!(&node.fate, Fate::Page(page) if page.pagefind_body == Some(false)) {
            node.fate = Fate::Refused(Cause::NoPagefindBody);
        }
    }
}

pub fn prune(corpus: &Corpus, graph: &Graph, site: &Site) {
    for (id, node) in graph.nodes.iter().enumerate() {
        let kept = graph.destination(id);
        let is_alias = kept != id && graph.page(kept).is_some();
        let is_dropped = node.in_corpus && graph.page(id).is_none();
        let Some(path) = (is_alias || is_dropped)
            .then(|| path_of(node, site))
            .flatten()
        else {
            continue;
        };
        if is_dropped && matches!(node.fate, Fate::Duplicate(..)) {
            corpus.set_aside(&path);
        } else if is_dropped {
            corpus.remove(&path);
        }
        if let Some(kept) = path_of(&graph.nodes[kept], site).filter(|_| is_alias) {
            corpus.alias(&path, &kept);
        }
    }
}

fn path_of(node: &Node, site: &Site) -> Option<String> {
    site.path_of(&Url::parse(&node.url).ok()?)
}

/// Also counts the pages that nothing links to.
pub fn report(mut graph: Graph, site: &Site, mut warnings: Vec<String>) -> (Report, usize) {
    let mut via = pass_links_on(&mut graph);
    let home = graph.destination(START);
    let orphans = graph
        .pages()
        .filter(|(id, _)| *id != home && !graph.nodes[*id].linked)
        .count();

    let mut notices = BTreeMap::new();
    for (id, page) in graph.pages() {
        for notice in &page.notices {
            notices.entry(*notice).or_insert((0, id)).0 += 1;
        }
    }
    let name = |id: Id| site.display(&graph.nodes[id].url);
    warnings.extend(
        notices
            .iter()
            .map(|(notice, (pages, id))| notice.message(*pages, name(*id))),
    );

    // Nobody asked for the home page of a folder that has none.
    let start = &graph.nodes[START];
    let unasked = site.is_folder()
        && !start.linked
        && matches!(&start.fate, Fate::Broken(cause) if cause.status() == Status::NotFound);
    let nodes = graph.nodes.iter().enumerate().skip(unasked.into());
    let entries = nodes.map(|(id, node)| {
        let via = via.remove(&id).into_iter().flatten();
        Entry {
            via: via
                .map(|(from, href)| (name(from).to_owned(), name(href).to_owned()))
                .collect(),
            ..entry(node, &graph, site)
        }
    });
    let entries = entries.collect();
    (
        Report::new(site.name(), name(START).to_owned(), entries, warnings),
        orphans,
    )
}

/// A link to a redirect or a duplicate is a link to where that leads. For each broken URL that is
/// reached so, returns the pages with such a link, and the URL that each one's link has.
fn pass_links_on(graph: &mut Graph) -> BTreeMap<Id, Vec<(Id, Id)>> {
    let mut via: BTreeMap<Id, Vec<_>> = BTreeMap::new();
    for id in 0..graph.nodes.len() {
        let end = graph.destination(id);
        if end != id && graph.nodes[id].linked {
            graph.nodes[end].linked = true;
            if matches!(graph.nodes[end].fate, Fate::Broken(_)) {
                let referrers = graph.nodes[id].referrers.clone();
                via.entry(end)
                    .or_default()
                    .extend(referrers.iter().map(|from| (*from as Id, id)));
                graph.nodes[end].referrers.extend(referrers);
            }
        }
    }
    via
}

fn entry(node: &Node, graph: &Graph, site: &Site) -> Entry {
    let name = |id: Id| site.display(&graph.nodes[id].url);
    let (status, cause, page) = match &node.fate {
        Fate::Skipped(cause)
        | Fate::Refused(cause)
        | Fate::Broken(cause)
        | Fate::Duplicate(_, cause) => (cause.status(), Some(cause), None),
        Fate::Redirect(_) => (Status::Redirect, None, None),
        Fate::Page(page) if page.stale.is_some() => (Status::Stale, None, Some(page)),
        Fate::Page(page) => (Status::Indexed, None, Some(page)),
        Fate::Queued => unreachable!("the frontier is empty"),
    };
    let broken = node.linked && matches!(node.fate, Fate::Broken(_));
    let mut ids = node.referrers.clone();
    // A redirect holds no link that an owner could mend. The pages that link to it are here too.
    let is_redirect = |from: &Node| from.linked && matches!(from.fate, Fate::Redirect(_));
    ids.retain(|id| !broken || !is_redirect(&graph.nodes[*id as Id]));
    ids.sort_unstable();
    ids.dedup();
    let shown = ids
        .iter()
        .take(if broken { usize::MAX } else { REFERRERS_SHOWN });
    let mut referrers: Vec<String> = shown.map(|id| name(*id as Id).to_owned()).collect();
    referrers.sort_unstable();
    Entry {
        url: site.display(&node.url).to_owned(),
        status,
        reason: cause.map(Cause::to_string).or_else(|| page?.stale.clone()),
        code: cause.and_then(Cause::code),
        cause: cause.cloned(),
        asks_to_sign_in: node.session == Session::AsksToSignIn,
        target: node.target().map(|id| name(id).to_owned()),
        title: node.title.as_deref().map(str::to_owned),
        path: path_of(node, site),
        broken,
        referrers,
        referrer_count: ids.len(),
        via: BTreeMap::new(),
    }
}
