//! The browser engine of Tabwarden: Chromium over CDP. It knows no capability and no tool.
//!
//! A [`Session`] takes a browser from [`Browsers`] when it first needs one. It hands out
//! [`Tab`]s and [`Frame`]s, each bound to a [`View`] that says which sites it may reach, and it
//! sends each [`Event`] to its [`Subscriber`]s. What pages do by themselves is put to the
//! [`PolicyHooks`].

pub mod emulation;
pub mod http;
pub mod pinned;
pub mod recording;
pub mod routes;
pub mod source_map;
pub mod workspace;

mod cdp;
mod error;
mod events;
mod hooks;
mod http_client;
mod instance;
mod launch;
mod network;
mod notes;
mod options;
mod page;
mod pool;
mod remote;
mod session;
mod sign_in;
mod storage_state;
mod view;

pub use cdp::{CdpError, Link, Untyped};
pub use error::{Error, Result};
pub use events::{
    Bodies, Body, ConsoleMessage, Event, Headers, NodeId, RequestChange, Routed, SentRequest,
    Subscriber,
};
pub use hooks::{
    Download, Guarding, OutgoingRequest, PolicyHooks, Purpose, Release, Ruling, Trigger,
};
pub use http_client::{HttpClient, HttpMock};
pub use instance::BrowserInfo;
pub use launch::Fallback;
pub use notes::{Line, NextStep, Note, Rank};
pub use options::{HiddenEnv, Options, SessionOptions, Upload, UploadFile, Viewport};
pub use page::{
    Dialog, Element, Evaluated, Frame, PAGE_TIMEOUT, PageInfo, Point, RemoteValue, RunningScript,
    Tab, Thrown,
};
pub use pool::Browsers;
pub use session::{
    Destination, HandedOver, LoadedDocument, Report, Session, Step, TabInfo, Tabs, Usage,
};
pub use sign_in::{RunningBrowser, SignInWindow, Site, SiteLogin};
pub use storage_state::StorageState;
pub use view::{PageText, Sealed, SharedMasker, View, origin_of, seal, unseal};
