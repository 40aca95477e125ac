//! Readers and writers for contest cases, maps and query lists.
