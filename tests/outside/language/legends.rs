//! Legend entries with fields, and `load`.

use super::{fails, prints, refused};

const BLOCKS: &str = "piece block { heavy = false; size = 1 }
    legend { 'b' = block on '.'; 'R' = block { heavy = true } on '.'
        'G' = block { size = 2; heavy = true } facing east on '.' }";

const ROOMS: &str = "board = grid(\"@.$\")\npiece player\npiece crate\nvar room = 0
    legend { '@' = player on '.'; '$' = crate on '.' }
    rule step(d: point) along d { [player, not crate | '#'] -> [_, player] }";

#[test]
fn an_entry_gives_its_fields_to_the_pieces_that_it_lifts() {
    prints(
        &format!(
            "board = grid(\"bRG\")\n{BLOCKS}\nmain {{ print([(b.heavy, b.size) for b in every block], view()) }}"
        ),
        "[(false, 1), (true, 1), (true, 2)] bRG",
    );
}

#[test]
fn a_stated_field_may_use_constants_and_spares_the_kinds_own_value() {
    prints(
        "board = grid(\"k\")\npiece key { opens: [int] = fail \"unstated\" }
        legend { 'k' = key { opens = [first_door] } }\nparam first_door = 7\nmain { print(key.opens) }",
        "[7]",
    );
}

#[test]
fn a_piece_is_drawn_by_the_fields_that_it_has_now() {
    prints(
        &format!(
            "board = grid(\"bRG\")\n{BLOCKS}\nfn flip() {{ for b in every block {{ b.heavy = not b.heavy }} }}
            main {{ flip(); print(view()); flip(); (every block)[2].size = 3; print(view()) }}"
        ),
        "Rbb\nbRR",
    );
}

#[test]
fn where_no_entry_fits_the_ground_a_piece_keeps_its_letter() {
    prints(
        &format!(
            "board = grid(\"bRG\")\n{BLOCKS}\nmain {{ board = grid(\"~~~\"); print(view()) }}"
        ),
        "bRG",
    );
    prints(
        "board = grid(\"~_.\")\npiece p\nlegend { '>' = p facing east on '.'; '1' = p on '.'; '2' = p on '_' }
        main { for x in 0..3 { spawn p at (x, 0) facing east }; print(view()) }",
        ">2>",
    );
}

#[test]
fn an_entry_states_only_the_kinds_own_fields_once_each() {
    let entry = |fields| {
        format!(
            "board = grid(\"b\")\npiece block {{ heavy = false }}\nlegend {{ 'b' = block {{ {fields} }} }}"
        )
    };
    refused(&entry("haevy = true"), "no field");
    refused(&entry("dir = east"), "`dir`");
    refused(&entry("heavy = 1"), "`bool`");
    refused(&entry("heavy = true; heavy = false"), "heavy");
}

#[test]
fn load_replaces_the_board_and_all_pieces_and_nothing_else() {
    prints(
        &format!(
            "{ROOMS}\npiece ghost at (1, 0)\nstart {{ room += 1 }}
            main {{ load(grid(\"$$\\n#@\")); print(board); print(player.pos, len(every crate), len(every ghost), room) }}"
        ),
        "..\n#.\n(1, 1) 2 0 1",
    );
    prints(
        "board = grid([[1]])\npiece p\nlegend { 9 = p on 2 }\nmain { load(grid([[0, 9]])); print(board, p.pos) }",
        "02 (1, 0)",
    );
    fails(
        &format!("{ROOMS}\nmain {{ let old = player; load(grid(\"@\")); print(old.pos) }}"),
        "removed",
    );
}

#[test]
fn a_loaded_board_keeps_its_own_edges() {
    let main = "load(torus(grid(\"@..\"))); step(west); print(player.pos)
        load(plane(grid(\"@x\"), '.')); repeat 5 { step(west) }; print(player.pos)";
    prints(&format!("{ROOMS}\nmain {{ {main} }}"), "(2, 0)\n(-5, 0)");
}

#[test]
fn suppose_and_require_take_a_load_back() {
    prints(
        &format!(
            "{ROOMS}\nmove jump {{ load(grid(\"$$$$$$@\")); require step(west) }}
            main {{ let held = player; print(suppose {{ load(grid(\"..@\")); view() }}, jump(), view(), held.pos) }}"
        ),
        "..@ false @.$ (0, 0)",
    );
}

#[test]
fn a_load_changes_the_position_only_if_the_picture_is_different() {
    prints(
        &format!(
            "{ROOMS}\nrule reset {{ player -> {{ load(grid(\"@.$\")) }}; crate -> {{ room += 1 }} }}
            main {{ print(reset(), step(east), reset(), room, settle {{ load(grid(\"$@\")) }}) }}"
        ),
        "false true true 0 1",
    );
}

#[test]
fn the_fast_paths_follow_a_load() {
    prints(
        &format!(
            "{ROOMS}\nrule roll {{ \"o.\" -> \".o\" }}\nrule hop {{ \"x.\" -> \".x\" }}
            rule burn {{ '.' if around('*') > 0 -> '*' }}
            fn row(head: text, gap: int) -> grid {{ grid(head + join('.' for _ in 0..gap) + \"#$$$$$$\") }}
            main {{ for gap in [40, 50, 40, 3] {{
                load(row(\"@\", gap)); let walked = settle step(east)
                load(row(\"o\", gap)); let rolled = settle roll()
                load(row(\"x\", gap)); var hops = 0; while hop() {{ hops += 1 }}
                load(row(\"*\", gap)); print(walked, rolled, hops, settle burn())
            }} }}"
        ),
        "40 40 40 40\n50 50 50 50\n40 40 40 40\n3 3 3 3",
    );
}

#[test]
fn the_solver_and_play_go_through_rooms_of_other_sizes() {
    let rooms = |pictures| {
        format!(
            "{ROOMS}\nlet rooms = {pictures}\nstart {{ load(grid(rooms[0])) }}
            move walk(d in orthogonal) keys \"urdl\" {{
                require step(d)
                if board[player.pos] == '>' {{ room += 1; load(grid(rooms[room])) }}
            }}
            win when board[player.pos] == 'E'
            main {{ let best = solve(); print(best.moves, room); play(best.moves); print(won, room) }}"
        )
    };
    prints(&rooms("[\"@.>\", \"@$>\\n...\", \"E@\"]"), "rrdrrul 0\ntrue 2");
    prints(&rooms("[\"@.>\", \">@$\", \"E.@\"]"), "rrlll 0\ntrue 2");
}

#[test]
fn load_takes_a_grid_of_the_boards_cells_where_the_position_may_change() {
    refused("main { load(grid(\"a\")) }", "needs a board");
    refused("board = grid(\"a\")\nmain { load(\"a\") }", "`text`");
    refused("board = grid(\"a\")\nmain { load(grid([[1]])) }", "grid[int]");
    refused("board = grid(\"a\")\nwin when { load(board); true }", "cannot change the position");
}

#[test]
fn a_field_that_loads_for_ever_is_an_error() {
    fails(
        "board = grid(\".\")\npiece p { n: int = suppose { load(grid(\"p\")); 1 } }\nlegend { 'p' = p }
        main { load(grid(\"p\")) }",
        "nested",
    );
}
