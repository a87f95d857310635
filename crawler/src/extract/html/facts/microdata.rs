//! Microdata's items, in the form of JSON-LD.

use serde_json::{Map, Value, json};

use crate::extract::html::Rules;
use crate::extract::html::element::Element;

/// An offer within a product within a page is as deep as it matters.
const MAX_DEPTH: usize = 3;
/// Elements that are looked at in one item.
const MAX_STEPS: usize = 5000;
/// Properties that hold the page's whole text.
const UNREAD: [&str; 3] = ["articleBody", "text", "description"];

/// The items around the page's heading or, where it is in none, the outermost ones.
pub fn items(scopes: &[&Element], heading: Option<Element>, rules: &Rules) -> Vec<Value> {
    let is_scope = |element: &Element| element.attribute("itemtype").is_some();
    let around: Vec<_> = heading
        .iter()
        .flat_map(Element::lineage)
        .filter(is_scope)
        .take(MAX_DEPTH)
        .collect();
    let is_around = |scope: &Element| around.iter().any(|own| own.node.id() == scope.node.id());
    let is_whole_page = |scope: &Element| matches!(scope.tag, "html" | "body");
    let has_own = !around.iter().all(is_whole_page);
    let is_outermost = |scope: &Element| {
        !scope
            .lineage()
            .skip(1)
            .any(|outer| is_scope(&outer) && !is_whole_page(&outer))
    };
    let chosen = scopes.iter().filter(|scope| {
        if has_own {
            is_around(scope)
        } else {
            is_outermost(scope)
        }
    });
    chosen
        .map(|scope| item(scope, rules, MAX_DEPTH, &mut { MAX_STEPS }))
        .collect()
}

fn item(scope: &Element, rules: &Rules, depth: usize, steps: &mut usize) -> Value {
    let mut properties = Map::new();
    properties.insert(
        "@type".into(),
        json!(scope.attribute("itemtype").map(str::trim)),
    );
    let mut open = vec![scope.children()];
    while let Some(children) = open.last_mut().filter(|_| *steps > 0) {
        let Some(element) = children.next() else {
            open.pop();
            continue;
        };
        *steps -= 1;
        if element.is_private(rules) {
            continue;
        }
        let is_scope = element.attribute("itemscope").is_some();
        let names = element
            .attribute("itemprop")
            .filter(|_| !element.is_switched_off());
        for name in names
            .unwrap_or("")
            .split_ascii_whitespace()
            .take(4)
            .filter(|name| !UNREAD.contains(name))
        {
            let value = if is_scope && depth > 0 {
                item(&element, rules, depth - 1, steps)
            } else {
                json!(value_of(&element, rules))
            };
            if let Value::Array(values) = properties.entry(name).or_insert(json!([])) {
                values.push(value);
            }
        }
        if !is_scope {
            open.push(element.children());
        }
    }
    for value in properties
        .values_mut()
        .filter(|value| value.as_array().is_some_and(|all| all.len() == 1))
    {
        *value = value[0].take();
    }
    Value::Object(properties)
}

fn value_of(element: &Element, rules: &Rules) -> String {
    let attribute = match element.tag {
        "img" | "source" => "src",
        "link" => "href",
        "time" => "datetime",
        "data" => "value",
        _ => "content",
    };
    let given = element
        .attribute("content")
        .or_else(|| element.attribute(attribute));
    given.map_or_else(|| element.text(rules), str::to_owned)
}
