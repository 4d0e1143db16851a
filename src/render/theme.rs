//! What each cell value and each kind of piece looks like.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::lattice::value_at;
use super::printable::push_printable;
use super::silhouette::Silhouette;
use super::stock::Stock;
use super::wash::{FAULT, Washes};
use super::{Lattice, Rgb};
use crate::ir::{Attribute, CellType, ColorSubject, Function, KindId, Program, Type};
use crate::world::{Bounds, Figure, Givens, HOLE, Point, Scene, glyph, to_char};

const GROUND: Rgb = Rgb::hex(0x232834);
const WALL: Rgb = Rgb::hex(0x5b6478);
/// Under a digit that is only to be read.
const PLAIN_TILE: Rgb = Rgb::hex(0x2f3646);
/// The ink of what is entered in a logic puzzle, on a light cell and on a dark one.
const PEN: [Rgb; 2] = [Rgb::hex(0x1d5fd6), Rgb::hex(0x7dd3fc)];

/// Okabe and Ito's colours, which people with any kind of colour blindness can tell apart, then
/// lighter and darker ones for boards that need more.
const DEFAULTS: [u32; 28] = [
    0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0xd55e00, 0xcc79a7, 0x0072b2, 0xe8e8e8, 0x882255,
    0xa6e8c8, 0x6a51c9, 0x999933, 0xffb8a8, 0x117733, 0xbbb4ff, 0x8c510a, 0x44aa99, 0xee3377,
    0xbbcc33, 0x225566, 0xaa4499, 0xddcc77, 0x999999, 0x33ddee, 0xaa2222, 0x332288, 0xff8866,
    0x66cc66,
];
/// How many of them are Okabe and Ito's.
const SAFEST: usize = 8;

/// Colours nearer than this, by [`Rgb::distance`], are too alike to stand for different things.
const TOO_ALIKE: u32 = 6000;

/// A wider board with few letters is looked at as a whole, and not read.
const WIDEST_READ: usize = 24;

/// The side of the part of the first board from which the theme learns what the board is made of.
const SAMPLE: i64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    pub shape: Silhouette,
    pub color: Rgb,
}

/// A value keeps the colour that it first gets, so one theme serves all the frames of a run.
pub(super) struct Theme {
    cell_type: CellType,
    declared: Vec<(RangeInclusive<i64>, Rgb)>,
    /// The value of an empty cell, and its colour.
    pub ground: (i64, Rgb),
    pub stock: Stock,
    washes: Washes,
    /// Those of a logic puzzle.
    givens: Option<Givens>,
    /// `O` is a letter among letters, and not a round thing.
    is_lettered: bool,
    /// `X` and `O` are the two sides of a game, and look alike.
    has_counters: bool,
    /// A letter that has a colour is only a state of a simulation, and would clutter the board.
    has_letter_states: bool,
    /// These ints are only states, and need no label. Any other is a number to be read.
    states: RangeInclusive<i64>,
    /// A move takes a cell value, so equal neighbours are one thing, such as a car.
    pub joins_letters: bool,
    /// A move takes a place, so each cell must be seen on its own, even in a wall.
    is_pointed_at: bool,
    /// The board has marks or a `fill`, as a pencil puzzle has, and a colour for each digit would drown them.
    pub has_marks: bool,
    /// Even rows and columns are edges, on which a `#` is a drawn line.
    has_edges: bool,
    kinds: Vec<KindLook>,
    assigned: HashMap<i64, Rgb>,
    /// The defaults that are neither in use yet nor like a declared colour.
    spare: [Option<Rgb>; DEFAULTS.len()],
}

struct KindLook {
    color: Rgb,
    faces: bool,
    /// The colours given for the symbols of its legend entries.
    by_symbol: Vec<(char, Rgb)>,
}

impl Theme {
    pub fn new(program: &Program, first: &Scene) -> Theme {
        let cell_type = first.board.cell_type();
        let declared = program.colors.iter().filter_map(|color| match &color.subject {
            ColorSubject::Cells(cells) => Some((cells.clone(), Rgb(color.rgb))),
            ColorSubject::Kind(_) => None,
        });
        let declared: Vec<_> = declared.collect();
        let mut uses = sample(first);
        let givens = first.givens.clone();
        let fills = || givens.iter().flat_map(|givens| givens.fills.iter());
        let values = fills().flat_map(|fill| fill.values.iter().copied());
        for cell in declared.iter().map(|(cells, _)| *cells.start()).chain(values) {
            uses.entry(cell).or_insert(1);
        }
        let first_blank = fills().next().map(|fill| fill.blank);
        let moves = || program.moves.iter().map(|each| &program[each.function]);
        let takes_char = moves().any(|it| it.parameter_types().any(|ty| *ty == Type::Char));
        let is_free = |color: &Rgb| {
            program.colors.iter().all(|declared| color.distance(Rgb(declared.rgb)) >= TOO_ALIKE)
        };
        let letters = uses.keys().map(|&cell| to_char(cell)).filter(|c| c.is_alphabetic());
        let is_lettered = letters.count() > 4;
        let mut theme = Theme {
            cell_type,
            declared,
            ground: (cell_type.blank(), GROUND),
            stock: Stock::new(GROUND, false),
            washes: Washes::new(first),
            is_lettered,
            has_counters: !is_lettered
                && ['X', 'O'].iter().all(|&c| uses.contains_key(&(c as i64))),
            has_letter_states: !is_lettered
                && program.moves.is_empty()
                && first.board.width() > WIDEST_READ,
            states: match first.board.background() {
                Some(_) => i64::MIN..=i64::MAX,
                None if let Some(fill) = fills().next()
                    && (fill.blank != 0 || !fill.values.contains(&0)) =>
                {
                    fill.blank..=fill.blank
                }
                None if uses.keys().any(|cell| !(0..=1).contains(cell)) => 0..=0,
                None if first.marks.areas.is_some() && !first.marks.edges => 0..=0,
                None => 0..=1,
            },
            joins_letters: cell_type == CellType::Char && takes_char,
            has_marks: first.is_pencil_puzzle(),
            has_edges: first.marks.edges,
            is_pointed_at: givens.is_some()
                || moves().any(|function| takes_place(program, function)),
            givens,
            kinds: vec![],
            assigned: HashMap::new(),
            spare: DEFAULTS.map(|code| Some(Rgb::hex(code)).filter(is_free)),
        };
        let ground = first.board.background().or(first_blank);
        let ground = ground.unwrap_or_else(|| blank(cell_type, &uses));
        theme.ground = (ground, theme.declared(ground).unwrap_or(GROUND));
        theme.stock = Stock::new(theme.ground.1, first_blank.is_some());
        for kind in (0..program.kinds.len()).map(KindId) {
            let declared = program.colors.iter().find(|c| c.subject == ColorSubject::Kind(kind));
            let color = declared.map_or_else(|| theme.take(kind.0 as u64 + 1), |c| Rgb(c.rgb));
            let entries = program.legend.iter().filter(|entry| entry.kind == kind);
            let by_symbol = entries
                .filter_map(|it| glyph(cell_type, it.symbol).zip(theme.given(it.symbol)))
                .collect();
            theme.kinds.push(KindLook { color, faces: uses_facing(program, kind), by_symbol });
        }
        theme
    }

    /// How the cell at `p`, which holds `cell`, is drawn; a hole is not.
    pub fn cell_at(&mut self, scene: &Scene, p: Point, cell: i64) -> Option<Paint> {
        let mut paint = (cell != HOLE).then(|| self.cell(cell))?;
        if scene.annotations.known_blank.contains(&p) && !scene.marks.clues.contains_key(&p) {
            let color = self.ground.1.toward(self.ground.1.ink(), 0.55);
            return Some(Paint { shape: Silhouette::Saltire, color });
        }
        if self.has_edges && self.is_blank(cell) && scene.marks.is_border(p) {
            return Some(Paint { shape: Silhouette::Block, color: WALL });
        }
        let may_join = self.joins_letters && !self.is_pencilled(cell) && !scene.board.is_hex();
        if may_join && paint.shape == Silhouette::TILE {
            let is_joined = |d: Point| value_at(&scene.board, p + d) == cell;
            paint.shape = Silhouette::Tile(Point::ORTHOGONAL.map(is_joined));
        }
        if scene.marks.is_edge(p) && self.is_line(cell) && scene.annotations.faulted.contains(&p) {
            paint.color = FAULT;
        } else if paint.shape.fills_cell() {
            paint.color = self.washed(scene, p, paint.color);
        }
        Some(paint)
    }

    /// A colour with the tints that lie over the cell at `p`.
    pub fn washed(&self, scene: &Scene, p: Point, color: Rgb) -> Rgb {
        self.washes.over(scene, p, color)
    }

    /// The ink of `cell` at `p`, if that is a written entry in a logic puzzle. On a tile that has
    /// a colour of its own, it is only fainter than a given's.
    pub fn pen_at(&self, scene: &Scene, p: Point, cell: i64) -> Option<Rgb> {
        (scene.is_open(p) && self.is_labelled(cell)).then(|| match self.declared(cell) {
            Some(tile) if tile != self.ground.1 => tile.toward(tile.ink(), 0.45),
            _ => PEN[usize::from(!self.ground.1.is_light())],
        })
    }

    pub fn cell(&mut self, cell: i64) -> Paint {
        if cell == self.ground.0 {
            return Paint { shape: Silhouette::Ground, color: self.ground.1 };
        }
        let shape = self.shape(cell);
        let known = self.declared(cell).or_else(|| self.assigned.get(&cell).copied());
        Paint { shape, color: known.unwrap_or_else(|| self.assign(cell)) }
    }

    pub fn figure(&self, figure: &Figure, lattice: Lattice) -> Paint {
        let shape = match self.facing(figure, lattice) {
            Some(Point { x, y }) => Silhouette::Pointer(x as i8, y as i8),
            None => [Silhouette::Disc, Silhouette::Square, Silhouette::Diamond][figure.kind.0 % 3],
        };
        Paint { shape, color: self.entry_color(figure).unwrap_or(self.kinds[figure.kind.0].color) }
    }

    /// The colour given for the symbol of the legend entry that draws a piece.
    pub fn entry_color(&self, figure: &Figure) -> Option<Rgb> {
        let mut colors = self.kinds[figure.kind.0].by_symbol.iter();
        colors.find(|(symbol, _)| *symbol == figure.symbol).map(|&(_, color)| color)
    }

    /// The compass direction that a piece faces on the page, if that means anything in this program.
    pub fn facing(&self, figure: &Figure, lattice: Lattice) -> Option<Point> {
        let way = lattice.in_halves(figure.dir);
        let way = Point::new(way.x.signum(), way.y.signum());
        let matters = self.kinds[figure.kind.0].faces || figure.dir != Point::NORTH;
        (matters && way != Point::ZERO).then_some(way)
    }

    /// Whether the value is written on its tile.
    pub fn is_labelled(&self, cell: i64) -> bool {
        let is_state = match self.cell_type {
            CellType::Int => self.states.contains(&cell),
            CellType::Char => {
                self.has_letter_states
                    && to_char(cell).is_alphabetic()
                    && self.declared(cell).is_some()
            }
        };
        cell != HOLE && cell != self.ground.0 && self.shape(cell) == Silhouette::TILE && !is_state
    }

    /// Whether the value stands for nothing.
    pub fn is_blank(&self, cell: i64) -> bool {
        cell == self.ground.0 || self.shape(cell) == Silhouette::Ground
    }

    /// Whether the value, on a thin edge, is drawn as a line along it.
    pub fn is_line(&self, cell: i64) -> bool {
        let is_round = matches!(self.shape(cell), Silhouette::Disc | Silhouette::Dot);
        cell != HOLE && !self.is_blank(cell) && !self.is_labelled(cell) && !is_round
    }

    /// Appends a cell value as it prints, but safe for a terminal.
    pub fn spell(&self, cell: i64, text: &mut String) {
        match self.cell_type {
            _ if cell == HOLE => text.push(' '),
            CellType::Char => push_printable(text, to_char(cell)),
            CellType::Int if self.is_to_fill(cell) && self.states != (0..=1) => text.push('.'),
            CellType::Int if (0..10).contains(&cell) => text.push(char::from(b'0' + cell as u8)),
            CellType::Int => text.push_str(&cell.to_string()),
        }
    }

    fn declared(&self, cell: i64) -> Option<Rgb> {
        self.declared.iter().find(|(cells, _)| cells.contains(&cell)).map(|&(_, color)| color)
    }

    /// As [`Theme::declared`], but `_` stands only for the other cells, and not for pieces.
    fn given(&self, symbol: i64) -> Option<Rgb> {
        let mut named = self.declared.iter().filter(|(cells, _)| *cells != (i64::MIN..=i64::MAX));
        named.find(|(cells, _)| cells.contains(&symbol)).map(|&(_, color)| color)
    }

    /// Whether it is the blank of a `fill`.
    fn is_to_fill(&self, cell: i64) -> bool {
        self.givens.as_ref().is_some_and(|givens| givens.is_blank(cell))
    }

    /// Whether a `fill` may put it on the board.
    fn is_fill_value(&self, cell: i64) -> bool {
        self.givens.as_ref().is_some_and(|givens| givens.is_value(cell))
    }

    /// Whether it is only written, as in a pencil puzzle, and needs no colour.
    fn is_pencilled(&self, cell: i64) -> bool {
        let is_number = self.cell_type == CellType::Int || to_char(cell).is_ascii_digit();
        let is_plain = self.givens.is_some() && self.declared(cell).is_none();
        self.has_marks && (is_number || is_plain) && self.is_labelled(cell)
    }

    fn shape(&self, cell: i64) -> Silhouette {
        match to_char(cell) {
            _ if self.is_to_fill(cell) => Silhouette::Ground,
            _ if self.cell_type == CellType::Int => Silhouette::TILE,
            ' ' => Silhouette::Ground,
            '.' if self.has_edges => Silhouette::Ground,
            '#' | '█' if self.is_pointed_at && !self.has_edges => Silhouette::Ground,
            '#' | '█' => Silhouette::Block,
            'X' if self.has_counters => Silhouette::Disc,
            'o' | 'O' if !self.is_lettered => Silhouette::Disc,
            '*' | '★' if self.is_fill_value(cell) => Silhouette::Star,
            '@' | '*' | '●' => Silhouette::Disc,
            '.' | '·' => Silhouette::Dot,
            '/' => Silhouette::Stroke(1, -1),
            '\\' => Silhouette::Stroke(1, 1),
            '|' => Silhouette::Stroke(0, 1),
            '-' => Silhouette::Stroke(1, 0),
            '+' => Silhouette::Cross,
            _ => Silhouette::TILE,
        }
    }

    fn assign(&mut self, cell: i64) -> Rgb {
        // Then a `#` is the answer, and no wall.
        let is_drawn_by_hand = match self.givens {
            Some(_) => self.is_fill_value(cell),
            None => self.has_edges || self.has_marks && self.is_pointed_at,
        };
        let is_on_ground = self.stock.is_paper || self.is_fill_value(cell);
        let wish = match self.cell_type {
            _ if self.is_to_fill(cell) || self.is_pencilled(cell) && is_on_ground => {
                return self.ground.1;
            }
            _ if self.is_pencilled(cell) => return PLAIN_TILE,
            CellType::Char if cell == '#' as i64 && is_drawn_by_hand => 0,
            CellType::Char if cell == '#' as i64 => return WALL,
            CellType::Char if cell == '.' as i64 && self.has_edges => return self.ground.1,
            CellType::Char if cell == ' ' as i64 => return self.ground.1,
            CellType::Char if cell == '.' as i64 => 2,
            _ => cell.wrapping_sub(1) as u64,
        };
        if self.spare.iter().all(Option::is_none) {
            return scattered(wish);
        }
        let color = self.take(wish);
        self.assigned.insert(cell, color);
        color
    }

    /// A colour unlike those in use. The search starts at a place that depends only on `wish`, so
    /// that a value mostly has one colour whatever else is on the board.
    fn take(&mut self, wish: u64) -> Rgb {
        let safest = (0..SAFEST).map(|step| (wish as usize % SAFEST + step) % SAFEST);
        let spare = safest.chain(SAFEST..DEFAULTS.len()).find_map(|index| self.spare[index].take());
        spare.unwrap_or_else(|| scattered(wish))
    }
}

/// A colour for each of any number of values, none of them as dark as the ground.
fn scattered(seed: u64) -> Rgb {
    let [red, green, blue, ..] =
        seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    Rgb([red, green, blue].map(|channel| 80 + channel % 6 * 35))
}

/// How often each value stands in the corner of a board.
fn sample(scene: &Scene) -> HashMap<i64, usize> {
    let Bounds { min, max } = scene.board.bounds();
    let last = |min: i64, max: i64| max.min(min.saturating_add(SAMPLE - 1));
    let corner = Bounds { min, max: Point::new(last(min.x, max.x), last(min.y, max.y)) };
    let mut uses = HashMap::new();
    for cell in corner.points().map(|p| scene.board.get(p)).filter(|&cell| cell != HOLE) {
        *uses.entry(cell).or_default() += 1;
    }
    uses
}

/// The value that stands for nothing. Among spaces a `.` marks something, unless it far outnumbers them.
fn blank(cell_type: CellType, uses: &HashMap<i64, usize>) -> i64 {
    let weight =
        |cell: char| uses.get(&(cell as i64)).map_or(0, |&n| if cell == ' ' { 4 * n } else { n });
    match ['.', '_', ' '].into_iter().max_by_key(|&cell| weight(cell)) {
        Some(cell) if cell_type == CellType::Char => cell as i64,
        _ => cell_type.blank(),
    }
}

/// Whether a move takes a point from a list that depends on the board.
fn takes_place(program: &Program, function: &Function) -> bool {
    let mut parameters = function.parameter_types().zip(function.choices());
    parameters.any(|(ty, &choices)| ty.is_point() && program[choices].effects.reads.board)
}

fn uses_facing(program: &Program, kind: KindId) -> bool {
    let effects = program.functions.iter().map(|function| &function.effects);
    let mut parts = effects.flat_map(|effects| [&effects.reads, &effects.writes]);
    let is_turned = |parts: &crate::ir::Parts| parts.attributes.contains(&(kind, Attribute::Dir));
    program.legend.iter().any(|entry| entry.kind == kind && entry.facing.is_some())
        || parts.any(is_turned)
}
