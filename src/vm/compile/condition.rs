//! Conditions, compiled as jumps.

use super::boxes::BoxCall;
use super::builtins::unlisted;
use super::{Compiler, Label};
use crate::ir::{Comparison, Expr, ExprKind};
use crate::vm::code::{Class, Op, Operand, Word};
use crate::world::{List, Set, Value};

/// So many constants are tested one by one, and not looked up.
const FEW_CONSTANTS: usize = 10;

impl Compiler<'_> {
    /// Jumps to `label` if `condition` is `when`.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, label: Label) {
        // Only words are taken here, since a jump would skip letting go of a value.
        self.scoped_at(condition.span, |c| match &condition.kind {
            _ if c.guessed.contains(&condition.id) => c.branch_on_value(condition, when, label),
            ExprKind::Not(inner) => c.branch(inner, !when, label),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let decisive = matches!(condition.kind, ExprKind::Or(..));
                let undecided = c.label();
                c.branch(a, decisive, if when == decisive { label } else { undecided });
                c.branch(b, when, label);
                c.place(undecided);
            }
            ExprKind::Compare(comparison, _, text) if let Some(is_equal) = c.outcome(text) => {
                c.jump_on(is_equal, when == (*comparison == Comparison::Equal), label);
            }
            ExprKind::Compare(comparison, a, b) if is_jump(*comparison, a) => {
                c.compare(if when { *comparison } else { comparison.negated() }, a, b, label);
            }
            ExprKind::In(p, items) if let Some(points) = BoxCall::of(items) => {
                c.branch_in_box(p, points, when, label)
            }
            ExprKind::In(item, items) if let Some(few) = c.few_to_compare(item, items) => {
                c.branch_on_few(item, few, when, label);
            }
            ExprKind::In(item, items) if c.is_word_test(item, items) => {
                let item = c.operand_before(item, &[items]);
                let item = c.as_word(item);
                c.among(item, items, when, label);
            }
            _ => c.branch_on_value(condition, when, label),
        });
    }

    fn branch_on_value(&mut self, condition: &Expr, when: bool, label: Label) {
        match self.constant_int(condition) {
            Some(truth) if (truth != 0) == when => self.jump(label),
            Some(_) => {}
            None => {
                let truth = self.word(condition);
                self.jump_on(truth, when, label);
            }
        }
    }

    pub(super) fn jump_on(&mut self, truth: Word, when: bool, label: Label) {
        self.jump_within(truth, (0, 0), !when, label);
    }

    /// Jumps if `a` being from `low` to `high` is `when`.
    pub(super) fn jump_within(&mut self, a: Word, ends: (i128, i128), when: bool, label: Label) {
        let (low, high) = (ends.0.max(i64::MIN.into()), ends.1.min(i64::MAX.into()));
        let inside = (high - low + 1).max(0);
        let (low, count) = if when { (low, inside) } else { (high + 1, (1 << 64) - inside) };
        if count > 0 {
            let span = (count - 1) as u64;
            self.emit(Op::IfWithin { a, low: low as i64, span, target: label.0 });
        }
    }

    /// The value of a condition.
    pub(super) fn truth(&mut self, condition: &Expr, to: Operand) {
        let to = self.as_word(to);
        match &condition.kind {
            &ExprKind::Compare(comparison, ref a, ref b) if !is_jump(comparison, a) => {
                let (a, b) = self.two(a, b);
                self.emit(Op::Compare { to, comparison, a, b });
            }
            ExprKind::In(point, board) if board.is_board() => {
                let at = self.pair(point);
                self.emit(Op::OnBoard { to, at });
            }
            ExprKind::In(item, items)
                if !self.is_word_test(item, items)
                    && BoxCall::of(items).is_none()
                    && self.few_to_compare(item, items).is_none() =>
            {
                let (item, items) = match self.constant(items).and_then(|it| as_set(&it)) {
                    Some(set) => (self.operand(item), self.pooled(set)),
                    None => {
                        let item = self.operand_before(item, &[items]);
                        (
                            item,
                            self.unsorted_values(items)
                                .unwrap_or_else(|| self.operand(unlisted(items))),
                        )
                    }
                };
                self.emit(Op::Contains { to, items, item });
            }
            _ => {
                let [is_false, end] = [self.label(), self.label()];
                self.branch(condition, false, is_false);
                self.emit(Op::Load { to, value: 1 });
                self.jump(end);
                self.place(is_false);
                self.emit(Op::Load { to, value: 0 });
                self.place(end);
            }
        }
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr, label: Label) {
        let target = label.0;
        if Class::of(&a.ty) == Class::Pair {
            let (a, b) = self.two_pairs(a, b);
            let when = comparison == Comparison::Equal;
            return self.emit(Op::IfPairsEqual { a, b, when, target });
        }
        if let Some(b) = self.constant_int(b).map(i128::from) {
            let (ends, when) = match comparison {
                Comparison::Equal => ((b, b), true),
                Comparison::NotEqual => ((b, b), false),
                Comparison::Less => ((b, i128::MAX), false),
                Comparison::LessOrEqual => ((i128::MIN, b), true),
                Comparison::Greater => ((i128::MIN, b), false),
                Comparison::GreaterOrEqual => ((b, i128::MAX), true),
            };
            let a = self.word(a);
            return self.jump_within(a, ends, when, label);
        }
        let (a, b) = self.two_words(a, b);
        self.compare_words(comparison, a, b, label);
    }

    /// Jumps if the comparison holds.
    pub(super) fn compare_words(&mut self, comparison: Comparison, a: Word, b: Word, label: Label) {
        let target = label.0;
        self.emit(match comparison {
            Comparison::Equal => Op::IfEqual { a, b, target },
            Comparison::NotEqual => Op::IfNotEqual { a, b, target },
            Comparison::Less => Op::IfLess { a, b, target },
            Comparison::LessOrEqual => Op::IfLessOrEqual { a, b, target },
            Comparison::Greater => Op::IfLess { a: b, b: a, target },
            Comparison::GreaterOrEqual => Op::IfLessOrEqual { a: b, b: a, target },
        });
    }

    /// The items of a short list of scalars or points that is written out, and not constant.
    fn few_to_compare<'e>(&self, item: &Expr, items: &'e Expr) -> Option<&'e [Expr]> {
        let ExprKind::List(few) = &items.kind else { return None };
        let is_plain = Class::of(&item.ty) != Class::Boxed
            && few.iter().all(|it| Class::of(&it.ty) == Class::of(&item.ty));
        (is_plain && few.len() <= 2 * FEW_CONSTANTS && self.constant(items).is_none())
            .then_some(few)
    }

    /// Jumps if `item` being one of `few` is `when`.
    fn branch_on_few(&mut self, item: &Expr, few: &[Expr], when: bool, label: Label) {
        let (all, other) = (self.operands([item].into_iter().chain(few)), self.label());
        let target = if when { label.0 } else { other.0 };
        for &each in &all[1..] {
            self.emit(match (all[0], each) {
                (Operand::Word(a), Operand::Word(b)) => Op::IfEqual { a, b, target },
                (Operand::Pair(a), Operand::Pair(b)) => {
                    Op::IfPairsEqual { a, b, when: true, target }
                }
                _ => unreachable!("all are of one class"),
            });
        }
        if !when {
            self.jump(label);
        }
        self.place(other);
    }

    /// Whether `item in items` comes down to comparing words.
    fn is_word_test(&self, item: &Expr, items: &Expr) -> bool {
        Class::of(&item.ty) == Class::Word
            && (matches!(items.kind, ExprKind::Range { .. }) || self.ranges(items).is_some())
    }

    /// A constant range or a few constant scalars, as ranges with both ends included.
    fn ranges(&self, items: &Expr) -> Option<Vec<(i128, i128)>> {
        match self.constant(items)? {
            Value::List(list) if let List::Range(range) = *list => {
                Some(vec![(range.start, range.end - 1)])
            }
            Value::Grid(_) | Value::Int(_) => None,
            few if few.len() <= FEW_CONSTANTS => {
                Some(few.items().map(|item| (item.int().into(), item.int().into())).collect())
            }
            _ => None,
        }
    }

    /// Jumps if `item in items` is `when`.
    pub(super) fn among(&mut self, item: Word, items: &Expr, when: bool, label: Label) {
        let other = self.label();
        let (inside, outside) = if when { (label, other) } else { (other, label) };
        match (self.ranges(items).as_deref(), &items.kind) {
            (Some(&[ends]), _) => self.jump_within(item, ends, when, label),
            (Some(ranges), _) => {
                ranges.iter().for_each(|&ends| self.jump_within(item, ends, true, inside));
                if !when {
                    self.jump(label);
                }
            }
            (None, ExprKind::Range { start, end, inclusive }) => {
                let (start, end) = self.two_words(start, end);
                self.emit(Op::IfLess { a: item, b: start, target: outside.0 });
                let (a, b) = if when { (item, end) } else { (end, item) };
                self.emit(match *inclusive == when {
                    true => Op::IfLessOrEqual { a, b, target: label.0 },
                    false => Op::IfLess { a, b, target: label.0 },
                });
            }
            (None, _) => {
                let to = self.words(1);
                self.scoped(|c| {
                    let items = c.operand(items);
                    c.emit(Op::Contains { to, items, item: Operand::Word(item) });
                });
                self.jump_on(to, when, label);
            }
        }
        self.place(other);
    }
}

/// A list of scalars or points as a set, if that is quicker to search and not long in the making.
fn as_set(items: &Value) -> Option<Set> {
    let Value::List(list) = items else { return None };
    let is_plain = matches!(**list, List::Ints(_) | List::Points(_));
    (is_plain && (12..1 << 16).contains(&list.len())).then(|| Set::of(list))
}

/// Whether there is a jump for comparing values like `a`.
fn is_jump(comparison: Comparison, a: &Expr) -> bool {
    match Class::of(&a.ty) {
        Class::Word => true,
        Class::Pair => matches!(comparison, Comparison::Equal | Comparison::NotEqual),
        Class::Boxed => false,
    }
}
