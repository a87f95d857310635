//! How likely it is that one word was typed for another.

/// The cost of one edit. The cost of a correction, divided by it, is the number of edits.
pub(super) const EDIT: u32 = 16;
/// There is one way to drop, double or swap a letter, and there are many ways to type a wrong one.
const WRONG_LETTER: u32 = EDIT + 3;

/// Optimal string alignment: insertions, deletions, substitutions and swaps of neighbours.
pub(super) struct Distance {
    typed: Vec<char>,
    /// The last three rows of the table, kept between words.
    rows: [Vec<u32>; 3],
}

impl Distance {
    pub fn new(typed: &str) -> Self {
        let typed: Vec<char> = typed.chars().collect();
        let rows = [(); 3].map(|()| vec![0; typed.len() + 1]);
        Self { typed, rows }
    }

    /// The cost of typing it for `word`, or for the start of `word`, if that takes `edits` at most.
    pub fn to(&mut self, word: &str, or_start: bool, edits: u32) -> Option<u32> {
        let too_much = (edits + 1) * EDIT;
        let typed = &self.typed;
        let [older, above, row] = &mut self.rows;
        for (at, cost) in (0..).zip(row.iter_mut()) {
            *cost = at * WRONG_LETTER;
        }
        let mut best = too_much;
        let mut previous = '\0';
        for c in word.chars() {
            std::mem::swap(older, above);
            std::mem::swap(above, row);
            row[0] = above[0] + EDIT;
            let mut least = row[0];
            for (at, &own) in typed.iter().enumerate() {
                let before = at.checked_sub(1).map(|before| typed[before]);
                let extra = if before == Some(own) {
                    EDIT
                } else {
                    WRONG_LETTER
                };
                let mut cost = (above[at] + if own == c { 0 } else { WRONG_LETTER })
                    .min(above[at + 1] + EDIT)
                    .min(row[at] + extra);
                if before == Some(c) && own == previous {
                    cost = cost.min(older[at - 1] + EDIT);
                }
                row[at + 1] = cost;
                least = least.min(cost);
            }
            best = row[typed.len()].min(if or_start { best } else { too_much });
            // A swap reaches back two rows, and can be cheaper than the wrong letter between them.
            if least >= too_much + WRONG_LETTER - EDIT {
                break;
            }
            previous = c;
        }
        (best < too_much).then_some(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_edits_as_a_library_does() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut word = || -> String {
            (0..random.usize(1..8))
                .map(|_| random.choice(['a', 'b', 'é', 'ж']).unwrap())
                .collect()
        };
        for _ in 0..50_000 {
            let (typed, meant) = (word(), word());
            let edits = strsim::osa_distance(&typed, &meant) as u32;
            let found = Distance::new(&typed)
                .to(&meant, false, 2)
                .map(|cost| cost / EDIT);
            assert_eq!(found, (edits <= 2).then_some(edits), "{typed} for {meant}");
        }
    }

    #[test]
    fn half_a_word_is_measured_against_the_start_of_another() {
        assert_eq!(
            Distance::new("calbir").to("calibration", true, 1),
            Some(EDIT)
        );
        assert_eq!(Distance::new("calbir").to("calibration", false, 2), None);
    }
}
