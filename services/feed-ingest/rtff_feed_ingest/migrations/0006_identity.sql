-- `undone_by` is a name, by which a deleted guest cannot be found.
ALTER TABLE own_match_taps ADD COLUMN undone_by_guest text;
UPDATE own_match_taps AS tap SET undone_by_guest = coalesce(
    (SELECT guest FROM own_match_taps WHERE match_id = tap.match_id AND name = tap.undone_by LIMIT 1),
    (SELECT person ->> 0 FROM own_match_rooms, jsonb_array_elements(people) AS person
     WHERE tap.match_id = ANY(match_ids) AND person ->> 1 = tap.undone_by LIMIT 1)
) WHERE undone_by IS NOT NULL;

CREATE INDEX own_match_taps_by_guest ON own_match_taps (guest);
CREATE INDEX own_match_taps_undone_by ON own_match_taps (undone_by_guest) WHERE undone_by_guest IS NOT NULL;

-- Whose own token did it. Null for the main token, which has no name.
ALTER TABLE operator_acts ADD COLUMN operator text;
