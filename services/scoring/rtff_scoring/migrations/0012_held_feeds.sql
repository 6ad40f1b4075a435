ALTER TABLE matches ADD COLUMN held boolean NOT NULL DEFAULT false;
