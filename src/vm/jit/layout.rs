//! Where native code finds things in memory.
//!
//! Rust does not promise the layout of a `Vec` or an `Rc`, so each offset is measured on a sample.
//! If a sample is not as native code needs it, there is no native code.

use std::mem::offset_of;
use std::rc::Rc;

use crate::ir::CellType;
use crate::vm::Machine;
use crate::vm::state::Frame;
use crate::world::{
    Grid, GridLayout, List, Map, Nesting, Pieces, Point, Set, TableLayout, Text, Value, offset_in,
};

pub(super) const WORD: i32 = 8;
pub(super) const VALUE: i32 = size_of::<Value>() as i32;

/// Offsets in bytes.
pub(super) struct Layout {
    // In the machine:
    pub words: i32,
    pub values: i32,
    pub base_of_words: i32,
    pub base_of_values: i32,
    pub fuel: i32,
    /// The `Vec` itself.
    pub frames: i32,
    pub ceiling: i32,
    pub pieces: i32,
    pub constants: i32,
    pub globals: i32,
    pub board: i32,
    pub open_marks: i32,

    pub vec: VecLayout,
    /// From what an `Rc` holds, which is the address of its count, to its contents.
    pub contents: i32,
    pub int: Variant,
    pub point: Variant,
    /// The last that owns no memory.
    pub packed: Variant,
    pub text: Variant,
    pub list: Variant,
    pub set: Variant,
    pub map: Variant,
    pub grid: Variant,
    // Of a list, whose first three variants these are:
    pub ints: Variant,
    pub points: Variant,
    pub boxes: Variant,
    pub cells: GridLayout,
    pub tables: TableLayout,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct VecLayout {
    pub items: i32,
    pub len: i32,
    pub capacity: i32,
}

/// Of an enum that is `repr(u8)`, and so begins with its tag.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub tag: u8,
    pub field: i32,
}

macro_rules! variant {
    ($name:path, $field:expr) => {{
        let sample = $name($field);
        let $name(field) = &sample else { unreachable!() };
        Variant { tag: tag_of(&sample), field: offset_in(&sample, field) }
    }};
}

impl Layout {
    pub fn of(machine: &Machine) -> Option<Layout> {
        let (stack, world) = (&machine.state.stack, &machine.state.world);
        let (vec, contents) = (vec_of::<i64>()?, contents_of(List::default())?);
        let grid = || Grid::from_bytes(CellType::Int, 0, 0, vec![]);
        let text = || Text::from(String::new());
        let is_as_needed = size_of::<usize>() == WORD as usize
            && [vec_of::<u8>(), vec_of::<Point>(), vec_of::<Value>()] == [Some(vec); 3]
            && [contents_of(grid()), contents_of(Set::default()), contents_of(Map::default())]
                == [Some(contents); 3]
            && Set::layout() == Map::layout()
            && contents_of(text()) == Some(contents)
            && [vec_of::<u32>(), vec_of::<Pieces>(), vec_of::<Frame>()] == [Some(vec); 3]
            && cfg!(target_endian = "little")
            && counts_holders_first(contents)
            && (offset_of!(Point, x), offset_of!(Point, y)) == (0, WORD as usize);
        is_as_needed.then(|| Layout {
            words: offset_in(machine, &stack.words) + vec.items,
            values: offset_in(machine, &stack.values) + vec.items,
            base_of_words: offset_in(machine, &stack.base.words),
            base_of_values: offset_in(machine, &stack.base.values),
            fuel: offset_in(machine, &machine.state.meter.fuel),
            frames: offset_in(machine, &stack.frames),
            ceiling: offset_in(machine, &machine.jit.ceiling),
            pieces: offset_in(machine, &world.position().pieces) + vec.items,
            constants: offset_in(machine, &stack.constants) + vec.items,
            globals: offset_in(machine, &world.position().globals) + vec.items,
            board: offset_in(machine, &world.position().board),
            open_marks: offset_in(machine, world.open_marks_in_place()),
            vec,
            contents,
            int: variant!(Value::Int, 0),
            point: variant!(Value::Point, Point::ZERO),
            packed: Variant {
                tag: tag_of(&Value::Packed(Nesting::POINT, Point::ZERO)),
                field: WORD,
            },
            set: variant!(Value::Set, Rc::default()),
            map: variant!(Value::Map, Rc::default()),
            tables: Set::layout(),
            text: variant!(Value::Text, Rc::new(text())),
            list: variant!(Value::List, Rc::default()),
            grid: variant!(Value::Grid, Rc::new(grid())),
            ints: variant!(List::Ints, vec![]),
            points: variant!(List::Points, vec![]),
            boxes: variant!(List::Values, vec![]),
            cells: Grid::layout(),
        })
    }
}

/// For `Value` and `List` only.
fn tag_of<T>(sample: &T) -> u8 {
    // SAFETY: both are `repr(u8)`.
    unsafe { *std::ptr::from_ref(sample).cast::<u8>() }
}

/// Whether the `Rc` of a tuple, which has a length too, begins with its address as the others do.
fn counts_holders_first(contents: i32) -> bool {
    let fields: Rc<[Value]> = Rc::new([Value::NOTHING]);
    words_of(&fields) == Some([fields.as_ptr().addr().wrapping_sub(contents as usize), 1])
}

/// The words that `sample` consists of, if it has so many.
fn words_of<T, const N: usize>(sample: &T) -> Option<[usize; N]> {
    // SAFETY: a `Vec` and an `Rc` are addresses and counts, with no padding.
    (size_of::<T>() == size_of::<[usize; N]>()).then(|| unsafe { std::mem::transmute_copy(sample) })
}

fn vec_of<T>() -> Option<VecLayout> {
    let sample = Vec::<T>::with_capacity(3);
    let words: [usize; 3] = words_of(&sample)?;
    let offset = |word| words.iter().position(|&it| it == word).map(|index| index as i32 * WORD);
    Some(VecLayout {
        items: offset(sample.as_ptr().addr())?,
        len: offset(0)?,
        capacity: offset(sample.capacity())?,
    })
}

fn contents_of<T>(contents: T) -> Option<i32> {
    let sample = Rc::new(contents);
    let (_second, _third) = (sample.clone(), sample.clone());
    let [address] = words_of(&sample)?;
    let offset =
        Rc::as_ptr(&sample).addr().checked_sub(address).filter(|it| (8..=64).contains(it))?;
    // SAFETY: the address is that of the allocation, which holds two counts before the contents.
    let count = unsafe { Rc::as_ptr(&sample).byte_sub(offset).cast::<usize>().read() };
    (count == 3).then_some(offset as i32)
}
