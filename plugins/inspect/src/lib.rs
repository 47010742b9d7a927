//! Tools that extract a page's content, console and requests.

mod analyze;
mod console;
mod document;
mod extract;
mod forms;
mod markdown;
mod network;
mod paging;
mod tables;
mod unseen;

tabwarden_sdk::export!(
    extract::extract,
    analyze::analyze_page,
    console::get_console_messages,
    network::browser_network
);
