//! The table of capabilities. A new capability is one new row, and the schema,
//! the presets and the checks follow from it.

use enumset::{EnumSet, EnumSetType};

use crate::words::words;
use crate::zone::Zone;

macro_rules! capabilities {
    ($(
        $case:ident $name:literal $(with $parent:ident)?, $zone:ident, $lowest:ident, $since:literal,
        [$($property:ident),*], $activity:literal, $summary:literal;
    )+) => {
        words! {
            /// One right that a tool can hold.
            #[derive(EnumSetType)]
            Capability, "capability", { $(#[doc = $activity] $case = $name,)+ }
        }

        /// In the order of the enum's cases.
        const TABLE: &[Row] = &[$(Row {
            default_zone: Zone::$zone,
            lowest_zone: Zone::$lowest,
            since: $since,
            properties: &[$(Property::$property),*],
            comes_with: capabilities!(@parent $($parent)?),
            activity: $activity,
            summary: $summary,
        }),+];

        /// One marker type for each capability.
        pub mod cap {$(
            #[doc = $activity]
            #[derive(Debug, Clone, Copy)]
            pub struct $case;

            impl super::Kind for $case {
                const CAPABILITY: super::Capability = super::Capability::$case;
            }
        )+}
    };
    (@parent) => { None };
    (@parent $parent:ident) => { Some(Capability::$parent) };
}

// Each row: the case and its name (`with` the capability whose import brings it), the default zone,
// the lowest zone, the policy version that added it, its properties, its activity and its summary.
// The methods of `Capability` below say what each column means.
capabilities! {
    PageRead    "page-read",    Green,  Green,  1, [OnlyReads, NeedsPage, SeesPage], "Reading the page", "read the page";
    Console     "console",      Green,  Green,  1, [OnlyReads, SeesPage], "Reading the console", "read the console";
    Capture     "capture",      Green,  Green,  1, [OnlyReads, NeedsPage, SeesPage], "Capturing the page", "take screenshots and resize the viewport";
    Navigate    "navigate",     Yellow, Green,  1, [CausesRequests], "Navigating", "open URLs and tabs";
    Input       "input",        Yellow, Green,  1, [NeedsPage, CausesRequests, SeesPage], "Mouse and keyboard input", "click, type and answer dialogs";
    NetworkRead "network-read", Yellow, Green,  1, [OnlyReads, SeesPage], "Reading requests", "read requests and responses";
    Session     "session",      Yellow, Green,  1, [Destructive, EverySite], "Using sessions and saved logins", "make sessions, and save, load and delete logins";
    Files       "files",        Yellow, Green,  1, [], "Using files", "read and upload the workspace's files, and write output";
    Command     "command",      Yellow, Green,  1, [Destructive], "Running a command", "run the policy's commands, outside every browser rule";
    PageEval    "page-eval",    Red,    Red,    1, [Destructive, NeedsPage, CausesRequests, SeesPage], "Running script in the page", "run script in the page";
    RiskyInput  "risky-input" with Input, Red, Green, 1, [Destructive, SeesPage], "Input on a red element", "do so on controls that delete, pay and the like";
    Storage     "storage",      Yellow, Green,  2, [Destructive, NeedsPage, SeesPage], "Using cookies and storage", "list, set and clear cookies and storage";
    Credentials "credentials",  Red,    Yellow, 2, [OnlyReads, SeesPage], "Reading values that may be credentials", "read cookies and stored values that may be credentials";
    Inspect     "inspect",      Green,  Green,  2, [OnlyReads, NeedsPage, SeesPage], "Inspecting elements", "read boxes, styles and attributes";
    PageSource  "page-source",  Yellow, Green,  2, [OnlyReads, NeedsPage, SeesPage], "Reading the page's HTML", "read the page's HTML";
    Emulate     "emulate",      Yellow, Green,  2, [EverySite], "Emulating a device or a place", "emulate a device, a place and a slow network";
    Route       "route",        Yellow, Green,  2, [], "Mocking requests", "mock, delay and fail requests";
    Record      "record",       Yellow, Green,  2, [SeesPage], "Recording the page", "record video, requests and traces, and print to PDF";
    WorkspacePages "workspace-pages", Yellow, Green, 2, [], "Opening a file of the workspace as a page", "open the workspace's files as pages";
    PinnedScript "pinned-script", Yellow, Yellow, 2, [NeedsPage, CausesRequests, SeesPage], "Running a plugin's own script in the page", "run its own script in the page, once that is accepted";
    Store       "store",        Green,  Green,  2, [], "Using the plugin's store", "keep its own data between calls";
    Http        "http",         Yellow, Green,  2, [], "Sending a plugin's own request", "send requests to its hosts";
}

/// A set of capabilities.
pub type Capabilities = EnumSet<Capability>;

/// A type that stands for one capability. The types are in [`cap`].
pub trait Kind: Send + Sync + 'static {
    const CAPABILITY: Capability;
}

struct Row {
    default_zone: Zone,
    lowest_zone: Zone,
    since: u32,
    properties: &'static [Property],
    comes_with: Option<Capability>,
    activity: &'static str,
    summary: &'static str,
}

#[derive(PartialEq)]
enum Property {
    OnlyReads,
    Destructive,
    NeedsPage,
    CausesRequests,
    SeesPage,
    EverySite,
}

impl Capability {
    /// The capabilities that a plugin asks for by importing a WIT interface,
    /// such as `input`. None if no capability has an interface of that name.
    pub fn imported_by(interface: &str) -> Option<Capabilities> {
        let own = Self::ALL
            .iter()
            .find(|each| each.name() == interface && each.comes_with().is_none())?;
        Some(own.with_dependents())
    }

    /// Where it is until a policy moves it.
    pub const fn default_zone(self) -> Zone {
        self.row().default_zone
    }

    /// The mildest zone that a policy may move it to.
    pub const fn lowest_zone(self) -> Zone {
        self.row().lowest_zone
    }

    /// The policy version that added it. In an older file it is black until the file lists it.
    pub const fn since(self) -> u32 {
        self.row().since
    }

    /// The capability whose import and declaration bring this one, and which it needs as well.
    pub const fn comes_with(self) -> Option<Self> {
        self.row().comes_with
    }

    /// What it allows, as the subject of a sentence: "Reading the page".
    pub const fn activity(self) -> &'static str {
        self.row().activity
    }

    /// What it lets a plugin do, for the person who installs one: "read the page".
    pub const fn summary(self) -> &'static str {
        self.row().summary
    }

    /// Whether it changes nothing, in the page or beyond.
    pub fn only_reads(self) -> bool {
        self.has(Property::OnlyReads)
    }

    /// Whether a tool that holds it is listed as destructive.
    pub fn is_destructive(self) -> bool {
        self.has(Property::Destructive)
    }

    /// Whether a tool that holds it is likely to need a running browser.
    pub fn needs_page(self) -> bool {
        self.has(Property::NeedsPage)
    }

    /// Whether it can make a page send a request.
    pub fn causes_requests(self) -> bool {
        self.has(Property::CausesRequests)
    }

    /// Whether it can show a site's content, so that a `[[sites]]` entry that
    /// restricts reading restricts it too.
    pub fn sees_page(self) -> bool {
        self.has(Property::SeesPage)
    }

    /// Whether what it does holds for every site, so that a plugin which is kept to some origins lacks it.
    pub fn reaches_every_site(self) -> bool {
        self.has(Property::EverySite)
    }

    /// Whether no policy can allow it without force, which holds if it is never milder than red.
    pub fn always_needs_force(self) -> bool {
        self.lowest_zone() >= Zone::Red
    }

    /// This capability and those that come with it.
    pub(crate) fn with_dependents(self) -> Capabilities {
        Capabilities::all()
            .iter()
            .filter(|each| *each == self || each.comes_with() == Some(self))
            .collect()
    }

    fn has(self, property: Property) -> bool {
        self.row().properties.contains(&property)
    }

    const fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }
}

/// The capabilities that a zone holds when there is no policy file.
pub(crate) fn in_zone_by_default(zone: Zone) -> impl Iterator<Item = Capability> {
    Capabilities::all()
        .iter()
        .filter(move |each| each.default_zone() == zone)
}
