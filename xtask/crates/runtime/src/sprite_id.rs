//! Declares a group's `SpriteId`. It is a macro so that a new sprite adds only one line for it.

#![allow(unused_macros, unused_imports, reason = "only generated assets use it")]

/// Takes the type of the group's sprites, and then each one's variant, static and name.
macro_rules! sprite_ids {
    ($type:ty; $($variant:ident = ($sprite:ident, $name:literal),)*) => {
        /// The group's sprites, to store in a byte or two, to list, or to find by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SpriteId {
            $(#[doc = concat!("[`", stringify!($sprite), "`].")] $variant,)*
        }

        impl SpriteId {
            /// Every sprite, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Finds a sprite by its name, with ASCII letters in either case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|id| id.name().eq_ignore_ascii_case(name))
            }

            /// Returns its name, with ASCII letters in lower case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Returns the sprite. A program that calls this with any value links the whole group.
            pub const fn sprite(self) -> &'static $type {
                match self {
                    $(Self::$variant => &$sprite,)*
                }
            }
        }
    };
}

pub(crate) use sprite_ids;
