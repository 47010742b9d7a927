//! Tabwarden's tool for devices, places and slow networks.
