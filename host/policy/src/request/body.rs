//! Reading the fields of a body: a form, multipart or JSON.

use std::convert::Infallible;

use futures::FutureExt;
use mime::Mime;
use url::form_urlencoded;

use super::json::Json;

/// A larger body is not read.
pub const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_FIELDS: usize = 10_000;

/// A body as the browser shows it.
#[derive(Debug, Clone, Copy)]
pub enum Body<'a> {
    Whole(&'a [u8]),
    /// Less the contents of its files.
    WithoutFiles(&'a [u8]),
    TooLarge,
    Binary,
    /// A stream, or other data that the browser does not show.
    Hidden,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    /// For a file, its name.
    pub value: String,
    pub is_file: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Content {
    /// The fields are all that there is, if there is anything.
    Fields,
    /// Text of no known form.
    Text(String),
    /// With what it is, such as "binary data".
    Unreadable(&'static str),
}

pub(super) struct ReadBody {
    pub content: Content,
    pub fields: Vec<Field>,
    /// Unless a server could also take the body for something else.
    pub json: Option<Json>,
    /// Whether its type is `application/graphql`.
    pub is_document: bool,
}

impl Field {
    /// `issue[labels][]` and `issue.labels` are one name.
    pub fn dotted(name: &str) -> String {
        let name = name.replace("[]", "").replace(']', "");
        name.replace('[', ".")
    }

    fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
            is_file: false,
        }
    }
}

impl ReadBody {
    fn new(content: Content, fields: Vec<Field>) -> Self {
        Self {
            content,
            fields,
            json: None,
            is_document: false,
        }
    }
}

pub(super) fn read(body: Body<'_>, content_type: Option<&str>, encoding: Option<&str>) -> ReadBody {
    const BINARY: &str = "binary data";
    const TOO_LARGE: &str = "too large to read";
    let unreadable = |what| ReadBody::new(Content::Unreadable(what), Vec::new());
    let mime = content_type.and_then(|text| text.parse::<Mime>().ok());
    let is = |essence: &str| mime.as_ref().is_some_and(|it| it.essence_str() == essence);
    let bytes = match body {
        Body::Whole([]) => return ReadBody::new(Content::Fields, Vec::new()),
        Body::Whole(bytes) => bytes,
        Body::WithoutFiles(bytes) if is("multipart/form-data") => bytes,
        Body::WithoutFiles(_) => return unreadable("a file"),
        Body::TooLarge => return unreadable(TOO_LARGE),
        Body::Binary => return unreadable(BINARY),
        Body::Hidden => return unreadable("data that the browser does not show"),
    };
    if bytes.len() > MAX_BODY_BYTES {
        return unreadable(TOO_LARGE);
    }
    if encoding.is_some_and(|encoding| !encoding.eq_ignore_ascii_case("identity")) {
        return unreadable("compressed");
    }
    if is("multipart/form-data") {
        return match multipart_fields(bytes, content_type.unwrap_or_default()) {
            Some(fields) => ReadBody::new(Content::Fields, fields),
            None => unreadable("a multipart form that cannot be read"),
        };
    }
    let Ok(text) = str::from_utf8(bytes) else {
        return unreadable(BINARY);
    };
    let is_form = is("application/x-www-form-urlencoded");
    let charset = mime.as_ref().and_then(|mime| mime.get_param(mime::CHARSET));
    let is_utf8 = charset.is_none_or(|charset| charset == mime::UTF_8 || charset == "utf8");
    // Beacons and older libraries send JSON under other types.
    let mut json = Json::parse(text).filter(|_| is_utf8);
    let mut fields = match &json {
        Some(json) => match json_fields(json) {
            Some(fields) => fields,
            None => return unreadable(TOO_LARGE),
        },
        None if is_form => Vec::new(),
        None => {
            return ReadBody {
                is_document: is("application/graphql") && is_utf8,
                ..ReadBody::new(Content::Text(text.into()), Vec::new())
            };
        }
    };
    if is_form && (json.is_none() || text.contains(['=', '&'])) {
        fields.extend(form_fields(bytes).take(MAX_FIELDS + 1));
        json = None;
    }
    match fields.len() {
        ..=MAX_FIELDS => ReadBody {
            json,
            ..ReadBody::new(Content::Fields, fields)
        },
        _ => unreadable(TOO_LARGE),
    }
}

pub(super) fn form_fields(bytes: &[u8]) -> impl Iterator<Item = Field> {
    form_urlencoded::parse(bytes).map(|(name, value)| Field::new(name, value))
}

fn json_fields(json: &Json) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    json.each_scalar("", &mut |name, value| {
        (fields.len() < MAX_FIELDS).then(|| fields.push(Field::new(name, value)))
    })?;
    Some(fields)
}

fn multipart_fields(bytes: &[u8], content_type: &str) -> Option<Vec<Field>> {
    let boundary = multer::parse_boundary(content_type).ok()?;
    let stream = futures::stream::iter([Ok::<_, Infallible>(bytes.to_vec())]);
    let mut parts = multer::Multipart::new(stream, boundary);
    let reading = async {
        let mut fields = Vec::new();
        while let Some(part) = parts.next_field().await.ok()? {
            let name = part
                .name()
                .filter(|_| fields.len() < MAX_FIELDS)?
                .to_owned();
            let file = part.file_name().map(String::from);
            let data = part.bytes().await.ok()?;
            // A part with an empty file name is a plain field to some servers.
            fields.push(match file.filter(|file| !file.is_empty()) {
                Some(file) => Field {
                    is_file: true,
                    ..Field::new(name, file)
                },
                None => Field::new(name, String::from_utf8_lossy(&data)),
            });
        }
        Some(fields)
    };
    // The whole body is at hand, so nothing waits.
    reading.now_or_never()?
}
