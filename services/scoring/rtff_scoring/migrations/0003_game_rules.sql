-- A game is scored for ever by the rules that it was opened with. Older games had version 1 and no house rules.
ALTER TABLE games
    ADD COLUMN rules_version integer NOT NULL DEFAULT 1,
    ADD COLUMN house_rules jsonb NOT NULL DEFAULT '{}';
