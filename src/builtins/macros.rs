//! The notation in which built-ins are declared.

/// Defines `ALL`, the built-ins of one section.
///
/// A signature is written in the language's own types. It gives the checker its [`Shape`]s, and the
/// body its arguments as Rust values (see [`argument`]). The body gives anything that converts to a
/// value, and may use `?`. `using call` names the whole [`Call`], for a body that needs the static
/// types. A body such as `{ @Intrinsic::Print }` leaves the work to the interpreter.
///
/// [`Shape`]: super::Shape
/// [`Call`]: super::Call
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        #[example($code:literal, $printed:literal)]
        fn $name:ident $parameters:tt -> $result:tt $([$($of:tt)*])? $(using $call:ident)? {
            $($body:tt)*
        }
    )*) => {
        pub(super) const ALL: &[$crate::builtins::Builtin] = &[$($crate::builtins::Builtin {
            name: stringify!($name),
            parameters: parameters!$parameters,
            result: shape!($result $([$($of)*])?),
            doc: concat!($($doc),+).trim_ascii_start(),
            example: ($code, $printed),
            body: body!($parameters $($call)? { $($body)* }),
        }),*];
    };
}

macro_rules! parameters {
    ($($name:ident: $shape:tt $([$($of:tt)*])? $(= $default:tt)?),*) => {
        &[$($crate::builtins::Parameter {
            name: stringify!($name),
            shape: shape!($shape $([$($of)*])?),
            default: default_value!($($default)?),
        }),*]
    };
}

#[rustfmt::skip]
macro_rules! default_value {
    () => { None };
    (orthogonal) => { Some($crate::builtins::DefaultValue::Orthogonal) };
    (compass) => { Some($crate::builtins::DefaultValue::Compass) };
    ("") => { Some($crate::builtins::DefaultValue::Text("")) };
    ($int:literal) => { Some($crate::builtins::DefaultValue::Int($int)) };
}

#[rustfmt::skip]
macro_rules! shape {
    (nothing) => { $crate::builtins::Shape::Unit };
    (int) => { $crate::builtins::Shape::Int };
    (bool) => { $crate::builtins::Shape::Bool };
    (char) => { $crate::builtins::Shape::Char };
    (text) => { $crate::builtins::Shape::Text };
    (point) => { $crate::builtins::Shape::Point };
    (piece) => { $crate::builtins::Shape::Piece };
    (cells) => { $crate::builtins::Shape::Cells };
    (grid) => { shape!(grid[char]) };
    (...) => { $crate::builtins::Shape::Rest };
    ($variable:ident) => { $crate::builtins::Shape::$variable };
    ([$($item:tt)*]) => { $crate::builtins::Shape::List(&shape!($($item)*)) };
    (items[$($item:tt)*]) => { $crate::builtins::Shape::Items(&shape!($($item)*)) };
    (set[$item:tt]) => { $crate::builtins::Shape::Set(&shape!($item)) };
    (grid[$cell:tt]) => { $crate::builtins::Shape::Grid(&shape!($cell)) };
    (map[$key:tt, $value:tt]) => { $crate::builtins::Shape::Map(&shape!($key), &shape!($value)) };
    (($($name:ident: $field:tt $([$($of:tt)*])?),*)) => {
        $crate::builtins::Shape::Tuple(&[$((stringify!($name), shape!($field $([$($of)*])?))),*])
    };
    (($($field:tt),*)) => { $crate::builtins::Shape::Tuple(&[$(("", shape!($field))),*]) };
}

macro_rules! body {
    ($parameters:tt { @$kind:ident::$which:ident }) => {
        $crate::builtins::Body::$kind($crate::ir::$kind::$which)
    };
    ($parameters:tt $body:block) => {
        body!($parameters call $body)
    };
    (($($name:ident: $shape:tt $([$($of:tt)*])? $(= $default:tt)?),*) $call:ident $body:block) => {
        $crate::builtins::Body::Native(|$call| {
            let [$($name),*] = $call.args else { unreachable!("the checker counts arguments") };
            $(let $name = argument!($shape, $name);)*
            let result = $body;
            Ok($crate::world::Value::from(result))
        })
    };
}

/// What a body receives for a parameter of each shape.
#[rustfmt::skip]
macro_rules! argument {
    (int, $value:ident) => { $value.int() };
    (C, $value:ident) => { $value.int() };
    (bool, $value:ident) => { $value.bool() };
    (point, $value:ident) => { $value.point() };
    (text, $value:ident) => { $value.text() };
    (grid, $value:ident) => { $value.grid() };
    (set, $value:ident) => { $value.set() };
    (map, $value:ident) => { $value.map() };
    (cells, $value:ident) => { &$crate::world::CellSet::of($value) };
    ([$($item:tt)*], $value:ident) => { $value.list() };
    // A char stays a value too, because it may be `void`.
    ($other:tt, $value:ident) => { $value };
}
