-- When a request last came through the front door. At most one row, and none until the first does.
CREATE TABLE reached (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    at timestamptz NOT NULL
);
