//! Serves the notes page on a free loopback port, and prints the port and then each request line.
//! One file on the standard library, so that the demo needs nothing but Rust.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

const PAGE: &str = include_str!("index.html");

fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("{}", listener.local_addr()?.port());
    for stream in listener.incoming() {
        let stream = stream?;
        // A browser opens spare connections and leaves them silent.
        thread::spawn(move || answer(&stream));
    }
    Ok(())
}

fn answer(mut stream: &TcpStream) -> io::Result<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(request) = head.first() else {
        return Ok(());
    };
    println!("{request}");
    let headers = "Content-Type: text/html\r\nConnection: close";
    write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{PAGE}")
}
