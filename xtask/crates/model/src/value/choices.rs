//! Declares enums whose values users write as words, such as `dither = "bayer"`.

/// One of the values that a key or a flag offers.
#[derive(Clone, Debug)]
pub struct Choice {
    pub word: String,
    /// What the value does. It is empty if the word says enough.
    pub doc: &'static str,
}

impl Choice {
    /// Makes choices of values that need no explanation, such as numbers.
    pub fn plain(words: impl IntoIterator<Item = impl ToString>) -> Vec<Self> {
        words.into_iter().map(|word| Self { word: word.to_string(), doc: "" }).collect()
    }
}

/// Declares an enum that a key can hold. Each variant is followed by the word that users write.
///
/// The enum can then be read from a file or a flag, and displays as its word. Users see each
/// variant's doc comment in `--help` and in their editor.
///
/// ```
/// gridsprite_model::value::choices::choices! {
///     #[derive(Default)]
///     pub enum Edge {
///         /// Repeats the last pixel.
///         #[default]
///         Clamp = "clamp",
///         /// Goes on from the other side.
///         Wrap = "wrap",
///     }
/// }
/// assert_eq!(Edge::default().to_string(), "clamp");
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $( $(#[$($variant_attribute:tt)*])* $variant:ident = $word:tt, )*
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, ::serde::Deserialize)]
        $(#[$attribute])*
        $visibility enum $name {
            $( $(#[$($variant_attribute)*])* #[serde(rename = $word)] $variant, )*
        }

        impl $name {
            fn choices() -> Vec<$crate::value::choices::Choice> {
                vec![$($crate::value::choices::Choice {
                    word: $word.to_owned(),
                    doc: concat!($($crate::doc_line!($($variant_attribute)*)),*).trim(),
                }),*]
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $word,)* })
            }
        }

        impl $crate::value::key::KeyValue for $name {
            fn kind() -> $crate::value::key::ValueKind {
                $crate::value::key::ValueKind::Words(Self::choices())
            }
        }

        impl $crate::value::flag::FromArgument for $name {
            fn syntax() -> $crate::value::flag::Syntax {
                $crate::value::flag::Syntax::one_of("HOW", Self::choices())
            }

            fn from_argument(argument: $crate::value::flag::Argument<'_>) -> Result<Self, String> {
                match argument.text() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(format!("expected one of: {}", [$($word),*].join(", "))),
                }
            }
        }
    };
}
pub use choices;

/// Gives the text of an attribute that is a line of a doc comment, and nothing for any other.
#[doc(hidden)]
#[macro_export]
macro_rules! doc_line {
    (doc = $line:literal) => {
        $line
    };
    ($($other:tt)*) => {
        ""
    };
}
