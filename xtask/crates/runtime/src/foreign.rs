//! The text of the runtimes in other languages, for the outputs that copy them.
