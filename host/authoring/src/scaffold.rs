//! Writes a new project from the templates.

use std::path::Path;

use crate::{Error, Language, Name, Project, embedded, files};

/// Makes a working project in `folder`, whose last part is the plugin's name.
pub fn scaffold(folder: &Path, language: Language) -> Result<Project, Error> {
    let last = folder.file_name().unwrap_or(folder.as_os_str());
    let name: Name = last.to_string_lossy().parse()?;
    if folder.is_file() || !files::entries(folder)?.is_empty() {
        return Err(Error::Occupied(folder.into()));
    }
    let own = format!("templates/{language}");
    for (path, text) in embedded::under("templates/common").chain(embedded::under(&own)) {
        // Cargo and Git would act on these files under their real names.
        let path = match path {
            "gitignore" => ".gitignore",
            path => path.strip_suffix(".template").unwrap_or(path),
        };
        let text = text
            .replace("plugin_name", &name.as_str().replace('-', "_"))
            .replace("plugin-name", name.as_str());
        files::write_atomically(&folder.join(path), text.as_bytes())?;
    }
    let project = Project::open(folder)?;
    project.write_sdk()?;
    Ok(project)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_new_project_has_its_name_its_language_and_a_test() {
        for language in [Language::Rust, Language::JavaScript, Language::Python] {
            let parent = tempfile::tempdir().unwrap();
            let project = scaffold(&parent.path().join("my-tool"), language).unwrap();
            assert_eq!(project.name.as_str(), "my-tool");
            assert_eq!(project.language, language);
            let test = files::read_text(&project.test_files().unwrap()[0]).unwrap();
            assert!(test.contains("tool = \"my_tool_outline\""));
            assert!(project.manifest().unwrap().is_some());
        }
    }

    #[test]
    fn a_folder_that_holds_something_is_left_alone() {
        let parent = tempfile::tempdir().unwrap();
        let readme = parent.path().join("notes/README.md");
        files::write_atomically(&readme, b"mine").unwrap();
        let result = scaffold(&parent.path().join("notes"), Language::Rust);
        assert!(matches!(result, Err(Error::Occupied(_))));
        assert_eq!(fs::read(readme).unwrap(), b"mine");
    }
}
