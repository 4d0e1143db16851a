//! `input` and `test`: what a program is given from outside.

use super::bindings::hole_type;
use super::checker::{Checker, Subject};
use super::layers::DeclarationId;
use super::survey::{Note, Wanted};
use super::ty::{Field, Ty};
use super::wording::{invalid, name_error};
use crate::ir::{CellType, Expected, Input, InputField, InputForm, Test};
use crate::source::{Diagnostic, closest, did_you_mean};
use crate::syntax::tree::{self, DeclarationKind as Declaration, InputShape, Key, Name};

impl<'a> Checker<'a> {
    pub fn input(&mut self, id: DeclarationId, input: &'a tree::Input) -> Ty {
        let (form, ty) = self.input_form(&input.shape);
        self.types.insert(Subject::Declaration(id), Some(ty.clone()));
        let (Name { text: name, span }, layer) = (&input.name, self.scope.layer);
        self.limit(id, input.range.as_ref(), "an input's range");
        let default = input.default.as_ref().map(|default| {
            let role = format!("the default of `{name}`");
            self.code(name, *span, layer, |this| this.initial_value(default, Some(&ty), &role))
        });
        if let Some(empty) = input.of.as_ref().filter(|chars| chars.value.is_empty()) {
            let error = invalid("this `of` allows no char at all").at(empty.span);
            self.report(error.with_help("list the chars, or leave `of` out to allow any"));
        }
        self.complete_global(id, &ty, default);
        let alphabet = input.of.as_ref().map(|chars| chars.value.as_str().into());
        let global = self.global(id);
        self.program.inputs.push(Input { global, form, alphabet });
        ty
    }

    /// Gives an input or a `param` the range after its `in`.
    pub fn limit(&mut self, id: DeclarationId, range: Option<&'a tree::Expr>, role: &str) {
        let (declared, global) = (self.layers[id], self.global(id));
        self.program.globals[global.0].range = range.map(|range| {
            let check = |this: &mut Self| this.expect(range, &Ty::list(Ty::Int), role);
            self.code(declared.name(), declared.span(), declared.layer, check)
        });
    }

    fn input_form(&mut self, shape: &'a InputShape) -> (InputForm, Ty) {
        match shape {
            InputShape::Int => (InputForm::Int, Ty::Int),
            InputShape::Ints => (InputForm::Ints, Ty::list(Ty::Int)),
            InputShape::Line => (InputForm::Line, Ty::Text),
            InputShape::Lines => (InputForm::Lines, Ty::list(Ty::Text)),
            InputShape::Text => (InputForm::Text, Ty::Text),
            InputShape::Paragraphs => (InputForm::Paragraphs, Ty::list(Ty::Text)),
            InputShape::Template(it) => {
                (InputForm::Template(self.template(it, &Ty::Text)), self.record_type(it))
            }
            InputShape::Templates(it) => {
                (InputForm::Templates(self.template(it, &Ty::Text)), Ty::list(self.record_type(it)))
            }
            InputShape::Grid => (InputForm::Grid(CellType::Char), Ty::Grid(CellType::Char)),
            InputShape::IntGrid => (InputForm::Grid(CellType::Int), Ty::Grid(CellType::Int)),
            InputShape::Records(fields) => {
                let forms = fields.iter().map(|field| field.value).collect();
                let ty = self.tuple_type(fields, |_, field| match field {
                    InputField::Int => Ty::Int,
                    InputField::Char => Ty::Char,
                    InputField::Word => Ty::Text,
                });
                (InputForm::Tuples(forms), Ty::list(ty))
            }
        }
    }

    /// A tuple of a template's holes, or the only one.
    fn record_type(&mut self, template: &'a tree::Template) -> Ty {
        self.distinct(template.holes().map(|(name, _)| name), "holes");
        let field = |(name, hole): (&Name, _)| Field {
            name: Some(name.text.as_str().into()),
            ty: hole_type(hole),
        };
        match &template.holes().map(field).collect::<Vec<_>>()[..] {
            [] => {
                let error = invalid("this template has no named hole, so the input has no value");
                let help = "write a hole, as in `{n: int}`; an input of type `line` reads any line";
                self.refuse(template.span, error.with_help(help)).ty
            }
            [only] => only.ty.clone(),
            fields => {
                let ty = Ty::tuple(fields.to_vec());
                self.note_new_fields(&ty, template.holes().map(|(name, _)| name));
                ty
            }
        }
    }

    /// Inputs are checked as they are needed, but read as they are written.
    pub fn put_inputs_in_order(&mut self) {
        let globals = &self.program.globals;
        let mut place = vec![0; globals.len()];
        let read: Vec<_> =
            self.layers.inputs().filter(|id| self.globals.contains_key(id)).collect();
        read.iter().enumerate().for_each(|(index, id)| place[self.globals[id].0] = index);
        self.program.inputs.sort_by_key(|input| place[input.global.0]);

        let rest = self.program.inputs.iter().position(|input| input.form.takes_the_rest());
        if let Some([text, next, ..]) = rest.map(|index| &self.program.inputs[index..]) {
            let (text, next) = (&globals[text.global.0], &globals[next.global.0]);
            let error = invalid(format!("nothing is left for `{}` to read", next.name))
                .label(next.span, "this comes after it")
                .label(text.span, "this reads all the rest of the input")
                .with_help("put that input last, or read it as a `line` or `[line]`");
            self.report(error);
        }
    }

    pub fn tests(&mut self) {
        for &(test, span) in &self.layers.tests {
            self.distinct(test.settings.iter().map(|(name, _)| name), "settings");
            let settings =
                test.settings.iter().map(|(name, value)| self.setting(name, value)).collect();
            let text = test.expected.value.clone();
            let expected =
                if test.fails { Expected::Failure(text) } else { Expected::Output(text) };
            let input = test.input.as_ref().map(|input| input.value.clone());
            self.program.tests.push(Test { span, input, settings, expected });
        }
    }

    fn setting(&mut self, name: &'a Name, value: &'a tree::Expr) -> (String, String) {
        self.note_cursor(&name.text, || Wanted::Setting);
        match self.layers.latest(Key::Value(&name.text)).filter(|&id| self.can_be_set(id)) {
            Some(id) => {
                self.note(name.span, || Note::Declared(id));
                let ty = self.type_of(Subject::Declaration(id), name.span);
                // An input or a grid may be given as the text that it is read from.
                let is_read = matches!(self.layers[id].tree.kind, Declaration::Input(_))
                    || matches!(ty, Ty::Grid(_));
                if !(is_read && matches!(value.kind, tree::ExprKind::Text(_))) {
                    let role = format!("`{}`", name.text);
                    self.apart(self.layers.top, |this| this.expect(value, &ty, &role));
                }
            }
            None => self.report(self.cannot_be_set(name)),
        }
        let written = match &value.kind {
            tree::ExprKind::Text(text) => text.clone(),
            tree::ExprKind::Char(char) => char.to_string(),
            tree::ExprKind::Int(int) => int.to_string(),
            _ => self.sources.text(value.span).into(),
        };
        (name.text.clone(), written)
    }

    pub fn can_be_set(&self, id: DeclarationId) -> bool {
        matches!(self.layers[id].tree.kind, Declaration::Param(_) | Declaration::Input(_))
            && !self.layers.is_dropped_input(id)
    }

    fn cannot_be_set(&self, name: &Name) -> Diagnostic {
        let settable = self.layers.in_order().filter(|&id| self.can_be_set(id));
        let help = match self.layers.latest(Key::Value(&name.text)) {
            Some(_) => Some(format!("to let a test set it, declare it as `param {}`", name.text)),
            None if !self.may_suggest() => None,
            None => {
                closest(&name.text, settable.map(|id| self.layers[id].name())).map(did_you_mean)
            }
        };
        let message = format!("no param or input is named `{}`", name.text);
        name_error(message).at(name.span).with_any_help(help)
    }
}
