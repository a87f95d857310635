//! What one passage says about one term, in 16 bits.
//!
//! It holds facts and no score: weights are applied to a query, so they stay in one place and can
//! change without a new format. The facts of ordinary text fit the low byte, which is stored alone.

/// Where a term names the passage. A later one is the stronger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    #[default]
    None,
    /// The page's path, breadcrumb or declared values.
    Context,
    /// The name with which a table row, list item or paragraph starts, and which the rest describes.
    ItemName,
    /// A definition term, or the `id` that gives its full name.
    Term,
    Subheading,
    Heading,
    Title,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence {
    /// Occurrences outside the label, times the owner's weight. It is stored roughly.
    pub count: f32,
    /// The author set it off, or gave it as a keyword.
    pub stressed: bool,
    pub label: Label,
    /// Words in the label, from 1. A short label is more surely about each.
    pub label_length: u8,
    /// The number of bits in the number of pages that link here with the term.
    pub anchor_text: u8,
}

const COUNTS: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 5.0, 9.0, 20.0, 0.3];
const LABELS: [Label; 8] = {
    use Label::{Context, Heading, ItemName, None, Subheading, Term, Title};
    [
        None, ItemName, Term, Subheading, Heading, Title, Context, None,
    ]
};

impl Evidence {
    pub fn pack(self) -> u16 {
        let count = match self.count {
            ..=0.0 => 0,
            ..0.7 => 7,
            ..1.5 => 1,
            ..2.5 => 2,
            ..4.0 => 3,
            ..7.0 => 4,
            ..14.0 => 5,
            _ => 6,
        };
        let length = match self.label {
            Label::None => 0,
            _ => self.label_length.clamp(1, 16) - 1,
        };
        let label = LABELS.iter().position(|&label| label == self.label);
        count
            | u16::from(self.stressed) << 3
            | (label.unwrap_or(0) as u16) << 4
            | u16::from(length) << 7
            | u16::from(self.anchor_text.min(7)) << 11
    }

    pub fn unpack(bits: u16) -> Self {
        Self {
            count: COUNTS[usize::from(bits & 7)],
            stressed: bits & 8 != 0,
            label: LABELS[usize::from(bits >> 4 & 7)],
            label_length: (bits >> 7 & 15) as u8 + 1,
            anchor_text: (bits >> 11 & 7) as u8,
        }
    }

    /// Takes the label, where it is stronger than the one held, or as strong and shorter.
    pub fn add_label(&mut self, label: Label, length: u8) {
        if label > self.label || (label == self.label && length < self.label_length) {
            (self.label, self.label_length) = (label, length);
        }
    }

    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.stressed |= other.stressed;
        self.anchor_text = self.anchor_text.max(other.anchor_text);
        self.add_label(other.label, other.label_length);
    }
}
