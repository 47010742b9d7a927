//! Tabwarden's tool that mocks requests.
