//! Writes `docs/builtins.md` from the declarations. The manual's tests run the examples on that page.

use super::{Builtin, SECTIONS};

const INTRODUCTION: &str = "\
# Built-in functions

`grid doc NAME` shows one of these in the terminal. `x.f(y)` is another way to write `f(x, y)`.

| in a signature | means |
|---|---|
| `T`, `U` | any type |
| `K` | any type that holds no piece, and so has an order and can be a key |
| `C` | a grid's cell type, `char` or `int` |
| `V` | a tuple of ints, of any one length |
| `cells` | one cell value; a list, set or range of them; a text, for any of its chars; or `not` and one of those, which never takes in holes or what is off the grid |
| `items[T]` | a list, a range, a set, a map (its keys) or a text (its chars) |

Only `push`, `pop`, `pop_min`, `add` and `remove` change a collection, which must be assignable; all others give
a new value. On a plane, whatever lists or searches cells stays within its bounds; only `neighbours` steps beyond
them. Indexing, slices and `in` are in [the language reference](language.md#expressions).

An example ends with what its value prints as. This page is generated from `src/builtins/` by
`UPDATE_EXPECT=1 cargo test --lib builtins`.
";

fn overloads(section: &[Builtin]) -> impl Iterator<Item = &[Builtin]> {
    section.chunk_by(|a, b| a.name == b.name)
}

fn contents_row(title: &str, section: &[Builtin]) -> String {
    let anchor = title.to_lowercase().replace(',', "").replace(' ', "-");
    let names: Vec<_> = overloads(section).map(|group| format!("`{}`", group[0].name)).collect();
    format!("| [{title}](#{anchor}) | {} |\n", names.join(" "))
}

fn entry(builtin: &Builtin) -> String {
    let (code, printed) = builtin.example;
    let printed: String = printed.lines().map(|line| format!("// {line}\n")).collect();
    let (signature, doc) = (builtin.signature(), builtin.doc);
    format!("\n`{signature}`\\\n{doc}\n\n```grid example\n{code}\n{printed}```\n")
}

fn page() -> String {
    let mut page = format!("{INTRODUCTION}\n| section | functions |\n|---|---|\n");
    page.extend(SECTIONS.iter().map(|(title, section)| contents_row(title, section)));
    for (title, section) in SECTIONS {
        page += &format!("\n## {title}\n");
        for group in overloads(section) {
            page += &format!("\n### {}\n", group[0].name);
            page.extend(group.iter().map(entry));
        }
    }
    page
}

#[test]
fn the_page_is_current() {
    expect_test::expect_file!["../../docs/builtins.md"].assert_eq(&page());
}
