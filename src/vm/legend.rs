//! Turns a picture into a board and pieces, for the declared board and for `load`.

use std::rc::Rc;

use super::Machine;
use crate::ir::FunctionId;
use crate::source::pace::stoppable;
use crate::source::{Result, limits};
use crate::world::{Grid, Legend, LegendEntry, Point};

pub(super) fn evaluate(machine: &mut Machine) -> Result<()> {
    let mut entries = vec![];
    for entry in &machine.program.legend {
        let mut evaluate =
            |part: Option<FunctionId>| part.map(|it| machine.call(it, &[])).transpose();
        let facing = evaluate(entry.facing)?.map(|facing| facing.point());
        let on = evaluate(entry.on)?.map(|on| on.int());
        let fields = entry.fields.iter().map(|&(index, it)| Ok((index, machine.call(it, &[])?)));
        let fields = fields.collect::<Result<_>>()?;
        entries.push(LegendEntry { symbol: entry.symbol, kind: entry.kind, facing, on, fields });
    }
    machine.state.legend = Legend(entries);
    Ok(())
}

#[cfg(feature = "web")]
impl Machine<'_> {
    /// As the language's `load`, on a machine that need have no position yet.
    pub fn load(&mut self, picture: Rc<Grid>) -> Result<()> {
        let loaded = evaluate(self).and_then(|()| load(self, picture));
        loaded.map_err(|error| error.with_sources(&self.sources))
    }
}

/// The language's `load`.
pub(super) fn load(machine: &mut Machine, picture: Rc<Grid>) -> Result<()> {
    picture.sound()?;
    let removed = machine.state.world.remove_all();
    let cells = usize::try_from(picture.live_count()).unwrap_or(usize::MAX);
    lift(machine, picture)?;
    machine.state.spend(removed + cells / 8)
}

/// Makes `picture` the board, less the legend's symbols, which become pieces in reading order.
pub(super) fn lift(machine: &mut Machine, mut picture: Rc<Grid>) -> Result<()> {
    let (program, legend, mut lifted) = (machine.program, &machine.state.legend.0, vec![]);
    if !legend.is_empty() {
        limits::GRID_CELLS.check(picture.live_count(), "a board with a legend")?;
        let entry_for = |cell| legend.iter().position(|entry| entry.symbol == cell);
        picture.for_each_live(|p, cell| lifted.extend(entry_for(cell).map(|entry| (p, entry))));
        lifted.sort_unstable_by_key(|(p, _)| p.reading_order());
    }
    let blank = picture.background().unwrap_or(picture.cell_type().blank());
    stoppable(|| {
        lifted.iter().try_for_each(|&(p, entry)| {
            let under = Grid::check_cell(picture.cell_type(), legend[entry].on.unwrap_or(blank));
            let under = under.map_err(|error| error.at(program.legend[entry].span))?;
            Rc::make_mut(&mut picture).set(p, under);
            Ok(())
        })
    })?;
    machine.state.world.set_board(picture);
    for (p, entry) in lifted {
        let LegendEntry { kind, facing, .. } = machine.state.legend.0[entry];
        let fields = program[kind].fields.iter().enumerate().map(|(index, field)| {
            match machine.state.legend.0[entry].fields.iter().find(|stated| stated.0 == index) {
                Some((_, value)) => Ok(value.clone()),
                None => machine.call(field.value, &[]),
            }
        });
        let fields = fields.collect::<Result<Vec<_>>>()?;
        machine.state.world.spawn(kind, p, facing.unwrap_or(Point::NORTH), &fields)?;
    }
    Ok(())
}
