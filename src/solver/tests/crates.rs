//! Pushing crates, with the variants on which pruning them as in the plain game would be unsound.

use super::exploring::Atlas;
use super::*;
use crate::world::Point;

const WIDTH: usize = 6;
const HEIGHT: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Plain,
    /// `win` looks at the goals, not at the crates.
    ByGoals,
    Pulling,
    /// A door is open while a crate is on the switch.
    Door,
    /// A crate pushed into a pit is gone, and fills it.
    Pits,
    /// Any number of crates in a row can be pushed.
    Trains,
    /// A pushed crate slides until something stops it.
    Ice,
    /// Only pushes cost.
    FreeWalking,
    /// One crate on a goal is enough.
    AnyCrate,
}

use Variant::*;

fn program(variant: Variant) -> String {
    let push = match variant {
        Pits => {
            "[player, crate, 'o'] -> [_, player, ' '] then { remove(crate) }
                 [player, crate, empty floor] -> [_, player, crate]"
        }
        Trains => "[player, row: crate+, empty floor] -> [_, player, row]",
        Ice => {
            "[player, crate, empty floor] -> [_, player, crate] then {
                    while board[crate.pos + d] in floor and len(every crate at crate.pos + d) == 0 {
                        crate.pos += d
                    }
                }"
        }
        _ => "[player, crate, empty floor] -> [_, player, crate]",
    };
    let walk = match variant {
        Door => "[player, empty 'D'] if len(every crate at board.locate('_')) > 0 -> [_, player]",
        _ => "",
    };
    let moves = match variant {
        FreeWalking => "move go(d in orthogonal) keys \"urdl\" cost 0 { require walk(d) }
                        move shove(d in orthogonal) keys \"URDL\" cost 2 { require push(d) }",
        Pulling => "move go(d in orthogonal) keys \"urdl\" { require walk(d) or push(d) }
                    rule pull(d: point) along d { [crate, player, empty floor] -> [_, crate, player] }
                    move tug(d in orthogonal) keys \"URDL\" { require pull(d) }",
        _ => "move go(d in orthogonal) keys \"urdl\" { require walk(d) or push(d) }",
    };
    let win = match variant {
        ByGoals => "all(len(every crate at p) > 0 for p in board.points('.'))",
        AnyCrate => "any(board[c.pos] == '.' for c in every crate)",
        _ => "all(board[c.pos] == '.' for c in every crate)",
    };
    format!(
        "input level: grid
        board = level
        let floor = [' ', '.', '_']
        piece player
        piece crate
        legend {{ '@' = player on ' '; '$' = crate on ' ' }}
        rule walk(d: point) along d {{ [player, empty floor] -> [_, player]\n{walk} }}
        rule push(d: point) along d {{ {push} }}
        {moves}
        win when {win}"
    )
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Game {
    player: usize,
    crates: BTreeSet<usize>,
    cells: Vec<u8>,
}

impl Game {
    fn is_free(&self, cell: usize) -> bool {
        b" ._".contains(&self.cells[cell]) && !self.crates.contains(&cell)
    }

    fn is_won(&self, variant: Variant) -> bool {
        let home = self.crates.iter().filter(|&&cell| self.cells[cell] == b'.').count();
        if variant == AnyCrate { home > 0 } else { home == self.crates.len() }
    }

    fn after(&self, player: usize, from: Option<usize>, to: Option<usize>) -> Game {
        let crates = self.crates.iter().copied().filter(|&cell| Some(cell) != from).chain(to);
        Game { player, crates: crates.collect(), cells: self.cells.clone() }
    }

    fn moves(&self, variant: Variant) -> Vec<(i64, Game)> {
        let mut moves = vec![];
        let (walking, pushing) = if variant == FreeWalking { (0, 2) } else { (1, 1) };
        for step in [1, -1, WIDTH as isize, -(WIDTH as isize)] {
            let on = |cell: usize| cell.wrapping_add_signed(step);
            let (ahead, behind) = (on(self.player), self.player.wrapping_add_signed(-step));
            let is_open =
                self.cells[ahead] == b'D' && self.crates.iter().any(|&c| self.cells[c] == b'_');
            if self.is_free(ahead) || is_open {
                moves.push((walking, self.after(ahead, None, None)));
            }
            if variant == Pulling && self.is_free(ahead) && self.crates.contains(&behind) {
                moves.push((1, self.after(ahead, Some(behind), Some(self.player))));
            }
            if !self.crates.contains(&ahead) {
                continue;
            }
            let mut to = on(ahead);
            while variant == Trains && self.crates.contains(&to)
                || variant == Ice && self.is_free(to) && self.is_free(on(to))
            {
                to = on(to);
            }
            if self.is_free(to) {
                moves.push((pushing, self.after(ahead, Some(ahead), Some(to))));
            } else if self.cells[to] == b'o' {
                let mut game = self.after(ahead, Some(ahead), None);
                game.cells[to] = b' ';
                moves.push((pushing, game));
            }
        }
        moves
    }
}

/// A level with up to four crates, and the least cost of winning it.
fn level(seed: u64, variant: Variant) -> (String, Option<i64>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let inside = (1..HEIGHT - 1).flat_map(|y| (1..WIDTH - 1).map(move |x| y * WIDTH + x));
    let mut inside: Vec<_> = inside.collect();
    random.shuffle(&mut inside);
    // The first go where crates can be pushed from, or few levels would have a solution.
    let is_central = |cell: &usize| (2..WIDTH - 2).contains(&(cell % WIDTH)) && cell / WIDTH == 2;
    inside.sort_by_key(|cell| variant != Pulling && !is_central(cell));
    let count = 2 + (seed % 4 / 3 + seed % 8 / 7) as usize;
    let extras = match variant {
        Door => "D_.",
        Pits => "oo",
        _ => ["", "#"][random.usize(0..2)],
    };
    let things = format!("{}@{}{extras}", "$".repeat(count), ".".repeat(count));
    let mut cells = vec![b'#'; WIDTH * HEIGHT];
    for (&cell, thing) in inside.iter().zip(things.bytes().chain(std::iter::repeat(b' '))) {
        cells[cell] = thing;
    }
    let input = picture(&cells, WIDTH);
    let least = cheapest(&input, variant);
    (input, least)
}

fn start_of(input: &str) -> Game {
    let cells = input.replace('\n', "");
    let crates = cells.match_indices('$').map(|(cell, _)| cell).collect();
    let player = cells.find('@').unwrap();
    Game { player, crates, cells: cells.replace(['@', '$'], " ").into_bytes() }
}

fn cheapest(input: &str, variant: Variant) -> Option<i64> {
    least_cost(start_of(input), |game| game.is_won(variant), |game| game.moves(variant))
}

/// Tries some levels that can be won and some that cannot. Gives on how many something was pruned.
fn check(variant: Variant) -> usize {
    let program = compiled(&program(variant));
    let levels = || (0..400).map(|seed| level(seed, variant));
    let mut chosen: Vec<_> = levels().filter(|(_, least)| least.is_some()).take(5).collect();
    assert_eq!(chosen.len(), 5);
    chosen.extend(levels().take(8).filter(|(_, least)| least.is_none()).take(2));
    let explanations = chosen.iter().map(|(input, least)| assert_costs(&program, input, *least));
    let explanations =
        explanations.inspect(|text| assert!(text.contains("moves grounded"), "{text}"));
    explanations.filter(|text| text.contains("\npruned")).count()
}

#[test]
fn dead_crates_are_pruned_however_the_goal_is_put() {
    assert!(check(Plain) >= 5);
    assert!(check(ByGoals) >= 5);
    assert!(check(FreeWalking) >= 5);
}

#[test]
fn pruning_follows_other_ways_of_pushing() {
    assert!(check(Trains) > 0);
    assert!(check(Ice) > 0);
    assert!(check(Pits) > 0);
}

#[test]
fn what_would_be_dead_in_the_plain_game_may_win_a_variant() {
    check(Pulling);
    check(Door);
    assert_eq!(check(AnyCrate), 0);

    // A crate starts in a corner, or can be pushed only from a doorway.
    for (variant, input) in [
        (Pulling, "######\n#$  .#\n#@ $.#\n#    #\n######\n"),
        (Door, "######\n#@$_.#\n# # ##\n# D$.#\n######\n"),
    ] {
        let least = cheapest(input, variant);
        assert!(least.is_some());
        assert_costs(&compiled(&program(variant)), input, least);
        assert_costs(&compiled(&program(Plain)), input, None);
    }
}

#[test]
fn larger_groups_prune_more() {
    let program = compiled(&program(Plain));
    let input = "#######\n#  .. #\n# $$  #\n# @$$ #\n# ..  #\n#######\n";
    let states = |tuning| {
        let (solution, search) = solved(&program, input, tuning);
        (search.states, solution.found.then_some(solution.cost))
    };
    let all = Tuning::new(true);
    let [none, some, most] =
        [Tuning { prunes: false, ..all }, all, Tuning { eager: true, ..all }].map(states);
    assert!(none.0 > some.0 && some.0 > most.0, "{none:?} {some:?} {most:?}");
    assert!(none.1.is_some() && none.1 == some.1 && some.1 == most.1);
}

#[test]
fn dead_crates_are_reached_but_lie_on_no_way() {
    for variant in [Plain, FreeWalking, Pits] {
        let seen = "fn seen() -> (point, int) { (player.pos, sum(c.pos.x for c in every crate)) }";
        let program = compiled(&format!("{}\n{seen}", program(variant)));
        let seen = |game: &Game| {
            let place = Point::new((game.player % WIDTH) as i64, (game.player / WIDTH) as i64);
            let columns: usize = game.crates.iter().map(|cell| cell % WIDTH).sum();
            crate::world::Value::tuple([place.into(), columns.into()])
        };
        let levels = (0..400).map(|seed| level(seed, variant)).filter(|(_, least)| least.is_some());
        let mut explanations = String::new();
        for (input, _) in levels.take(2) {
            let atlas =
                Atlas::of(start_of(&input), |it| it.is_won(variant), |it| it.moves(variant));
            explanations += &atlas.check(&program, &input, seen);
        }
        assert!(explanations.contains("\npruned") && explanations.contains("values grounded"));
        assert!(!explanations.contains("moves on the interpreter"));
    }
}
