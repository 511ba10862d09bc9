//! Exact 2D collision for top-down games, in integers.
