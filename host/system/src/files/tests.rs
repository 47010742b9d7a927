use std::{fs, io};

use tempfile::TempDir;

use super::error::FileError;
use super::*;

/// A workspace, `project`, that also holds the output folder and Tabwarden's own files.
struct Disk(TempDir);

impl Disk {
    fn new() -> Self {
        let disk = Self(TempDir::new().unwrap());
        for path in [
            "outside",
            "project/a.txt",
            "project/.env",
            "project/.git/config",
            "project/audit.jsonl",
            "project/audit.jsonl.1",
        ] {
            fs::create_dir_all(disk.path(path).parent().unwrap()).unwrap();
            fs::write(disk.path(path), path).unwrap();
        }
        disk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn folders(&self, session: Option<&str>) -> Folders {
        let protected =
            ["project/audit.jsonl", "project/out/logins", ""].map(|path| self.path(path));
        Folders::new(
            Some(Root::open(&self.path("project")).unwrap().into()),
            Output::new(self.path("project/out"), u64::MAX >> 1).into(),
            session,
            Arc::new(Protected::new(protected)),
        )
    }
}

fn read(folders: &Folders, path: impl AsRef<Path>) -> Result<String, FileError> {
    Ok(io::read_to_string(folders.open(path.as_ref())?).unwrap())
}

fn write(folders: &Folders, path: impl AsRef<Path>, text: &str) -> Result<PathBuf, FileError> {
    folders.create(path.as_ref(), text.as_bytes(), text.len() as u64)
}

#[test]
fn a_workspace_file_is_read_by_either_kind_of_path() {
    let disk = Disk::new();
    let folders = disk.folders(None);
    assert_eq!(read(&folders, "./x/../a.txt").unwrap(), "project/a.txt");
    assert_eq!(
        read(&folders, disk.path("project/a.txt")).unwrap(),
        "project/a.txt"
    );
    assert!(matches!(read(&folders, "b.txt"), Err(FileError::Missing)));
    assert!(matches!(read(&folders, "."), Err(FileError::NotAFile)));
}

#[test]
fn hidden_protected_and_outside_files_are_denied() {
    let disk = Disk::new();
    let folders = disk.folders(None);
    for path in [
        ".env",
        ".git/config",
        "../outside",
        "audit.jsonl",
        "audit.jsonl.1",
    ] {
        assert!(read(&folders, path).unwrap_err().is_denial(), "{path}");
        assert!(
            folders
                .workspace_path(Path::new(path))
                .unwrap_err()
                .is_denial(),
            "{path}"
        );
    }
    assert!(
        read(&folders, disk.path("outside"))
            .unwrap_err()
            .is_denial()
    );
}

#[cfg(unix)]
#[test]
fn a_symlink_reaches_no_more_than_a_path() {
    use std::os::unix::fs::symlink;
    let disk = Disk::new();
    let folders = disk.folders(None);
    for (link, target) in [
        ("one", ".env"),
        ("two", "../outside"),
        ("three", "audit.jsonl"),
        ("up", ".."),
    ] {
        symlink(target, disk.path("project").join(link)).unwrap();
        assert!(read(&folders, link).unwrap_err().is_denial(), "{link}");
    }
    assert!(
        folders
            .workspace_path(Path::new("up/new.spec.js"))
            .unwrap_err()
            .is_denial()
    );

    write(&folders, "first", "").unwrap();
    symlink("..", disk.path("project/out/up")).unwrap();
    symlink("../planted", disk.path("project/out/dangling")).unwrap();
    assert!(write(&folders, "up/planted", "").unwrap_err().is_denial());
    assert_eq!(
        write(&folders, "dangling", "").unwrap(),
        Path::new("dangling-1")
    );
    assert!(!disk.path("project/planted").exists());
}

#[test]
fn writing_overwrites_nothing_and_can_be_read_back() {
    let disk = Disk::new();
    let folders = disk.folders(None);
    assert_eq!(
        write(&folders, "shots/b.png", "one").unwrap(),
        Path::new("shots/b.png")
    );
    assert_eq!(
        write(&folders, "shots/b.png", "two").unwrap(),
        Path::new("shots/b-1.png")
    );
    assert_eq!(read(&folders, "shots/b.png").unwrap(), "one");
    assert_eq!(
        read(&folders, disk.path("project/out/shots/b-1.png")).unwrap(),
        "two"
    );
    for path in ["../a.spec.js", ".profile", "logins/a.json"] {
        assert!(write(&folders, path, "").unwrap_err().is_denial(), "{path}");
    }
    assert!(!disk.path("project/out/logins").exists());
}

#[test]
fn sessions_cannot_read_each_others_output() {
    let disk = Disk::new();
    let sessions = [None, Some("0123456789ab"), Some("ba9876543210")].map(|id| disk.folders(id));
    for (writer, folders) in sessions.iter().enumerate() {
        let path = folders
            .output()
            .join(write(folders, "b.txt", "mine").unwrap());
        for (reader, folders) in sessions.iter().enumerate() {
            let through_workspace = path.strip_prefix(disk.path("project")).unwrap();
            assert_eq!(read(folders, &path).is_ok(), reader == writer);
            assert_eq!(read(folders, through_workspace).is_ok(), reader == writer);
        }
    }
}
