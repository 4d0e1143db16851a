//! Makes random programs whose one rule is an automaton.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    Edges,
    Torus,
    Plane,
}

pub(super) struct Author {
    rng: Rng,
    shape: Family,
    is_char: bool,
    /// As literals. The first is a plane's background.
    values: Vec<String>,
    may_fail: bool,
    is_hex: bool,
}

impl Author {
    pub fn new(seed: u64, shape: Family) -> Author {
        let mut rng = Rng::with_seed(seed);
        let (is_char, count) = (rng.bool(), [2, 2, 2, 3, 3, 4, 6, 9][rng.usize(..8)]);
        let mut values = match is_char {
            true => ["'.'", "'#'", "'o'", "' '", "'*'", "'é'", "'\\0'", "'★'", "'ÿ'"],
            false => ["0", "1", "2", "3", "7", "-1", "255", "300", "1_000_000_000_000"],
        };
        let shuffled = if rng.bool() { count } else { values.len() };
        rng.shuffle(&mut values[..shuffled]);
        let values = values[..count].iter().map(|&value| value.to_owned()).collect();
        Author { may_fail: rng.u8(..4) == 0, rng, shape, is_char, values, is_hex: false }
    }

    /// The same, on a hex board.
    pub fn on_hexes(&mut self, write: fn(&mut Author) -> String) -> String {
        self.is_hex = true;
        write(self)
    }

    /// A program that calls its rule in any way that is sure to end, on a board of any shape.
    pub fn program(&mut self) -> String {
        let size = match self.rng.u8(..4) {
            _ if self.shape == Family::Plane => (self.rng.usize(1..5), self.rng.usize(1..4)),
            0 => ([63, 64, 65, 127, 129][self.rng.usize(..5)], self.rng.usize(1..3)),
            1 => (self.rng.usize(1..4), self.rng.usize(8..30)),
            _ => (self.rng.usize(1..10), self.rng.usize(1..10)),
        };
        let calls: Vec<_> = (0..self.rng.usize(1..4)).map(|_| self.calls()).collect();
        self.program_of(size, &calls.join("\n    "))
    }

    /// A program that runs its rule to the end, on a board with few enough positions for that.
    pub fn program_that_settles_or_cycles(&mut self) -> String {
        let size = (self.rng.usize(2..4), if self.values.len() < 4 { 3 } else { 1 });
        let forms =
            ["print(settle step(0))", "print(loops step(0))", "repeat 999_999_937 { step(0) }"];
        let form = forms[self.rng.usize(..forms.len())];
        self.program_of(size, form)
    }

    fn program_of(&mut self, (width, height): (usize, usize), calls: &str) -> String {
        let (values, first) = (self.values.join(", "), self.values[0].clone());
        let arms: Vec<_> = (0..self.rng.usize(1..5)).map(|_| self.arm()).collect();
        let (arms, last) = (arms.join("\n    "), &self.values[self.values.len() - 1]);
        let holes = match self.shape != Family::Plane && self.rng.u8(..4) == 0 {
            true => format!("board = holes(board, {last})\n    board[(0, 0)] = {first}"),
            false => String::new(),
        };
        let shape = match self.shape {
            Family::Edges => String::new(),
            Family::Torus => "board = torus(board)".to_owned(),
            Family::Plane => format!("board = plane(board, {first})"),
        };
        let cells = if self.is_hex { "board = hex(board)" } else { "" };
        format!(
            "let values = [{values}]
var shift = 0
board = filled({width}, {height}, {first})
start {{
    for p in board.points() {{ if p != (0, 0) {{ board[p] = random(values) }} }}
    {holes}
    {shape}
    {cells}
}}
fn pick(n: int) -> {cell} {{ values[n % len(values)] }}
rule step(extra: int) {{
    {arms}
}}
move gamble(keep in [false, true]) {{ step(0); require keep }}
score {{
    {last} -> 7
    c: not {first} if c != pick(2) -> index_of(values, c) - 2
}}
main {{
    {calls}
    print(score, board.count({last}), board.count({first}), board.bounds(), board[(0, 0)])
}}",
            cell = if self.is_char { "char" } else { "int" },
        )
    }

    fn calls(&mut self) -> String {
        let times = self.rng.usize(1..if self.shape == Family::Plane { 4 } else { 7 });
        match self.rng.u8(..9) {
            0 => "print(step(0), step(1))".to_owned(),
            1 => format!("for n in 0..{times} {{ step(n % 2) }}"),
            2 => format!("repeat {times} {{ step(0); shift += 1 }}"),
            3 => format!("repeat {times} {{ step(0); board[(0, 0)] = {} }}", self.value()),
            4 => format!("print(suppose {{ step(1); repeat {times} {{ step(0) }}; score }})"),
            5 => "print(gamble(false), gamble(true), gamble(false))".to_owned(),
            6 => "{ let before = board; step(1); print(before == board, before) }".to_owned(),
            _ => format!("repeat {times} {{ step(0) }}"),
        }
    }

    fn arm(&mut self) -> String {
        let pattern = match self.rng.u8(..7) {
            0 => "_".to_owned(),
            1 => format!("not {}", self.value()),
            2 => format!("{} | {}", self.value(), self.value()),
            3 => "values".to_owned(),
            _ => self.value(),
        };
        let mut conditions: Vec<_> = (0..self.rng.usize(..2)).map(|_| self.condition()).collect();
        // A few arms fire on the background, which is an error.
        if self.shape == Family::Plane && self.rng.u8(..20) > 0 {
            let all = if self.is_hex { 6 } else { 8 };
            conditions.insert(0, format!("(c != {0} or around({0}) < {all})", self.values[0]));
        }
        let guard = if conditions.is_empty() { "" } else { " if " };
        format!("c: {pattern}{guard}{} -> {}", conditions.join(" and "), self.result())
    }

    fn condition(&mut self) -> String {
        let (count, number) = (self.count(), self.rng.u8(..4));
        match self.rng.u8(..8) {
            0 => format!("{count} == {number}"),
            1 => format!("{count} in [0, {}]", number + 1),
            2 => format!("{count} not in {number}..=3"),
            3 => format!("({count} + extra + shift) % 2 == 1"),
            4 => format!("({count} > {number} or {count} == way.x)"),
            5 if self.may_fail => format!("6 / ({count} - {}) < 2", number + 3),
            6 => format!("{count} > around({}, diagonal)", self.value()),
            _ => format!("{count} <= {number}"),
        }
    }

    fn count(&mut self) -> String {
        let cells = match self.rng.u8(..9) {
            0 => "c".to_owned(),
            1 => format!("[{}, {}]", self.value(), self.value()),
            2 if self.is_char => format!("[void, {}]", self.value()),
            3 if !self.is_char => "-1..=1".to_owned(),
            4 if self.may_fail => "values[index_of(values, c) + 1]".to_owned(),
            _ => self.value(),
        };
        match self.rng.u8(..10) {
            0 => format!("around({cells}, orthogonal)"),
            1 => format!("around({cells}, [(0, 0), west, west, (2, 1)])"),
            2 => format!("around({cells}, [({}, {})])", self.rng.i8(-16..=16), self.rng.i8(-3..=3)),
            _ => format!("around({cells})"),
        }
    }

    fn result(&mut self) -> String {
        match self.rng.u8(..9) {
            0 => "_".to_owned(),
            1 => "pick(index_of(values, c) + 1)".to_owned(),
            2 => format!("pick(around({}, orthogonal))", self.value()),
            5 => format!("pick(around({}) + 2 * around({}))", self.value(), self.value()),
            3 | 6 | 7 if self.may_fail => format!("values[around({}, diagonal)]", self.value()),
            4 if self.may_fail => {
                let (counted, other) = (self.value(), self.value());
                format!(
                    "(if around({counted}) == 4 {{ fail \"four at {{here}}\" }} else {{ {other} }})"
                )
            }
            _ => self.value(),
        }
    }

    fn value(&mut self) -> String {
        self.values[self.rng.usize(..self.values.len())].clone()
    }
}
