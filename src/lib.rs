//! Cygni, a game master for science-fiction gamebooks.
