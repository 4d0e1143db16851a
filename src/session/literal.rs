//! Code that gives a value back exactly. What `print` writes loses a grid's holes and topology.

use crate::ir::{CellType, Type};
use crate::source::{Result, limits};
use crate::world::{
    Bounds, Grid, HOLE, List, Point, Topology, Value, cell_literal, literal, to_char,
};

pub(super) fn exact(value: &Value, ty: &Type) -> Result<String> {
    // Unescaped, a no-break space would be read back as a plain one.
    let escaped = |letter: char| match letter.is_ascii() || fits_picture(letter) {
        true => letter.to_string(),
        false => letter.escape_unicode().to_string(),
    };
    Ok(code(value, ty)?.chars().map(escaped).collect())
}

fn code(value: &Value, ty: &Type) -> Result<String> {
    let joined = |parts: Result<Vec<String>>| parts.map(|parts| parts.join(", "));
    let items = |ty| joined(value.items().map(|item| code(&item, ty)).collect());
    Ok(match ty {
        Type::List(item)
            if **item == Type::Int
                && let Value::List(list) = value
                && let List::Range(range) = **list
                && list.len() > 9 =>
        {
            format!("({range})")
        }
        Type::List(_)
            if let List::Box(points) = value.list()
                && let Some(Bounds { min, max }) = points.whole() =>
        {
            format!("box({min}, {max})")
        }
        _ if !needs_own_code(ty) => literal(value, ty)?,
        Type::Tuple(fields) => {
            let fields = fields.iter().enumerate().map(|(index, field)| {
                let name = field.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
                Ok(name + &code(&value.field(index), &field.ty)?)
            });
            format!("({})", joined(fields.collect())?)
        }
        Type::List(item) => {
            value.list().check_length()?;
            format!("[{}]", items(item)?)
        }
        Type::Set(item) => format!("set([{}])", items(item)?),
        Type::Map(..) if value.len() == 0 => "[:]".to_owned(),
        Type::Map(keys, values) => {
            let pairs = value.map().sorted().into_iter();
            let pairs =
                pairs.map(|(k, v)| Ok(format!("{}: {}", code(&k, keys)?, code(v, values)?)));
            format!("[{}]", joined(pairs.collect())?)
        }
        _ if value.grid().is_hex() => format!("hex({})", grid(value.grid())?),
        _ => grid(value.grid())?,
    })
}

/// Whether a value of this type may hold what `print` cannot write back.
fn needs_own_code(ty: &Type) -> bool {
    match ty {
        Type::Grid(_) => true,
        // A box may be too long to print.
        Type::List(item) if item.is_point() => true,
        Type::List(item) | Type::Set(item) => needs_own_code(item),
        Type::Map(key, value) => needs_own_code(key) || needs_own_code(value),
        _ => ty.fields().iter().any(|field| needs_own_code(&field.ty)),
    }
}

fn grid(grid: &Grid) -> Result<String> {
    limits::PROGRAM_SIZE.check(grid.live_count(), "this grid, written out,")?;
    Ok(match grid.topology() {
        Topology::Edges => bounded(grid),
        Topology::Torus => format!("torus({})", bounded(grid)),
        Topology::Plane { background } => {
            let mut cells = vec![];
            grid.for_each_live(|p, cell| cells.push((p, cell)));
            cells.sort_by_key(|(p, _)| p.reading_order());
            let spelt = |cell| cell_literal(grid.cell_type(), cell);
            let empty = format!("plane(filled(1, 1, {0}), {0})", spelt(background));
            let cells: Vec<_> =
                cells.iter().map(|&(p, cell)| format!("({p}, {})", spelt(cell))).collect();
            match cells.join(", ").as_str() {
                "" => empty,
                cells => {
                    format!("{{ var g = {empty}; for (p, c) in [{cells}] {{ g[p] = c }}; g }}")
                }
            }
        }
    })
}

/// A hole is written as a value that no cell has, which `holes` then takes out.
fn bounded(grid: &Grid) -> String {
    let (width, height, cell_type) = (grid.width(), grid.height(), grid.cell_type());
    if width * height == 0 {
        return format!(
            "filled({width}, {height}, {})",
            cell_literal(cell_type, cell_type.blank())
        );
    }
    let mut cells = vec![0; width * height];
    for (y, row) in (0..).zip(cells.chunks_mut(width)) {
        grid.read_row(Point::new(0, y), row);
    }
    let used: foldhash::HashSet<i64> = cells.iter().copied().collect();
    let mut unused = (' '..=char::MAX).map(|letter| letter as i64).filter(|it| !used.contains(it));
    let marker = unused.next().unwrap_or(0);
    cells.iter_mut().filter(|cell| **cell == HOLE).for_each(|cell| *cell = marker);

    let is_picture =
        cell_type == CellType::Char && cells.iter().all(|&cell| fits_picture(to_char(cell)));
    let rows = cells.chunks(width);
    let whole = match is_picture {
        true => {
            let rows = rows.map(|row| row.iter().map(|&cell| to_char(cell)).collect::<String>());
            format!("grid({})", picture(rows))
        }
        false => {
            format!("grid([\n{}])", String::from_iter(rows.map(|row| listed_row(row, cell_type))))
        }
    };
    match used.contains(&HOLE) {
        true => format!("holes({whole}, {})", cell_literal(cell_type, marker)),
        false => whole,
    }
}

fn listed_row(row: &[i64], cell_type: CellType) -> String {
    let cells: Vec<String> = row.iter().map(|&cell| cell_literal(cell_type, cell)).collect();
    format!("    [{}],\n", cells.join(", "))
}

/// A test's texts do not interpolate, so their braces stay single.
pub(super) fn test_text(text: &str) -> String {
    let text = text.trim_end_matches('\n');
    if text.contains('\n') && text.chars().all(|letter| letter == '\n' || fits_picture(letter)) {
        return picture(text.split('\n').map(str::to_owned));
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' | '\n' | '\t' => letter.escape_default().to_string(),
        _ if fits_picture(letter) => letter.to_string(),
        _ => letter.escape_unicode().to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn picture(rows: impl Iterator<Item = String>) -> String {
    let rows = rows.map(|row| if row.is_empty() { row + "\n" } else { format!("    {row}\n") });
    format!("\"\"\"\n{}    \"\"\"", rows.collect::<String>())
}

/// Whether a char stays itself in a picture, which has no escapes.
fn fits_picture(letter: char) -> bool {
    letter == ' ' || !(letter == '"' || letter.is_control() || letter.is_whitespace())
}
