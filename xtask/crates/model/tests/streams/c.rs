//! Has the C runtime decode the same streams and movies, whole and damaged.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs a C compiler")]

use std::path::Path;
use std::process::Command;

use embedded_graphics::pixelcolor::IntoStorage;
use fastrand::Rng;
use gridsprite_model::encode::encoding::Scan;
use gridsprite_runtime::movie_format::Delta;

use crate::art::{Animation, animations, damaged, streams};
use crate::movies::{BACKGROUND, INK_STEP, shown};

/// The cases for `decode.c`, which says what their numbers mean, and what it must write for them.
#[derive(Default)]
struct Cases {
    input: Vec<u8>,
    expected: Vec<u8>,
}

impl Cases {
    fn add(&mut self, numbers: [usize; 5], bytes: &[u8]) {
        let numbers = numbers.into_iter().chain([bytes.len()]);
        self.input.extend(numbers.flat_map(|number| (number as u32).to_ne_bytes()));
        self.input.extend(bytes);
    }
}

fn cases(damaged_copies: usize) -> Cases {
    let (mut cases, mut rng) = (Cases::default(), Rng::with_seed(1));
    for stream in streams() {
        let method = Delta::METHODS.iter().position(|&method| method == stream.method).unwrap();
        // A page is a row of whole bytes.
        let bits =
            if stream.encoding.scan == Scan::Pages { 8 } else { stream.encoding.bits().into() };
        let numbers = |kind: usize| [kind, method, stream.width, bits, stream.plain.len()];
        cases.add(numbers(0), &stream.bytes);
        cases.expected.extend(&stream.plain);
        for _ in 0..damaged_copies {
            cases.add(numbers(1), &damaged(&mut rng, &stream.bytes));
        }
    }
    for Animation { movie, size, format, frames } in animations() {
        let numbers = |kind: usize| [kind, size.width, size.height, frames.len(), 0];
        cases.add(numbers(2), &movie.bytes);
        // C plays no RGB888.
        let can_play = format & 3 != 3;
        cases.expected.push(can_play.into());
        for (ms, values) in frames.iter().chain(&frames).filter(|_| can_play) {
            let pixels = values.iter().map(|&value| shown(value, format).into_storage());
            cases
                .expected
                .extend([*ms as u16].into_iter().chain(pixels).flat_map(u16::to_ne_bytes));
        }
        for _ in 0..damaged_copies {
            cases.add(numbers(3), &damaged(&mut rng, &movie.bytes));
        }
    }
    cases
}

fn check(name: &str, flags: &[&str], damaged_copies: usize) {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let input = program.with_extension("cases");
    let mut compile = Command::new("cc");
    compile.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Werror"]);
    compile
        .arg(format!("-DBACKGROUND={}", BACKGROUND.into_storage()))
        .arg(format!("-DINK_STEP={INK_STEP}"));
    compile.args(flags).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/streams/decode.c"));
    let compiled = compile.arg("-o").arg(&program).output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));

    let cases = cases(damaged_copies);
    std::fs::write(&input, cases.input).unwrap();
    let ran = Command::new(program).stdin(std::fs::File::open(input).unwrap()).output().unwrap();
    assert!(ran.status.success(), "{}\n{}", ran.status, String::from_utf8_lossy(&ran.stderr));
    let right = ran.stdout.iter().zip(&cases.expected).take_while(|(one, other)| one == other);
    assert_eq!((right.count(), ran.stdout.len()), (cases.expected.len(), cases.expected.len()));
}

#[test]
fn c_decodes_what_the_encoders_were_given() {
    check("decode", &["-O1"], 3);
}

#[test]
#[ignore = "needs ASan and UBSan: `.ci/run sanitizers`"]
fn damage_never_takes_c_outside_its_memory_when_sanitized() {
    check(
        "decode-sanitized",
        &["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
        60,
    );
}
