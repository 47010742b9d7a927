//! Remembers which requests a route has touched.
