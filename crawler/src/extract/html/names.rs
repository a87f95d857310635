//! What an element's classes and id say about it, by words that authors everywhere use.
//!
//! A name is only a hint: a restaurant has a menu, and a book has sidebars. No text is dropped
//! for a name alone, unless the name means that the text is not shown.

#[derive(Clone, Copy, Default)]
pub struct Names(u16);

impl Names {
    /// The frame around a page's content.
    pub const MARGIN: Self = Self(1);
    /// A part of that frame that is there for its links.
    pub const MENU: Self = Self(1 << 7);
    pub const CONTENTS: Self = Self(1 << 1);
    pub const BREADCRUMB: Self = Self(1 << 2);
    /// A box within the text, such as a note or a warning.
    pub const ASIDE: Self = Self(1 << 3);
    pub const SIGNATURE: Self = Self(1 << 4);
    /// A list of labels such as "Parameters" and "Returns", which define nothing.
    pub const FIELDS: Self = Self(1 << 5);
    /// For screen readers only, an icon's ligature, a line's number or a wiki's `[edit]`.
    pub const UNREAD: Self = Self(1 << 6);
    /// A diagram, or the source that a script draws it from.
    pub const DIAGRAM: Self = Self(1 << 8);
    /// Beside a code block, the label that names its language.
    pub const LANGUAGE: Self = Self(1 << 9);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn of_classes(classes: &str) -> Self {
        Self(
            classes
                .split_ascii_whitespace()
                .fold(0, |bits, class| bits | of_class(class).0),
        )
    }

    /// An id is often made from a heading's words, as `id="warning"` is, so it may only say that the
    /// element is a part of the page's frame.
    pub fn with_id(self, id: &str) -> Self {
        let of_frame = Self::MARGIN.0 | Self::MENU.0 | Self::CONTENTS.0 | Self::BREADCRUMB.0;
        Self(self.0 | of_class(id).0 & of_frame)
    }
}

fn of_class(class: &str) -> Names {
    match class {
        "sr-only" | "visually-hidden" | "visuallyhidden" | "screen-reader-text" | "hideme"
        | "lineno" | "linenos" | "lnt" | "line-number" | "mw-editsection" | "editsection" => {
            Names::UNREAD
        }
        "lang" | "language" | "code-lang" | "code-language" | "lang-label" | "language-label" => {
            Names::LANGUAGE
        }
        _ if is_diagram(class.strip_prefix("language-").unwrap_or(class)) => Names::DIAGRAM,
        "sig" | "code-header" => Names::SIGNATURE,
        "field-list" => Names::FIELDS,
        // Cards and tables have headers too, so the word counts only in these.
        "header" | "site-header" | "page-header" | "main-header" => Names::MARGIN,
        "table-of-contents" | "TableOfContents" => Names::CONTENTS,
        _ if class.len() < 3 => Names::default(),
        _ if class.starts_with("material-icons") || class.starts_with("material-symbols") => {
            Names::UNREAD
        }
        _ => of_words(class),
    }
}

/// Whether it is the name of a language for diagrams.
pub fn is_diagram(name: &str) -> bool {
    matches!(name, "mermaid" | "plantuml" | "graphviz" | "wavedrom")
}

/// The words of `site-footer`, `site_footer` and `siteFooter` alike.
fn of_words(name: &str) -> Names {
    let mut names = Names::default();
    let mut word = [0; 16];
    let mut length = 0;
    let mut after_lower = false;
    for byte in name.bytes().chain([b' ']) {
        if !byte.is_ascii_alphabetic() || after_lower && byte.is_ascii_uppercase() {
            names.0 |= word.get(..length).map_or(0, |word| of_word(word).0);
            length = 0;
        }
        if byte.is_ascii_alphabetic() {
            word[length.min(word.len() - 1)] = byte.to_ascii_lowercase();
            length += 1;
        }
        after_lower = byte.is_ascii_lowercase();
    }
    names
}

fn of_word(word: &[u8]) -> Names {
    const MENU: Names = Names(Names::MENU.0 | Names::MARGIN.0);
    match word {
        b"toc" | b"toctree" => Names::CONTENTS,
        b"breadcrumb" | b"breadcrumbs" | b"crumbs" => Names::BREADCRUMB,
        b"admonition" | b"callout" | b"alert" | b"note" | b"tip" | b"hint" | b"important"
        | b"caution" | b"warning" | b"danger" => Names::ASIDE,
        b"signature" => Names::SIGNATURE,
        b"masthead" | b"banner" | b"related" | b"cookie" | b"cookies" | b"consent"
        | b"newsletter" | b"feedback" | b"copyright" | b"share" | b"social" => Names::MARGIN,
        b"topbar" | b"toolbar" | b"pagination" | b"pager" | b"skip" => MENU,
        _ if word.starts_with(b"nav") || word.starts_with(b"menu") => MENU,
        _ if [&b"nav"[..], b"menu", b"sidebar", b"footer"]
            .iter()
            .any(|end| word.ends_with(end)) =>
        {
            MENU
        }
        _ => Names::default(),
    }
}
