//! What a page says of itself for search engines and social networks, in JSON-LD, Open Graph and the like.

use std::collections::{BTreeMap, BTreeSet};

use bincode::{Decode, Encode};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Facts {
    pub values: BTreeMap<Fact, BTreeSet<String>>,
    /// The best first. Each is in the form of a document's URL, or a path from the host's root.
    pub pictures: Vec<String>,
    /// True where the page calls itself a blog post or news.
    pub is_post: bool,
    /// Any date of the page, that of its last edit too. It is sorted by, and not shown.
    pub dated: Option<String>,
    /// The version of the manual that the page belongs to.
    pub version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub enum Fact {
    /// Of publication, in ISO 8601.
    Date,
    Author,
    Tag,
    Category,
    Brand,
    /// A plain decimal number.
    Price,
    Currency,
    Sku,
}

impl Fact {
    /// Its name in a result's `meta`, among the filters and among the sort keys.
    pub fn key(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Author => "author",
            Self::Tag => "tag",
            Self::Category => "category",
            Self::Brand => "brand",
            Self::Price => "price",
            Self::Currency => "currency",
            Self::Sku => "sku",
        }
    }

    pub fn is_filter(self) -> bool {
        matches!(
            self,
            Self::Author | Self::Tag | Self::Category | Self::Brand
        )
    }

    pub fn is_meta(self) -> bool {
        !matches!(self, Self::Tag | Self::Category)
    }

    pub fn is_sort_key(self) -> bool {
        matches!(self, Self::Date | Self::Price)
    }
}

impl Facts {
    pub fn first(&self, fact: Fact) -> Option<&String> {
        self.values.get(&fact)?.first()
    }

    /// Forgets all that a result would show or be sorted by.
    pub fn withhold(&mut self) {
        self.values.clear();
        self.pictures.clear();
        self.dated = None;
    }
}
