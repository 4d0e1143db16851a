//! Pieces and the legend.

use super::{fails, prints, refused};

#[test]
fn a_piece_has_a_place_a_direction_and_its_own_fields() {
    prints(
        "piece cart { turns = 0; log: [int] = [] } at (1, 2)\npiece robot at (3, 4) facing west
        main { cart.turns += 2; cart.log.push(7)
            print(cart.pos, cart.dir, cart.turns, cart.log, robot.dir) }",
        "(1, 2) (0, -1) 2 [7] (-1, 0)",
    );
}

#[test]
fn fields_are_evaluated_at_each_spawn() {
    prints(
        "var clock = 1\npiece egg { laid = clock }
        main { spawn egg at (0, 0); clock = 5; spawn egg at (1, 0)
            print([e.laid for e in every egg]) }",
        "[1, 5]",
    );
}

#[test]
fn the_name_of_a_kind_is_its_only_piece() {
    fails("piece ball\nmain { print(ball.pos) }", "`ball`");
    fails("piece ball at (0, 0)\nmain { spawn ball at (1, 0); print(ball.pos) }", "`ball`");
}

#[test]
fn every_lists_in_reading_order_then_by_direction_and_fields() {
    prints(
        "piece p { n = 0 }
        main {
            spawn p at (0, 1)
            let a = spawn p at (5, 0) facing east; a.n = 2
            let b = spawn p at (5, 0) facing east; b.n = 1
            spawn p at (5, 0) facing west
            spawn p at (4, 0)
            print([(q.pos.x, q.dir.x, q.n) for q in every p], len(every p at (5, 0)),
                len(every p at (9, 9)))
        }",
        "[(4, 0, 0), (5, -1, 0), (5, 1, 1), (5, 1, 2), (0, 0, 0)] 3 0",
    );
}

#[test]
fn pieces_move_turn_and_are_removed() {
    prints(
        "piece ball
        main {
            let b = spawn ball at (0, 0) facing south
            b.forward(); b.turn(left); b.forward(2); print(b.pos, b.dir)
            b.pos = (7, 7); b.dir = west; b.pos.y += 1; print(ball.pos, ball.dir)
            remove(b); print(len(every ball))
        }",
        "(2, 1) (1, 0)\n(7, 8) (-1, 0)\n0",
    );
}

#[test]
fn a_piece_may_stand_off_the_board_but_wraps_on_a_torus() {
    let walk = "piece p at (0, 0) facing west
        main { p.forward(); print(p.pos, (spawn p at (4, 1)).pos) }";
    prints(&format!("board = grid(\"...\")\n{walk}"), "(-1, 0) (4, 1)");
    prints(&format!("{walk}\nboard = torus(grid(\"...\"))"), "(2, 0) (1, 0)");
    prints(
        "piece p at (4, 0)
        board = torus(grid(\"...\"))
        main { print(p.pos, len(every p at (7, 0))) }",
        "(1, 0) 1",
    );
}

#[test]
fn pieces_that_are_alike_are_interchangeable() {
    prints(
        "board = grid(\"$$\")
        piece crate
        legend { '$' = crate }
        rule swap { [a: crate, b: crate] -> [b, a] }
        main { print(swap()); (every crate)[0].turn(right); print(swap()) }",
        "false\ntrue",
    );
}

#[test]
fn a_piece_value_is_a_reference() {
    prints(
        "piece p at (0, 0)\nfn step(q: p) -> p { q.pos += east; q }
        main { let held = [(p, 1)]; step(step(held[0].0)); print(p.pos) }",
        "(2, 0)",
    );
}

#[test]
fn only_locals_hold_pieces() {
    for holder in [
        "let held = p",
        "var held = [p]",
        "piece q { friend = p }",
        "main { print([1: p]) }",
        "main { var m = [:]; m[1] = p }",
    ] {
        refused(&format!("piece p at (0, 0)\n{holder}"), "cannot hold a piece");
    }
    refused("piece p\nmain { var s = set([]); s.add(p) }", "cannot take pieces");
}

#[test]
fn using_a_piece_that_was_removed_or_undone_is_an_error() {
    fails(
        "piece p at (0, 0)\nmain { let q = p; remove(q); spawn p at (1, 1); print(q.pos) }",
        "removed",
    );
    fails(
        "piece p\nmain { let q = suppose { spawn p at (0, 0) }; spawn p at (1, 1); q.forward() }",
        "undone",
    );
    prints("piece p at (3, 0)\nmain { let q = p; suppose { remove(q) }; print(q.pos) }", "(3, 0)");
}

#[test]
fn equal_pieces_are_the_same_one() {
    prints(
        "piece p
        main { let a = spawn p at (0, 0); let b = spawn p at (0, 0)
            print(a == b, a == a, a != b, a in [b], a in every p) }",
        "false true true false true",
    );
}

#[test]
fn after_every_and_spawn_and_in_a_pattern_a_name_is_the_kind() {
    prints(
        "piece p\nmain { let p = 3; spawn p at (p, 0); print(len(every p), (find p)[0].here) }",
        "1 (3, 0)",
    );
}

#[test]
fn the_legend_lifts_pieces_off_the_board() {
    prints(
        "board = grid(\"^>*\")\npiece guard\npiece crate
        legend { '^' = guard facing north on '.'; '>' = guard facing east on ','
            '*' = crate on '_' }
        main { print(board, [g.dir for g in every guard], crate.pos, view()) }",
        ".,_ [(0, -1), (1, 0)] (2, 0) ^>*",
    );
}

#[test]
fn without_on_lifting_leaves_a_space_zero_or_the_background() {
    let show = "piece p\nmain { print([board[p.pos]]) }";
    prints(&format!("board = grid(\"@\")\nlegend {{ '@' = p }}\n{show}"), "[' ']");
    prints(&format!("board = grid([[9]])\nlegend {{ 9 = p }}\n{show}"), "[0]");
    prints(&format!("board = plane(grid(\"@\"), '.')\nlegend {{ '@' = p }}\n{show}"), "['.']");
}

#[test]
fn a_piece_is_drawn_by_the_entry_that_states_most_then_the_first() {
    prints(
        "board = grid(\"..,,\")\npiece p
        legend { '1' = p; '2' = p on '.'; '3' = p facing east; '4' = p facing south on '.' }
        main {
            for (x, d) in enumerate([east, south, east, west]) { spawn p at (x, 0) facing d }
            print(view())
        }",
        "2431",
    );
}

#[test]
fn where_no_entry_fits_a_piece_is_its_first_letter() {
    prints(
        "board = grid(\"..\")
        piece guard at (1, 0) facing west
        legend { '^' = guard facing north }",
        ".g",
    );
}

#[test]
fn on_a_shared_cell_the_kind_declared_first_shows() {
    prints("board = grid(\".\")\npiece b\npiece a at (0, 0)\nstart { spawn b at (0, 0) }", "b");
}

#[test]
fn text_and_join_write_a_piece_as_print_does() {
    let piece = "p at (1, 2) facing north";
    prints("piece p at (1, 2)\nmain { print(p, text(p), join(every p)) }", &[piece; 3].join(" "));
}
