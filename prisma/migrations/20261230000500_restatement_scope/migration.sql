ALTER TABLE "inbox" ADD COLUMN     "earliest_at" TIMESTAMPTZ(3) DEFAULT '2000-01-01 00:00:00+00'::timestamp with time zone,
ADD COLUMN     "latest_at" TIMESTAMPTZ(3) DEFAULT '2999-01-01 00:00:00+00'::timestamp with time zone;

ALTER TABLE "restatements" ADD COLUMN     "people" INTEGER,
ADD COLUMN     "scope" JSONB NOT NULL DEFAULT '{}';

-- A restatement now starts at the seal, where it used to skip to it.
UPDATE restatements r SET cursor_at = o.sealed_before, cursor_id = 0, skipped_before = o.sealed_before
FROM orgs o WHERE o.id = r.org_id AND r.finished_at IS NULL AND r.cursor_at < o.sealed_before;
