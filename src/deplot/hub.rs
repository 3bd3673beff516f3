//! Downloads the checkpoint into the Hugging Face hub's cache, laid out as its own client would.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use super::DeplotError;
use super::weights::{Checksum, Mismatch};

pub const FILE: &str = "model.safetensors";
pub const PAGE: &str = "https://huggingface.co/google/deplot/tree/6e76d62430da16986be3426bae32301fb9115397";
const REVISION: &str = PAGE.split_at(PAGE.len() - 40).1;
const REPOSITORY: &str = "google/deplot";
const FOLDER: &str = "models--google--deplot";

/// How long a server may take to answer.
const PATIENCE: Duration = Duration::from_secs(30);
/// The client cannot tell a stalled body from a long one, so a request ends after this time and the next resumes it.
const LONGEST_REQUEST: Duration = Duration::from_secs(180);

/// Retries for a busy or failing server, with exponential backoff, as in `huggingface_hub`.
const RETRIES: u32 = 5;
const FIRST_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 1000 });
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub struct Hub {
    cache: PathBuf,
    endpoint: String,
    offline: bool,
    token: Option<String>,
}

impl Hub {
    pub fn from_environment() -> Result<Self, DeplotError> {
        Self::of(|variable| std::env::var(variable).ok())
    }

    /// With the settings that `huggingface_hub` would take from these variables.
    fn of(variables: impl Fn(&str) -> Option<String>) -> Result<Self, DeplotError> {
        let text = |variable: &str| variables(variable).filter(|it| !it.is_empty());
        let user = || text("HOME").or_else(|| std::env::home_dir()?.into_os_string().into_string().ok());
        let folder = |variable: &str| {
            Some(PathBuf::from(&*shellexpand::full_with_context_no_errors(&text(variable)?, user, text)))
        };
        let is_on =
            |variable: &str| text(variable).is_some_and(|it| ["1", "on", "yes", "true"].contains(&&*it.to_lowercase()));
        let caches = folder("XDG_CACHE_HOME").or_else(|| Some(Path::new(&user()?).join(".cache")));
        let home = folder("HF_HOME").or(caches.map(|it| it.join("huggingface")));
        let cache = folder("HF_HUB_CACHE").or(folder("HUGGINGFACE_HUB_CACHE")).or(home.map(|it| it.join("hub")));
        Ok(Self {
            cache: cache.ok_or(DeplotError::NoHome)?,
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            offline: is_on("HF_HUB_OFFLINE"),
            token: text("HF_TOKEN").filter(|_| !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")).map(|it| it.trim().into()),
        })
    }

    /// Returns the canonical path of the verified file, downloading it if it is not cached.
    pub fn fetch(&self, pin: &Checksum) -> Result<PathBuf, DeplotError> {
        let blob = self.cache.join(FOLDER).join("blobs").join(pin.sha256);
        let snapshot = self.cache.join(FOLDER).join("snapshots").join(REVISION).join(FILE);
        // Without symlink support, `huggingface_hub` stores the file in the snapshot folder.
        let cached = || {
            let path = [&blob, &snapshot].into_iter().find(|path| path.exists())?;
            Some(self.verify_once(pin, path).map_err(|cause| DeplotError::WrongInCache { path: path.clone(), cause }))
        };
        if let Some(outcome) = cached() {
            return outcome;
        }
        if self.offline {
            return Err(DeplotError::Offline(self.cache.clone()));
        }
        let lock = open(&self.aside(pin, "lock"));
        let _held = lock.and_then(wait_for).map_err(|cause| self.unwritable(cause))?;
        if let Some(outcome) = cached() {
            return outcome;
        }
        let url = format!("{}/{REPOSITORY}/resolve/{REVISION}/{FILE}", self.endpoint.trim_end_matches('/'));
        let partial = blob.with_extension("incomplete");
        self.download(&url, &partial, pin.size)?;
        if let Err(cause) = pin.verify(&partial) {
            std::fs::remove_file(&partial).map_err(|cause| self.unwritable(cause))?;
            return Err(DeplotError::WrongDownload { url, cause });
        }
        std::fs::rename(&partial, &blob).map_err(|cause| self.unwritable(cause))?;
        // The link only spares other programs the download.
        #[cfg(unix)]
        std::fs::create_dir_all(snapshot.with_file_name(""))
            .and_then(|()| std::os::unix::fs::symlink(Path::new("../../blobs").join(pin.sha256), &snapshot))
            .ok();
        dunce::canonicalize(blob).map_err(|cause| self.unwritable(cause))
    }

    /// The path of a lock or stamp file for the checkpoint, under `.locks`, which `huggingface_hub` does not scan.
    fn aside(&self, pin: &Checksum, extension: &str) -> PathBuf {
        self.cache.join(".locks").join(FOLDER).join(pin.sha256).with_extension(extension)
    }

    /// Hashing takes over a second, so a verified file is trusted until its size or modification time changes.
    fn verify_once(&self, pin: &Checksum, path: &Path) -> Result<PathBuf, Mismatch> {
        let (note, about) = (self.aside(pin, "verified"), path.metadata());
        let stamp = about.and_then(|it| Ok(format!("{} {:?}", it.len(), it.modified()?)))?;
        if std::fs::read_to_string(&note).is_ok_and(|noted| noted == stamp) {
            return Ok(dunce::canonicalize(path)?);
        }
        let real = pin.verify(path)?;
        // A cache that cannot be written costs only time.
        std::fs::create_dir_all(note.with_file_name("")).and_then(|()| std::fs::write(note, stamp)).ok();
        Ok(real)
    }

    fn unwritable(&self, cause: io::Error) -> DeplotError {
        DeplotError::Cache { path: self.cache.clone(), cause }
    }

    /// Resumes the download with range requests for as long as each makes progress.
    fn download(&self, url: &str, partial: &Path, size: u64) -> Result<(), DeplotError> {
        let mut file = open(partial).map_err(|cause| self.unwritable(cause))?;
        let done = file.seek(io::SeekFrom::End(0)).map_err(|cause| self.unwritable(cause))?;
        tell(&format!("Downloading DePlot's weights ({}) into {}", HumanBytes(size), self.cache.display()));
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left").expect("valid");
        let progress = ProgressBar::new(size).with_style(style).with_position(done);
        progress.reset_eta();
        while let before = progress.position()
            && before < size
        {
            match self.request(url, &mut file, &progress, size) {
                Err(DeplotError::Interrupted { done, .. }) if done > before => {}
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        Ok(())
    }

    /// Appends the body of one range request. Success means that the body ended, not that its content is right.
    fn request(&self, url: &str, file: &mut File, progress: &ProgressBar, size: u64) -> Result<(), DeplotError> {
        let unreachable = |cause: String| DeplotError::Unreachable { url: url.into(), cause };
        let client = crate::http::agent()
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_recv_body(Some(LONGEST_REQUEST));
        let (client, mut retries) = (client.build().new_agent(), 0);
        let reply = loop {
            let mut request = client.get(url).header("Range", format!("bytes={}-", progress.position()));
            // The client drops this header when it follows a redirect, so the token reaches only the hub.
            if let Some(token) = &self.token {
                request = request.header("Authorization", format!("Bearer {token}"));
            }
            let reply = request.call().map_err(|cause| unreachable(cause.to_string()))?;
            if retries == RETRIES || !matches!(reply.status().as_u16(), 408 | 429 | 500 | 502..=504) {
                break reply;
            }
            std::thread::sleep((FIRST_PAUSE * (1 << retries)).min(LONGEST_PAUSE));
            retries += 1;
        };
        match reply.status().as_u16() {
            206 => {}
            200 => {
                file.set_len(0).and_then(|()| file.rewind()).map_err(|cause| self.unwritable(cause))?;
                progress.set_position(0);
            }
            // The partial file is longer than the server's, and will fail verification.
            416 => return Ok(()),
            _ => return Err(unreachable(format!("the server answered {}", reply.status()))),
        }
        // Read at most one byte past the expected size: enough to fail verification.
        let mut body = reply.into_body().into_reader().take(size + 1 - progress.position());
        let mut buffer = vec![0; 1 << 18];
        let stopped =
            |cause: io::Error| DeplotError::Interrupted { done: progress.position(), size, cause: cause.to_string() };
        while let count @ 1.. = body.read(&mut buffer).map_err(stopped)? {
            file.write_all(&buffer[..count]).map_err(|cause| self.unwritable(cause))?;
            progress.inc(count as u64);
        }
        Ok(())
    }
}

fn tell(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Opens a file, making it and its folder if need be. Windows can neither lock nor empty one that is open only for
/// appending.
fn open(path: &Path) -> io::Result<File> {
    std::fs::create_dir_all(path.with_file_name(""))?;
    File::options().create(true).truncate(false).read(true).write(true).open(path)
}

fn wait_for(lock: File) -> io::Result<File> {
    if lock.try_lock().is_err() {
        tell("Waiting for another program that is downloading DePlot's weights");
        lock.lock()?;
    }
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    const PIN: Checksum =
        Checksum { size: 11, sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9" };
    const WHOLE: &str = "200 OK\r\nContent-Length: 11\r\n\r\nhello world";
    const CUT: &str = "200 OK\r\nContent-Length: 11\r\n\r\nhello";
    const REST: &str = "206 Partial Content\r\nContent-Length: 6\r\n\r\n world";
    const NOTHING: &str = "206 Partial Content\r\nContent-Length: 6\r\n\r\n";

    /// A hub on loopback that gives these replies in turn, and the range and any token of each request.
    fn serving(cache: &Path, replies: &'static [&str]) -> (Hub, Receiver<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        let (note, ranges) = channel();
        std::thread::spawn(move || {
            for (reply, stream) in replies.iter().zip(listener.incoming().flatten()) {
                for line in BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()) {
                    let line = line.to_lowercase();
                    let noted = line.strip_prefix("range: bytes=").or(line.strip_prefix("authorization: "));
                    noted.map(|it| note.send(it.to_owned()));
                }
                write!(&stream, "HTTP/1.1 {reply}").unwrap();
            }
        });
        (Hub { cache: cache.into(), endpoint, offline: false, token: None }, ranges)
    }

    #[test]
    fn a_file_arrives_whole_however_the_server_sends_it() {
        let cases: [(&[&str], &[&str]); 3] =
            [(&[WHOLE], &["0-"]), (&[CUT, REST], &["0-", "5-"]), (&[CUT, WHOLE], &["0-", "5-"])];
        for (replies, asked) in cases {
            let cache = tempfile::tempdir().unwrap();
            let (hub, ranges) = serving(cache.path(), replies);
            let path = hub.fetch(&PIN).unwrap();
            assert_eq!(std::fs::read(&path).unwrap(), b"hello world");
            assert_eq!(ranges.try_iter().collect::<Vec<_>>(), asked);
            let snapshot = cache.path().join(FOLDER).join("snapshots").join(REVISION).join(FILE);
            assert!(!cfg!(unix) || snapshot.canonicalize().unwrap() == path);
            assert_eq!(Hub { offline: true, ..hub }.fetch(&PIN).unwrap(), path);
        }
    }

    #[test]
    fn a_busy_hub_is_asked_again_and_alone_gets_the_token() {
        const BUSY: &str = "503 Busy\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
        const MOVED: &str = "302 Found\r\nLocation: /file\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
        let cache = tempfile::tempdir().unwrap();
        let (hub, noted) = serving(cache.path(), &[BUSY, MOVED, WHOLE]);
        Hub { token: Some("secret".into()), ..hub }.fetch(&PIN).unwrap();
        assert_eq!(noted.try_iter().collect::<Vec<_>>(), ["0-", "bearer secret", "0-", "bearer secret", "0-"]);
        let other = tempfile::tempdir().unwrap();
        assert!(
            matches!(serving(other.path(), &[BUSY; 6]).0.fetch(&PIN), Err(DeplotError::Unreachable { cause, .. }) if cause.contains("503"))
        );
    }

    #[test]
    fn the_cache_is_where_the_hubs_own_client_has_it() {
        let cases = [
            (("HF_HOME", "~/hf"), "/users/a/hf/hub"),
            (("HF_HUB_CACHE", "$HOME/models"), "/users/a/models"),
            (("XDG_CACHE_HOME", "/caches"), "/caches/huggingface/hub"),
            (("HF_HOME", ""), "/users/a/.cache/huggingface/hub"),
        ];
        for (set, want) in cases {
            let variables =
                |name: &str| [set, ("HOME", "/users/a")].iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
            assert_eq!(Hub::of(variables).unwrap().cache, Path::new(want));
        }
    }

    #[test]
    fn the_next_run_goes_on_where_a_download_stopped() {
        let cache = tempfile::tempdir().unwrap();
        let (hub, ranges) = serving(cache.path(), &[CUT, NOTHING, REST]);
        assert!(matches!(hub.fetch(&PIN), Err(DeplotError::Interrupted { done: 5, size: 11, .. })));
        assert_eq!(std::fs::read(hub.fetch(&PIN).unwrap()).unwrap(), b"hello world");
        assert_eq!(ranges.try_iter().last().unwrap(), "5-");
    }

    #[test]
    fn a_wrong_file_is_neither_kept_nor_used() {
        let cache = tempfile::tempdir().unwrap();
        let (hub, _) = serving(cache.path(), &["200 OK\r\nContent-Length: 11\r\n\r\nhello there", WHOLE]);
        assert!(matches!(hub.fetch(&PIN), Err(DeplotError::WrongDownload { cause: Mismatch::Hash { .. }, .. })));
        std::fs::write(hub.fetch(&PIN).unwrap(), "hello there").unwrap();
        assert!(matches!(hub.fetch(&PIN), Err(DeplotError::WrongInCache { .. })));
    }

    #[test]
    fn a_cached_file_is_hashed_again_only_after_it_changes() {
        let cache = tempfile::tempdir().unwrap();
        let (hub, _) = serving(cache.path(), &[WHOLE]);
        let path = hub.fetch(&PIN).unwrap();
        let passes = |content: &str, seconds| {
            let mut file = File::create(&path).unwrap();
            file.write_all(content.as_bytes()).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
            hub.fetch(&PIN).is_ok()
        };
        assert!(passes("hello world", 10) && passes("hello there", 10));
        assert!(!passes("hello there", 20) && !passes("hello there", 20) && !passes("hello", 10));
    }

    #[test]
    fn runs_that_start_together_download_once() {
        let cache = tempfile::tempdir().unwrap();
        let (hub, ranges) = serving(cache.path(), &[WHOLE; 4]);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| hub.fetch(&PIN).unwrap());
            }
        });
        assert_eq!(ranges.try_iter().count(), 1);
    }
}
