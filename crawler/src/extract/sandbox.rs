//! Runs a reader in a child process, under limits of time and memory. Every library that reads
//! PDFs or Office files panics, hangs or exhausts memory on some file, and here that costs one
//! file. The child is this same program, under a hidden command.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::Result;
use bincode::{Decode, Encode};

use super::Refusal;

pub const COMMAND: &str = "read-document";

/// A thousand dense pages hold 5 MB.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Encode, Decode)]
pub struct Limits {
    pub seconds: u32,
    pub mebibytes: u32,
}

fn wire() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<{ 2 * MAX_TEXT_BYTES }>()
}

/// Has a child do `job` on `body`, and returns what the function given to [`serve`] made of them.
pub fn run<Job, Answer>(job: Job, body: &[u8], limits: Limits) -> Result<Answer, Refusal>
where
    Job: Encode + Send,
    Answer: Decode<()> + Send,
{
    let mut child = env::current_exe()
        .and_then(|program| {
            let mut command = Command::new(program);
            command.arg(COMMAND).env("RAYON_NUM_THREADS", "1");
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
        })
        .map_err(|error| Refusal::unreadable(format!("its reader did not start: {error}")))?;
    let mut stdin = child.stdin.take().expect("it is piped");
    let mut stdout = io::BufReader::new(child.stdout.take().expect("it is piped"));
    let (sender, receiver) = mpsc::channel();
    let answer = thread::scope(|scope| {
        scope.spawn(move || {
            let sent = bincode::encode_into_std_write((limits, job), &mut stdin, wire()).is_ok()
                && stdin.write_all(body).is_ok();
            drop(stdin);
            let answer = bincode::decode_from_std_read(&mut stdout, wire());
            sender.send(answer.ok().filter(|_| sent)).ok();
        });
        let answer = receiver.recv_timeout(Duration::from_secs(limits.seconds.into()));
        // This closes the pipes, which ends the thread above.
        child.kill().and_then(|()| child.wait()).ok();
        answer
    });
    let Limits { seconds, mebibytes } = limits;
    match answer {
        Ok(Some(answer)) => answer,
        Ok(None) => Err(Refusal::past_limit(format!(
            "it is damaged, or reading it takes more than {mebibytes} MiB (--pdf-memory)"
        ))),
        Err(_) => Err(Refusal::past_limit(format!(
            "reading it takes more than {seconds} s (--pdf-timeout)"
        ))),
    }
}

/// The child's side: limits, a job and a body on stdin, and the answer of `read` on stdout.
pub fn serve<Job, Answer>(read: fn(Job, Vec<u8>) -> Result<Answer, Refusal>) -> Result<()>
where
    Job: Decode<()> + panic::UnwindSafe,
    Answer: Encode,
{
    let mut stdin = io::stdin().lock();
    let (limits, job): (Limits, Job) = bincode::decode_from_std_read(&mut stdin, wire())?;
    confine(limits);
    let mut body = Vec::new();
    stdin.read_to_end(&mut body)?;
    let answer = panic::catch_unwind(move || read(job, body))
        .unwrap_or_else(|_| Err(Refusal::unreadable("the file is damaged")));
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    bincode::encode_into_std_write(answer, &mut stdout, wire())?;
    Ok(stdout.flush()?)
}

/// The limit on processor time ends a child whose parent was killed. A limit that cannot be set
/// is one that is lower already.
#[cfg(unix)]
fn confine(limits: Limits) {
    use rustix::process::{Resource, Rlimit, setrlimit};
    for (resource, limit) in [
        (Resource::Data, u64::from(limits.mebibytes) << 20),
        (Resource::Cpu, u64::from(limits.seconds) + 1),
        (Resource::Core, 0),
    ] {
        setrlimit(
            resource,
            Rlimit {
                current: Some(limit),
                maximum: Some(limit),
            },
        )
        .ok();
    }
}

#[cfg(not(unix))]
fn confine(_: Limits) {}
