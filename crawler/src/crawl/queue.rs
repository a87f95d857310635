//! The URLs that wait to be visited, in the one order in which their visits are taken in.

use std::collections::BTreeSet;

use super::graph::Id;

/// A URL's depth and id, by which the queue is ordered.
pub type Turn = (u32, Id);

#[derive(Default)]
pub struct Queue {
    all: BTreeSet<Turn>,
    /// Those that a worker may take.
    ready: BTreeSet<Turn>,
    /// Those that wait for their turn, when it is decided whether they are worth a request.
    held: BTreeSet<Turn>,
}

impl Queue {
    /// `is_taken` is true for a URL that a worker has already.
    pub fn push(&mut self, turn: Turn, is_taken: bool) {
        self.all.insert(turn);
        if !is_taken {
            self.ready.insert(turn);
        }
    }

    pub fn first(&self) -> Option<Turn> {
        self.all.first().copied()
    }

    pub fn first_ready(&self) -> Option<Turn> {
        self.ready.first().copied()
    }

    pub fn take(&mut self, turn: Turn) {
        self.ready.remove(&turn);
    }

    pub fn hold(&mut self, turn: Turn) {
        self.ready.remove(&turn);
        self.held.insert(turn);
    }

    pub fn release(&mut self, turn: Turn) {
        if self.held.remove(&turn) {
            self.ready.insert(turn);
        }
    }

    pub fn release_all(&mut self) {
        self.ready.append(&mut self.held);
    }

    pub fn is_taken(&self, turn: Turn) -> bool {
        !self.ready.contains(&turn) && !self.held.contains(&turn)
    }

    pub fn remove(&mut self, turn: Turn) {
        for set in [&mut self.all, &mut self.ready, &mut self.held] {
            set.remove(&turn);
        }
    }

    pub fn move_up(&mut self, from: Turn, to: Turn) {
        for set in [&mut self.all, &mut self.ready, &mut self.held] {
            if set.remove(&from) {
                set.insert(to);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn taken(&self) -> usize {
        self.all.len() - self.ready.len() - self.held.len()
    }

    pub fn newest(&self) -> impl Iterator<Item = Id> {
        self.all.iter().rev().map(|(_, id)| *id)
    }
}
