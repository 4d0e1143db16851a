//! An index of one kind's pieces by place: a doubly linked list of slots for each point.

use hashbrown::HashMap;

use super::{Grid, Pieces, Point};

pub(super) const END: u32 = u32::MAX;
/// On a board with more cells than this for each piece, only the hash map is used.
const MOST_CELLS_A_PIECE: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Occupancy {
    width: usize,
    height: usize,
    /// The first slot at each cell of the board, and at each place elsewhere.
    on_board: Vec<u32>,
    elsewhere: HashMap<Point, u32>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    previous: u32,
    next: u32,
}

impl Occupancy {
    pub fn new(pieces: &Pieces, board: &Grid) -> Occupancy {
        let is_dense = board.background().is_none()
            && board.width() * board.height() / MOST_CELLS_A_PIECE <= pieces.len();
        let (width, height) = if is_dense { (board.width(), board.height()) } else { (0, 0) };
        let on_board = vec![END; width * height];
        let mut index =
            Occupancy { width, height, on_board, elsewhere: HashMap::new(), links: vec![] };
        pieces.slots().for_each(|slot| index.enter(slot, pieces.pos(slot)));
        index
    }

    #[inline]
    fn cell(&self, p: Point) -> Option<usize> {
        let is_inside = (p.x as u64) < self.width as u64 && (p.y as u64) < self.height as u64;
        is_inside.then(|| p.y as usize * self.width + p.x as usize)
    }

    #[inline]
    pub fn first(&self, p: Point) -> u32 {
        match self.cell(p) {
            Some(cell) => self.on_board[cell],
            None => self.elsewhere.get(&p).copied().unwrap_or(END),
        }
    }

    #[inline]
    pub fn next(&self, slot: u32) -> u32 {
        self.links[slot as usize].next
    }

    /// Gives the slot that was first before.
    #[inline]
    fn replace_first(&mut self, p: Point, slot: u32) -> u32 {
        match self.cell(p) {
            Some(cell) => std::mem::replace(&mut self.on_board[cell], slot),
            None if slot == END => self.elsewhere.remove(&p).unwrap_or(END),
            None => self.elsewhere.insert(p, slot).unwrap_or(END),
        }
    }

    #[inline]
    pub fn enter(&mut self, slot: u32, p: Point) {
        let link = Link { previous: END, next: self.replace_first(p, slot) };
        if slot as usize >= self.links.len() {
            self.links.resize(slot as usize + 1, link);
        }
        self.links[slot as usize] = link;
        if link.next != END {
            self.links[link.next as usize].previous = slot;
        }
    }

    #[inline]
    pub fn leave(&mut self, slot: u32, p: Point) {
        let Link { previous, next } = self.links[slot as usize];
        if next != END {
            self.links[next as usize].previous = previous;
        }
        match previous {
            END => drop(self.replace_first(p, next)),
            _ => self.links[previous as usize].next = next,
        }
    }
}
