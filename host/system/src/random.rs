//! Names that nobody can guess.

/// `N` bytes from the operating system, in hexadecimal.
pub fn hex<const N: usize>() -> String {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has random numbers");
    hex::encode(bytes)
}
