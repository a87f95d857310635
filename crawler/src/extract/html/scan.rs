//! One pass over every element, for all that counts wherever it stands.

use ego_tree::iter::Edge;
use ego_tree::{NodeId, NodeRef};
use rustc_hash::FxHashSet;
use scraper::{Html, Node};

use super::element::Element;
use super::head::Head;
use super::{Rules, breadcrumb, declared, links};

/// An empty element within a dialog or a search form is no sign of a page that a script draws. This
/// many ancestors are looked at for one.
const MOUNT_DEPTH: usize = 8;
/// A page with more elements that describe it is a long list.
const MAX_DESCRIBING: usize = 300;

#[derive(Default)]
#[allow(
    clippy::struct_excessive_bools,
    reason = "they are independent findings"
)]
pub struct Scan<'a> {
    pub head: Head<'a>,
    linking: Vec<NodeRef<'a, Node>>,
    pub declaring: Vec<Element<'a>>,
    /// JSON-LD scripts, microdata's items, and links to tags.
    pub describing: Vec<Element<'a>>,
    pub breadcrumb: Option<Element<'a>>,
    pub first_h1: Option<Element<'a>>,
    /// The content as its owner names it.
    pub named: FxHashSet<NodeId>,
    /// True where `--content-selector` named it.
    pub selected: bool,
    pub pagefind_body: bool,
    /// True where `<html>` or `<body>` is marked to be ignored, which leaves the whole page out.
    pub is_ignored: bool,
    pub has_main: bool,
    pub has_article: bool,
    pub has_frames: bool,
    pub has_password_field: bool,
    pub has_script: bool,
    /// True where an empty element waits for a script to fill it.
    pub has_mount: bool,
}

impl<'a> Scan<'a> {
    pub fn of(html: &'a Html, rules: &Rules) -> Self {
        let mut scan = Self::default();
        let mut marked = FxHashSet::default();
        let mut template = None;
        for edge in html.tree.root().traverse() {
            match edge {
                Edge::Close(node) if template == Some(node.id()) => template = None,
                Edge::Open(node) if template.is_none() => {
                    let Some(element) = Element::of(node) else {
                        continue;
                    };
                    if element.tag == "template" {
                        template = Some(node.id());
                    } else if rules.is_content(element.node) {
                        scan.named.insert(node.id());
                    } else if element.marker("body").is_some() {
                        marked.insert(node.id());
                    }
                    scan.read(element);
                }
                _ => {}
            }
        }
        scan.selected = !scan.named.is_empty();
        if !scan.selected {
            scan.named = marked;
        }
        scan
    }

    /// The elements that may lead somewhere.
    pub fn linking(&self) -> impl Iterator<Item = Element<'a>> {
        self.linking.iter().copied().filter_map(Element::of)
    }

    fn read(&mut self, element: Element<'a>) {
        self.head.read(element);
        let has_handler =
            element.has_more && element.attributes().any(|(name, _)| name.starts_with("on"));
        if element.href.is_some()
            || has_handler
            || matches!(element.tag, "script" | "frame" | "iframe" | "noframes")
        {
            self.linking.push(*element.node);
        }
        if element.has_more
            && element
                .attributes()
                .any(|(name, _)| name.starts_with("data-"))
        {
            self.declaring
                .extend(declared::declares(&element).then_some(element));
            self.is_ignored |=
                matches!(element.tag, "html" | "body") && element.marker("ignore").is_some();
            self.pagefind_body |= element.attribute("data-pagefind-body").is_some();
        }
        if element.has_more && self.describing.len() < MAX_DESCRIBING && describes(&element) {
            self.describing.push(element);
        }
        if self.breadcrumb.is_none() && breadcrumb::is_breadcrumb(&element) {
            self.breadcrumb = Some(element);
        }
        self.has_main |= element.is_main();
        match element.tag {
            "h1" => self.first_h1 = self.first_h1.or(Some(element)),
            "input" => self.has_password_field |= element.lists("type", &["password"]),
            "article" => self.has_article = true,
            "frame" | "iframe" => self.has_frames = true,
            "script" if links::is_javascript(&element) => {
                self.has_script |= !element
                    .attribute("src")
                    .is_some_and(|src| src.contains("sitedig"));
            }
            "div" | "main" if element.id.is_some() || element.tag == "main" => {
                let is_blank = |node: NodeRef<Node>| {
                    node.value()
                        .as_text()
                        .is_some_and(|text| text.trim().is_empty())
                };
                let is_closed =
                    |around: Element| around.is_hidden() || around.has_role(&["dialog", "search"]);
                self.has_mount = self.has_mount
                    || element.node.children().all(is_blank)
                        && !element.lineage().take(MOUNT_DEPTH).any(is_closed);
            }
            _ => {}
        }
    }
}

fn describes(element: &Element) -> bool {
    match element.tag {
        "script" => element.lists("type", &["application/ld+json"]),
        "a" => element.lists("rel", &["tag"]),
        _ => element.attribute("itemtype").is_some(),
    }
}
