//! Prints `world.wit`, for `scripts/build-components`.

fn main() {
    print!("{}", tabwarden_wit::world(tabwarden_wit::IMPORTS, false));
}
