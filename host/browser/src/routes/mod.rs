//! A session's mocked, delayed and failed requests.
