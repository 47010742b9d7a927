//! Taking one site's login from a browser that a person uses: a window that we open for them, or
//! their own.
//!
//! That browser is no session. It has no policy, none of our scripts runs in its pages' world, and
//! its prompts and dialogs are the person's to answer.

mod collect;
mod history;
mod running;
mod script;
mod site;
mod storage_tab;
mod window;

pub use collect::SiteLogin;
pub use running::RunningBrowser;
pub use site::Site;
pub use window::SignInWindow;
