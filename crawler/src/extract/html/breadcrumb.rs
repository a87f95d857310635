//! The trail of links that a page shows above its title.

use super::Rules;
use super::element::Element;
use super::links::Links;
use super::names::Names;
use crate::extract::text::shortened;
use crate::model::document::is_home;

const MAX_STEPS: usize = 8;
const MAX_STEP_LENGTH: usize = 80;

/// A page may have a hidden trail before the one that it shows.
pub fn is_breadcrumb(element: &Element) -> bool {
    matches!(element.tag, "nav" | "ol" | "ul" | "div" | "p")
        && (element.names().has(Names::BREADCRUMB)
            || element.lists("aria-label", &["breadcrumb", "breadcrumbs"]))
        && !is_unseen(element)
}

fn is_unseen(element: &Element) -> bool {
    element.is_hidden() || element.is_machinery()
}

/// Leaves out the home page, which is above every page, and the page itself.
pub fn steps(
    trail: Element,
    own_path: Option<&str>,
    links: &mut Links,
    rules: &Rules,
) -> Vec<String> {
    let anchors = trail
        .node
        .descendants()
        .filter_map(Element::of)
        .filter(|element| element.tag == "a");
    let anchors: Vec<_> = anchors.take(MAX_STEPS + 1).collect();
    // With more links than that, it is a wrapper that only has the word in its name.
    if anchors.len() > MAX_STEPS {
        return Vec::new();
    }
    let step = |anchor: Element| {
        let path = links.path(anchor.href?)?;
        let is_above = !is_home(path) && Some(path) != own_path;
        let is_shown = !anchor
            .lineage()
            .any(|element| element.is_private(rules) || is_unseen(&element));
        let text = shortened(anchor.text(rules), MAX_STEP_LENGTH);
        (is_above && is_shown && !text.is_empty() && !anchor.lists("rel", &["nofollow"]))
            .then_some(text)
    };
    anchors.into_iter().filter_map(step).collect()
}
