"""Pure rules: no server, database, clock or global random."""
