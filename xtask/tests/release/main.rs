//! What users have from a release, with the results that it gave.
//!
//! Two promises are held here: a program written against a release keeps working, and what users
//! stored opens whole. The fixtures are never edited, so a failure means that a promise is broken.

mod cases;
mod checksums;
mod commands;
mod compare;
mod folder;
mod library;
mod programs;
mod projects;
