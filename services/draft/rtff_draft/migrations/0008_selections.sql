ALTER TABLE queues ADD COLUMN selected text;
