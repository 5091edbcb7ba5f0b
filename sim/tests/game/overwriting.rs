//! Screenshots and sound never destroy a user's file.

use std::fs;
use std::path::Path;

use crate::command_line::sim;

/// Each way to write `out`: the arguments, and the script.
const WRITERS: [(&[&str], &str); 3] = [
    (&["--script", "-", "--screenshot", "out"], ""),
    (&["--script", "-", "--wav", "out"], ""),
    (&["--script", "-"], "shot out"),
];

#[track_caller]
fn succeeds(folder: &Path, arguments: &[&str], script: &str) -> Vec<u8> {
    let output = sim(folder, arguments, script.as_bytes());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.join("out")).unwrap()
}

#[test]
fn an_empty_file_or_an_earlier_result_is_replaced() {
    for (arguments, script) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("out"), "").unwrap();
        let first = succeeds(folder.path(), arguments, script);
        let second = succeeds(folder.path(), arguments, &format!("move e2e4\n{script}"));
        assert!(first != second && succeeds(folder.path(), arguments, script) == first);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a draft was left");
    }
}

#[test]
fn a_users_file_or_an_edited_result_needs_force_and_nothing_else_is_written() {
    for (arguments, script) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out");
        let ours = succeeds(folder.path(), arguments, script);
        let mut edited = ours.clone();
        edited[25] ^= 1;
        for theirs in [b"my notes".to_vec(), edited, [&ours[..], b"more"].concat()] {
            fs::write(&out, &theirs).unwrap();
            let output = sim(folder.path(), arguments, format!("shot a.png\n{script}").as_bytes());
            let message = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(1));
            assert!(message.contains("`out` is in the way") && message.contains("--force"));
            assert!(fs::read(&out).unwrap() == theirs && !folder.path().join("a.png").exists());
            assert!(succeeds(folder.path(), &[arguments, &["--force"]].concat(), script) == ours);
        }
    }
}

#[test]
fn sound_does_not_replace_a_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let output = sim(folder.path(), &["--screenshot", "out", "--wav", "out"], b"");
    assert_eq!(output.status.code(), Some(1));
    assert!(fs::read(folder.path().join("out")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
#[cfg(unix)]
fn a_link_and_permissions_stay_and_a_pipe_is_written() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real.png");
    fs::write(&real, "").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.png", folder.path().join("out")).unwrap();
    let picture = succeeds(folder.path(), &["--screenshot", "out"], "");
    assert!(fs::read(&real).unwrap() == picture);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    assert!(sim(folder.path(), &["--screenshot", "/dev/stdout"], b"").stdout.starts_with(&picture));
}
