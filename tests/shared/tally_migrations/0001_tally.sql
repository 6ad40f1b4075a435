CREATE TABLE tallies (code text PRIMARY KEY, members text[] NOT NULL, seq integer NOT NULL, total integer NOT NULL);
CREATE TABLE entries (code text NOT NULL, seq integer NOT NULL, text text NOT NULL, PRIMARY KEY (code, seq));
CREATE TABLE heard (number integer NOT NULL, request_id text NOT NULL, position serial);
