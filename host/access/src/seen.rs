//! Recording what a tool was shown, and what it had checked.
