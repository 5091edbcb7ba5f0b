//! What users have from each release: programs, command lines and stored files.
//!
//! A program that follows a release's manual keeps working, and what users stored opens whole.
//! `README.md` describes the fixtures.

mod cases;
mod commands;
mod folder;
mod library;
mod programs;
mod projects;
mod results;
mod upgrades;
