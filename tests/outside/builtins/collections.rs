use super::{fails, prints};

#[test]
fn sets_maps_and_texts_are_read_as_lists() {
    prints(&[
        ("(first(set([3, 1, 2])), last(set([3, 1, 2])))", "(1, 3)"),
        ("(sum([2: 'a', 5: 'b']), max([2: 'z', 5: 'b']))", "(7, 5)"),
        ("index_of(set([30, 10, 20]), 30)", "2"),
        ("reversed(set([(1, 0), (0, 5)]))", "[(1, 0), (0, 5)]"),
        (r#"(len("é→"), first("é→"), last("é→"), min("→é"))"#, "(2, 'é', '→', 'é')"),
        (r#"(index_of("é→x", 'x'), index_of("é→x", "→x"), index_of("é", "x"))"#, "(2, 1, -1)"),
        (r#"sorted("bca")"#, "['a', 'b', 'c']"),
        (r#"sorted(["b", "ab", "a"])"#, r#"["a", "ab", "b"]"#),
        ("sorted([[2], [1, 5], [1]])", "[[1], [1, 5], [2]]"),
        (r#"chunks("abc", 2)"#, "[['a', 'b'], ['c']]"),
        ("zip(set([2, 1]), ['x': 0])", "[(1, 'x')]"),
        (r#"map(zip("aba", 1..9))"#, "['a': 3, 'b': 2]"),
        ("map([(1, 2), (3, 4)]).items() == [(1, 2), (3, 4)]", "true"),
        (r#"set("ab").union(set([])).difference(set("bc"))"#, "set(['a'])"),
        ("enumerate([7, 8])[1] == (1, 8)", "true"),
        ("count([(1, 2), (2, 1), (1, 2)], (1, 2))", "2"),
        (r#"count("aaaa", "aa")"#, "2"),
    ]);
}

#[test]
fn nothing_has_a_sum_but_no_first() {
    prints(&[
        ("(sum(0..0), product(5..2), len(5..2))", "(0, 1, 0)"),
        ("(any([n > 0 for n in 0..0]), all([n > 0 for n in 0..0]))", "(false, true)"),
        ("(chunks(0..0, 3), reversed(0..0), set(0..0))", "([], [], set([]))"),
    ]);
    fails(&[
        ("first(0..0)", "`first` needs at least one item"),
        (r#"last("")"#, "`last` needs at least one item"),
        ("min(set(0..0))", "`min` needs at least one item"),
        ("max(n for n in 0..0)", "`max` needs at least one item"),
        ("{ var xs = [1][0..0]; xs.pop() }", "`pop`"),
        ("random(0..0)", "`random`"),
        ("chunks([1], 0)", "at least 1 item"),
    ]);
}

#[test]
fn any_and_all_stop_early() {
    prints(&[
        ("any(6 / n == 6 for n in [2, 1, 0])", "true"),
        ("all(6 / n == 3 for n in [2, 1, 0])", "false"),
    ]);
}

#[test]
fn a_range_is_never_stored_whole() {
    prints(&[
        ("sum(1..=4_000_000_000)", "8000000002000000000"),
        ("product(-9_000_000_000..9_000_000_000)", "0"),
        ("(last(0..9_000_000_000), max(0..=9_000_000_000))", "(8999999999, 9000000000)"),
        ("index_of(5..9_000_000_000, 8_000_000_005)", "8000000000"),
        ("count(0..9_000_000_000, 7)", "1"),
        ("len(sorted(0..9_000_000_000))", "9000000000"),
        ("len(chunks(0..9_000_000_000, 4_000_000_000))", "3"),
    ]);
    fails(&[
        ("sum(1..=5_000_000_000)", "overflow"),
        ("sum([9_223_372_036_854_775_807, 1])", "overflow"),
        ("product(1..=21)", "overflow"),
        ("len(-1..9_223_372_036_854_775_807)", "overflow"),
        ("reversed(0..9_000_000_000)", "collection size limit"),
        ("enumerate(0..9_000_000_000)", "collection size limit"),
        ("join(0..9_000_000_000)", "collection size limit"),
    ]);
}

#[test]
fn changing_a_collection_leaves_its_copies_alone() {
    prints(&[
        ("{ var xs = 0..2; let old = xs; xs.push(9); (old, xs) }", "([0, 1], [0, 1, 9])"),
        (
            "{ var s = set([1]); let old = s; (s.remove(1), s.remove(1), old) }",
            "(true, false, set([1]))",
        ),
        ("{ var m = [1: [2]]; let old = m; m[1].push(3); (old, m) }", "([1: [2]], [1: [2, 3]])"),
    ]);
}

#[test]
fn every_choice_comes_once() {
    prints(&[
        ("(len(subsets(0..6)), len(set(subsets(0..6))))", "(64, 64)"),
        ("(len(subsets(0..7, 3)), len(set(subsets(0..7, 3))))", "(35, 35)"),
        ("permutations(0..4) == sorted(set(permutations(0..4)))", "true"),
        ("len(permutations(0..5))", "120"),
        ("(subsets(0..0), permutations(0..0), subsets(0..2, 0))", "([[]], [[]], [[]])"),
        ("(subsets(0..2, 3), len(subsets(0..100, 99)))", "([], 100)"),
    ]);
    fails(&[
        ("subsets(0..30)", "collection size limit"),
        ("subsets(0..64)", "collection size limit"),
        ("subsets(0..1000, 500)", "collection size limit"),
        ("permutations(0..25)", "collection size limit"),
        ("subsets(0..3, -1)", "cannot have -1 items"),
    ]);
}
