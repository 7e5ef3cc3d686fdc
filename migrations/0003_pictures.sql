CREATE TABLE pictures (
    book  TEXT NOT NULL REFERENCES books (hash) ON DELETE CASCADE,
    -- As the book's text names it.
    path  TEXT NOT NULL,
    -- Base64, as the two databases have no binary type in common.
    bytes TEXT NOT NULL,
    PRIMARY KEY (book, path)
);
