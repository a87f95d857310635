//! What stands in and around a code block, and is not text: line numbers, the label that names the
//! language, and the source of a diagram.

use crate::extract::html::element::Element;
use crate::extract::html::names::{self, Names};

/// A label is looked for among this many of its code block's neighbours.
const NEIGHBOURS: usize = 4;

pub fn is_decoration(element: &Element, names: Names, in_code: bool) -> bool {
    // Highlighters keep line numbers and prompts out of what a reader copies.
    in_code && element.is_unselectable()
        || names.has(Names::LANGUAGE) && !in_code && is_beside_code(element)
        || is_diagram_source(element, names)
}

/// A diagram that is already drawn has labels, which are text.
fn is_diagram_source(element: &Element, names: Names) -> bool {
    let is_named = match element.tag {
        "pre" | "code" => {
            names.has(Names::DIAGRAM) || language_of(element).is_some_and(names::is_diagram)
        }
        "div" => names.has(Names::DIAGRAM),
        _ => false,
    };
    let within = element.node.descendants().take(2 * NEIGHBOURS);
    is_named
        && !within
            .filter_map(Element::of)
            .any(|inner| inner.tag == "svg")
}

/// The label is a sibling of the `<pre>`, or stands in a bar that is.
fn is_beside_code(label: &Element) -> bool {
    let is_short = label
        .node
        .text()
        .take(NEIGHBOURS)
        .map(str::len)
        .sum::<usize>()
        <= 30;
    let mut around = label.lineage().skip(1).take(2);
    is_short
        && label.tag != "pre"
        && around.any(|outer| {
            outer.tag == "div"
                && outer
                    .children()
                    .take(NEIGHBOURS)
                    .any(|near| near.tag == "pre")
        })
}

/// Whether `text` is the name of the language that a `<pre>` says it is in.
pub fn names_language(text: &str, pre: &Element) -> bool {
    let mut near = pre.lineage().take(3).chain(pre.children().take(1));
    near.any(|element| language_of(&element).is_some_and(|name| name.eq_ignore_ascii_case(text)))
}

fn language_of<'a>(element: &Element<'a>) -> Option<&'a str> {
    let by_class = || {
        element
            .classes()
            .find_map(|class| class.strip_prefix("language-"))
    };
    let by_attribute = ["data-lang", "data-language"].into_iter();
    by_attribute
        .filter(|_| element.has_more)
        .find_map(|name| element.attribute(name))
        .or_else(by_class)
}
