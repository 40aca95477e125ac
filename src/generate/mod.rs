//! Seeded map families.
