//! The notation in which built-ins are declared.

/// Defines `ALL`, the built-ins of one section.
///
/// A signature is written in the language's own types. It gives the checker its [`Scheme`]s, and the
/// body its arguments as Rust values (see [`argument`]). The body gives anything that converts to a
/// value, and may use `?`. `using call` names the whole [`Call`], for a body that needs the static
/// types. A body such as `{ @Intrinsic::Print }` leaves the work to the interpreter.
///
/// [`Scheme`]: super::Scheme
/// [`Call`]: super::Call
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        #[example($code:literal, $printed:literal)]
        $(#[special($special:ident)])?
        fn $name:ident $parameters:tt -> $result:tt $([$($of:tt)*])? $(using $call:ident)? {
            $($body:tt)*
        }
    )*) => {
        pub(super) const ALL: &[$crate::builtins::Builtin] = &[$($crate::builtins::Builtin {
            name: stringify!($name),
            parameters: parameters!$parameters,
            result: scheme!($result $([$($of)*])?),
            doc: concat!($($doc),+).trim_ascii_start(),
            example: ($code, $printed),
            special: special!($($special)?),
            body: body!($parameters $($call)? { $($body)* }),
        }),*];
    };
}

#[rustfmt::skip]
macro_rules! special {
    () => { None };
    ($which:ident) => { Some($crate::ir::Special::$which) };
}

macro_rules! parameters {
    ($($name:ident: $scheme:tt $([$($of:tt)*])? $(= $default:tt)?),*) => {
        &[$($crate::builtins::Parameter {
            name: stringify!($name),
            scheme: scheme!($scheme $([$($of)*])?),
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
macro_rules! scheme {
    (nothing) => { $crate::builtins::Scheme::Unit };
    (int) => { $crate::builtins::Scheme::Int };
    (bool) => { $crate::builtins::Scheme::Bool };
    (char) => { $crate::builtins::Scheme::Char };
    (text) => { $crate::builtins::Scheme::Text };
    (point) => { $crate::builtins::Scheme::Point };
    (piece) => { $crate::builtins::Scheme::Piece };
    (cells) => { $crate::builtins::Scheme::Cells };
    (grid) => { scheme!(grid[char]) };
    (...) => { $crate::builtins::Scheme::Rest };
    ($variable:ident) => { $crate::builtins::Scheme::$variable };
    ([$($item:tt)*]) => { $crate::builtins::Scheme::List(&scheme!($($item)*)) };
    (items[$($item:tt)*]) => { $crate::builtins::Scheme::Items(&scheme!($($item)*)) };
    (walked[$item:tt]) => { $crate::builtins::Scheme::Walked(&scheme!($item)) };
    (set[$item:tt]) => { $crate::builtins::Scheme::Set(&scheme!($item)) };
    (grid[$cell:tt]) => { $crate::builtins::Scheme::Grid(&scheme!($cell)) };
    (map[$key:tt, $value:tt]) => { $crate::builtins::Scheme::Map(&scheme!($key), &scheme!($value)) };
    (($($name:ident: $field:tt $([$($of:tt)*])?),*)) => {
        $crate::builtins::Scheme::Tuple(&[$((stringify!($name), scheme!($field $([$($of)*])?))),*])
    };
    (($($field:tt),*)) => { $crate::builtins::Scheme::Tuple(&[$(("", scheme!($field))),*]) };
}

macro_rules! body {
    ($parameters:tt { @$kind:ident::$which:ident }) => {
        $crate::builtins::Body::$kind($crate::ir::$kind::$which)
    };
    ($parameters:tt $body:block) => {
        body!($parameters call $body)
    };
    (($($name:ident: $scheme:tt $([$($of:tt)*])? $(= $default:tt)?),*) $call:ident $body:block) => {
        $crate::builtins::Body::Native(|$call| {
            let [$($name),*] = $call.args else { unreachable!("the checker counts arguments") };
            $(let $name = argument!($scheme, $name);)*
            let result = $body;
            Ok($crate::world::Value::from(result))
        })
    };
}

/// What a body receives for a parameter of each scheme.
#[rustfmt::skip]
macro_rules! argument {
    (int, $value:ident) => { $value.int() };
    (C, $value:ident) => { $value.int() };
    (bool, $value:ident) => { $value.bool() };
    (point, $value:ident) => { $value.point() };
    (text, $value:ident) => { $value.text() };
    (grid, $value:ident) => { $value.grid().sound()? };
    (set, $value:ident) => { $value.set() };
    (map, $value:ident) => { $value.map() };
    (cells, $value:ident) => { &$crate::world::CellSet::of($value) };
    ([$($item:tt)*], $value:ident) => { $value.list() };
    // A char stays a value too, because it may be `void`.
    ($other:tt, $value:ident) => { $value };
}
