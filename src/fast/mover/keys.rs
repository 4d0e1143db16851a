//! `play`, for keys whose move is nothing but a call of such a rule.

use std::rc::Rc;

use super::{CELLS, Changes, Movers, Rule, bit_of};
use crate::analysis::is_steady;
use crate::ir::{Expr, ExprKind, FunctionId};
use crate::source::{Code, Result};
use crate::vm::{Fragment, MoveCall, Playing, Probe};
use crate::world::Value;

/// So many keys are pressed between two polls.
const KEYS_AT_A_TIME: usize = 256;

pub(super) struct Presses {
    /// By ASCII char.
    calls: Vec<Option<RuleCall>>,
    /// What `win` and `lose` look at.
    endings: Changes,
}

struct RuleCall {
    rule: FunctionId,
    args: Vec<Value>,
    is_required: bool,
}

impl Movers {
    pub(super) fn play_keys(
        &mut self,
        vm: &mut dyn Probe,
        keys: &str,
        playing: &mut Playing,
    ) -> Result<bool> {
        let presses = match &self.presses {
            Some(presses) => presses.clone(),
            None => self.presses.insert(Rc::new(self.list_presses(vm)?)).clone(),
        };
        while !playing.is_over {
            let (world, mut may_be_over) = (vm.world(), false);
            let first = playing.read;
            for &byte in keys.as_bytes()[first..].iter().take(KEYS_AT_A_TIME) {
                let Some(Some(call)) = presses.calls.get(usize::from(byte)) else { break };
                let Some(changes) = self.apply(world, call.rule, &call.args)? else { break };
                let is_legal = changes != 0 || !call.is_required;
                playing.read += 1;
                playing.made += u64::from(is_legal);
                playing.refused += u64::from(!is_legal);
                may_be_over = changes & presses.endings != 0;
                if may_be_over {
                    break;
                }
            }
            if playing.read == first {
                break;
            }
            playing.is_over = may_be_over && vm.is_over()?;
            vm.spend(4 * (playing.read - first))?;
        }
        Ok(!presses.calls.is_empty())
    }

    fn list_presses(&self, vm: &mut dyn Probe) -> Result<Presses> {
        let (program, keyboard, mut calls) = (vm.program(), vm.keyboard().clone(), vec![]);
        // A key may also begin the name of a move that has none.
        if program.moves.iter().all(|each| each.is_keyed()) {
            for key in ('\0'..='\x7f').map(|key| keyboard.find(key)) {
                calls.push(
                    key.map(|key| self.rule_call(vm, &keyboard.keys[key].1)).transpose()?.flatten(),
                );
            }
        }
        while calls.pop_if(|call| call.is_none()).is_some() {}
        let mut endings = 0;
        for reads in program.win.iter().chain(&program.lose).map(|&it| &program[it].effects.reads) {
            endings |= if reads.board { CELLS } else { 0 };
            reads.kinds().into_iter().for_each(|kind| endings |= bit_of(kind));
        }
        Ok(Presses { calls, endings })
    }

    fn rule_call(&self, vm: &mut dyn Probe, call: &MoveCall) -> Result<Option<RuleCall>> {
        let (program, owner) = (vm.program(), vm.program()[call.id].function);
        let (is_required, made) = match program[owner].body.unbraced() {
            Expr { kind: ExprKind::Require(condition), .. } => (true, &**condition),
            statement => (false, statement),
        };
        let &ExprKind::Call(rule, ref args) = &made.kind else { return Ok(None) };
        if matches!(self.rules[rule.0], Rule::Unfit)
            || !args.iter().all(|arg| is_steady(program, arg))
        {
            return Ok(None);
        }
        let value = |expr| {
            vm.evaluate(Fragment { owner, expr, holes: &[] }, &|local| call.args[local.0].clone())
        };
        match args.iter().map(value).collect() {
            Ok(args) => Ok(Some(RuleCall { rule, args, is_required })),
            Err(error) if error.is_the_programs() || error.kind() == Code::Limit => Ok(None),
            Err(error) => Err(error),
        }
    }
}
