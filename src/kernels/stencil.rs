//! Steps a board on which each cell's next value is looked up by the values in its *window*: the
//! cell itself and some others. Those values are the digits of a key into one table, whose entries
//! are filled when they are first needed.
//!
//! Cells are bytes in reading order. [`OFF`] is the value of a hole, and of a place beyond an edge.

pub(crate) const OFF: u8 = u8::MAX;
/// The table's pages take memory only once they are written.
const MOST_ENTRIES: usize = 1 << 24;
const UNSEEN: u8 = u8::MAX;

pub(crate) type Offset = (isize, isize);

pub(crate) enum Window {
    /// The same for every cell, on a board that wraps or has edges.
    Offsets {
        offsets: Vec<Offset>,
        wraps: bool,
    },
    Listed(Lists),
}

/// A window for each cell. Only cells of one *class* share entries, and their lists are equally long.
#[derive(Default)]
pub(crate) struct Lists {
    /// By cell: its class, and where its places end.
    pub cells: Vec<(u32, u32)>,
    /// The index of a cell, or else the number of cells.
    pub places: Vec<u32>,
    pub classes: usize,
    pub longest: usize,
    /// Whether any place is off the board.
    pub go_off: bool,
}

pub(crate) struct Stencil {
    width: usize,
    window: Window,
    /// The digit of each value that has been seen.
    digits: [u8; 256],
    base: u32,
    /// The next value plus 1, or 0 if it is not known. Empty if it has to be laid out anew.
    table: Vec<u8>,
    /// Room to work in: the cells as digits, with a margin.
    padded: Vec<u8>,
}

impl Stencil {
    pub fn new(width: usize, window: Window) -> Stencil {
        Stencil { width, window, digits: [UNSEEN; 256], base: 0, table: vec![], padded: vec![] }
    }

    /// How many cells a window has at most.
    pub fn size(&self) -> usize {
        1 + match &self.window {
            Window::Offsets { offsets, .. } => offsets.len(),
            Window::Listed(lists) => lists.longest,
        }
    }

    /// `None` if each cell has its own.
    pub fn offsets(&self) -> Option<&[Offset]> {
        if let Window::Offsets { offsets, .. } = &self.window { Some(offsets) } else { None }
    }

    pub fn widen(&mut self, more: impl IntoIterator<Item = Offset>) {
        if let Window::Offsets { offsets, .. } = &mut self.window {
            offsets.extend(more);
            offsets.sort_unstable();
            offsets.dedup();
            self.table = vec![];
        }
    }

    /// Makes ready for a step from `cells`. `false` if the table would be too large.
    pub fn prepare(&mut self, cells: &[u8]) -> bool {
        let mut is_seen = [false; 256];
        cells.iter().for_each(|&cell| is_seen[usize::from(cell)] = true);
        let classes = match &self.window {
            Window::Offsets { wraps, .. } => {
                is_seen[usize::from(OFF)] |= !wraps;
                1
            }
            Window::Listed(lists) => {
                is_seen[usize::from(OFF)] |= lists.go_off;
                lists.classes
            }
        };
        for (digit, _) in self.digits.iter_mut().zip(is_seen).filter(|it| it.1 && *it.0 == UNSEEN) {
            (*digit, self.base, self.table) = (self.base as u8, self.base + 1, vec![]);
        }
        let keys = (self.base as usize).checked_pow(self.size() as u32);
        let keys = keys.and_then(|keys| keys.checked_mul(classes));
        let Some(keys) = keys.filter(|&keys| keys <= MOST_ENTRIES && self.base < 256) else {
            return false;
        };
        if self.table.is_empty() {
            self.table = vec![0; keys];
        }
        true
    }

    /// Puts the next value of each cell in `next`. Only values that are `active` can change. `fill`
    /// gives the next value of the cell of an index, where the table does not have it.
    pub fn step<E>(
        &mut self,
        cells: &[u8],
        active: &[bool; 256],
        next: &mut [u8],
        mut fill: impl FnMut(usize) -> Result<u8, E>,
    ) -> Result<(), E> {
        let Stencil { width, window, digits, base, table, padded } = self;
        let (width, base, digit) = (*width, *base, |&cell: &u8| digits[usize::from(cell)]);
        let mut look_up = |index: usize, key: u32| {
            let entry = &mut table[key as usize];
            if *entry == 0 {
                std::hint::cold_path();
                *entry =
                    if active[usize::from(cells[index])] { fill(index)? } else { cells[index] }
                        .wrapping_add(1);
            }
            next[index] = entry.wrapping_sub(1);
            Ok(())
        };
        padded.clear();
        match window {
            Window::Listed(lists) => {
                padded.extend(cells.iter().chain([&OFF]).map(digit));
                let mut start = 0;
                for (index, &(class, end)) in lists.cells.iter().enumerate() {
                    let places = lists.places[start..end as usize].iter();
                    let add = |key: u32, &at: &u32| key * base + u32::from(padded[at as usize]);
                    let key = places.fold(padded[index].into(), add);
                    look_up(index, key * lists.classes as u32 + class)?;
                    start = end as usize;
                }
            }
            Window::Offsets { offsets, wraps } => {
                let margin = offsets.iter().map(|(x, y)| x.abs().max(y.abs())).max().unwrap_or(0);
                let (height, pitch) = (cells.len() / width, width as isize + 2 * margin);
                let within = |at: isize, size: usize| {
                    (*wraps || (at as usize) < size).then(|| at.rem_euclid(size as isize) as usize)
                };
                for y in -margin..height as isize + margin {
                    let Some(row) = within(y, height).map(|y| &cells[y * width..][..width]) else {
                        padded.extend((0..pitch).map(|_| digit(&OFF)));
                        continue;
                    };
                    let beyond = |x| digit(within(x, width).map_or(&OFF, |x| &row[x]));
                    padded.extend((-margin..0).map(beyond));
                    padded.extend(row.iter().map(digit));
                    padded.extend((width as isize..width as isize + margin).map(beyond));
                }
                let mut keys = vec![0; width];
                for y in 0..height {
                    keys.fill(0);
                    for &(dx, dy) in [(0, 0)].iter().chain(&*offsets) {
                        let row =
                            &padded[((y as isize + margin + dy) * pitch + margin + dx) as usize..];
                        keys.iter_mut()
                            .zip(row)
                            .for_each(|(key, &it)| *key = *key * base + u32::from(it));
                    }
                    (y * width..).zip(&keys).try_for_each(|(index, &key)| look_up(index, key))?;
                }
            }
        }
        Ok(())
    }
}
