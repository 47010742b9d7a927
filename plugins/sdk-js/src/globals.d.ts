/** A number that a tool's schema requires to be whole. */
type Integer = number;
