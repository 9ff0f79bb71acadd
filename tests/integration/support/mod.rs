//! Runs the binary in a folder of its own.

#[cfg(feature = "recover")]
pub mod paper;
#[cfg(feature = "recover")]
pub mod pdf;
#[cfg(unix)]
pub mod pty;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rbasic");

/// A path in the project.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub struct Rbasic {
    home: TempDir,
    args: Vec<String>,
    variables: Vec<(&'static str, PathBuf)>,
    input: Vec<u8>,
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    home: TempDir,
}

fn work_folder(home: &TempDir) -> PathBuf {
    home.path().join("work")
}

/// The binary with these arguments.
pub fn rbasic(args: &[&str]) -> Rbasic {
    let home = TempDir::new().unwrap();
    fs::create_dir(work_folder(&home)).unwrap();
    in_home(home, args)
}

fn in_home(home: TempDir, args: &[&str]) -> Rbasic {
    Rbasic {
        home,
        args: Vec::new(),
        variables: Vec::new(),
        input: Vec::new(),
    }
    .args(args)
}

/// The binary on this program, as `prog.bas`.
pub fn program(source: impl AsRef<[u8]>) -> Rbasic {
    rbasic(&["prog.bas"]).file("prog.bas", source)
}

/// The prompt on a pipe.
pub fn prompt(script: &str) -> Output {
    rbasic(&[]).input(script).run()
}

impl Rbasic {
    pub fn args(mut self, args: &[&str]) -> Self {
        self.args.extend(args.iter().map(|arg| arg.to_string()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        work_folder(&self.home).join(name)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read_only(self, name: &str) -> Self {
        let mut permissions = fs::metadata(self.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
        self
    }

    /// Sets an environment variable to a path in the working folder.
    #[cfg(unix)]
    pub fn variable(mut self, name: &'static str, path: &str) -> Self {
        self.variables.push((name, self.path(path)));
        self
    }

    pub fn input(mut self, input: impl AsRef<[u8]>) -> Self {
        self.input = input.as_ref().to_vec();
        self
    }

    /// For a test that drives the process itself.
    pub fn command(&self) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(&self.args)
            .current_dir(work_folder(&self.home));
        for name in [
            "HOME",
            "XDG_STATE_HOME",
            "XDG_DATA_HOME",
            "APPDATA",
            "LOCALAPPDATA",
        ] {
            command.env(name, self.home.path());
        }
        command
            .envs(self.variables.clone())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(self) -> Output {
        let mut child = self.command().spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), self.input);
        // The program need not read all of it.
        let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
        let output = child.wait_with_output().unwrap();
        writer.join().unwrap();
        Output {
            status: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            home: self.home,
        }
    }
}

impl Output {
    pub fn path(&self, name: &str) -> PathBuf {
        work_folder(&self.home).join(name)
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Another run, in the folders that this run has left.
    pub fn again(self, args: &[&str]) -> Rbasic {
        in_home(self.home, args)
    }

    /// The folder of the backups.
    pub fn backups(&self) -> PathBuf {
        self.home.path().join("rbasic/backups")
    }

    /// What was printed, without the prompts.
    pub fn answers(&self) -> Vec<&str> {
        self.stdout.lines().filter(|line| *line != "Ok").collect()
    }

    /// The standard output of a run that ended normally and said nothing else.
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert_eq!(
            (self.status, self.stderr.as_str()),
            (0, ""),
            "{}",
            self.stdout
        );
        &self.stdout
    }

    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in {}", self.stderr);
        }
    }
}

/// The recovery files and backups that a text names.
pub fn kept_paths(text: &str) -> impl Iterator<Item = &Path> {
    let paths = text
        .lines()
        .filter_map(|line| line.split_once(" is kept in "));
    paths.map(|(_, path)| Path::new(path.trim()))
}

/// What those files hold.
pub fn recovered(text: &str) -> Vec<String> {
    let content = |path| fs::read_to_string(path).unwrap().replace('\r', "");
    kept_paths(text).map(content).collect()
}
