//! No statement outlasts a signal or the step limit. A failure here shows as a test that never ends.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Rbasic, program};

/// Each would take hours, given `/dev/zero` for its keys.
const ENDLESS: [&str; 9] = [
    "INPUT #1,A",
    "LINE INPUT #1,A$",
    "OPEN \"I\",2,\"KYBD:\":INPUT #2,A$",
    "INPUT A$",
    "X=FNZ(1)",
    "SCREEN 1:DRAW \"R=A(FNZ(1));\"",
    "PLAY \"N=A(FNZ(1));\"",
    "SHELL \"yes\"",
    "SHELL \"cat /dev/zero\"",
];

/// Says `go`, and has the statement in line 50. FNZ makes 4 to the 20th calls.
fn stuck_in(statement: &str) -> Rbasic {
    let calls = |inner: char| format!("FN{inner}(X)+").repeat(4) + "0";
    let define = |(outer, inner)| format!(":DEF FN{outer}(X)={}", calls(inner));
    let functions: String = ('G'..='Z').zip('F'..).map(define).collect();
    let setup = program(format!(
        "10 DEF FNF(X)=0{functions}\n20 OPEN \"I\",1,\"ZEROS\":ON ERROR GOTO 60\n\
         30 PRINT \"go\"\n50 {statement}\n60 PRINT \"past\"\n"
    ));
    File::create(setup.path("ZEROS"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    setup.args(&["--allow-shell"])
}

/// Returns when the program has printed its first line, and has had time to go on.
fn started(command: &mut Command) -> Child {
    let mut child = command.spawn().unwrap();
    let mut output = BufReader::new(child.stdout.as_mut().unwrap());
    output.read_line(&mut String::new()).unwrap();
    thread::sleep(Duration::from_millis(100));
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn zeros() -> File {
    File::open("/dev/zero").unwrap()
}

#[test]
fn the_step_limit_ends_a_long_statement() {
    for statement in ENDLESS {
        let setup = stuck_in(statement).args(&["--max-steps", "2000"]);
        let output = setup.command().stdin(zeros()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.contains("Step limit reached in 50"),
            "{statement}: {said}"
        );
    }
}

#[test]
fn break_ends_a_long_statement() {
    let waits = ["SHELL \"exec sleep 9999\"", "SOUND 99,65535:SOUND 99,1"];
    for statement in ENDLESS.into_iter().chain(waits) {
        let setup = stuck_in(statement).args(&["--wav", "a.wav"]);
        let child = started(setup.command().stdin(zeros()));
        send(&child, Signal::INT);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{statement}");
    }
}

#[test]
fn wrong_answers_without_end_reach_the_step_limit() {
    let setup = program("10 INPUT A\n").args(&["--max-steps", "9"]);
    let output = setup.input("y\n".repeat(9999)).run();
    output.fails(1, &["Step limit reached in 10"]);
}

#[test]
fn an_ordinary_statement_counts_as_one_step() {
    let source = "10 OPEN \"I\",1,\"D\":FOR I=1 TO 99:LINE INPUT #1,A$:PRINT A$:NEXT\n";
    let setup = program(source).file("D", ("x".repeat(250) + "\r\n").repeat(99));
    assert_eq!(setup.args(&["--max-steps", "299"]).run().status, 0);
}

#[test]
fn a_signal_leaves_written_data_on_disk_even_if_nobody_reads_the_output() {
    let setup = program("10 OPEN \"O\",1,\"OUT\":PRINT #1,\"kept\"\n20 PRINT SPACE$(79):GOTO 20\n");
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT, Signal::USR1] {
        let mut child = started(&mut setup.command());
        send(&child, signal);
        assert_eq!(child.wait().unwrap().code(), Some(128 + signal.as_raw()));
        assert_eq!(fs::read(setup.path("OUT")).unwrap(), b"kept\r\n\x1a");
    }
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let setup = program("10 PRINT:INPUT A\n");
    let mut nohup = Command::new("nohup");
    nohup.arg(BINARY).arg(setup.path("prog.bas"));
    let mut child = started(nohup.stdin(Stdio::piped()).stdout(Stdio::piped()));
    send(&child, Signal::HUP);
    child.stdin.take().unwrap().write_all(b"1\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
