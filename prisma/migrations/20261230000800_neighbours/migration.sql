ALTER TABLE "ledger_changes" ADD COLUMN "run_after_id" BIGINT, ADD COLUMN "run_nanos" DECIMAL(38,0);
ALTER TABLE "alert_rules" ADD COLUMN "quiet_below_nanos" DECIMAL(38,0);
ALTER TABLE "closed_months" ADD COLUMN "revision" BIGINT NOT NULL DEFAULT 0, ADD COLUMN "settled_stamp" TEXT;
ALTER TABLE "audit_entries" ALTER COLUMN "key_id" DROP NOT NULL;
ALTER TYPE "RefusalCause" ADD VALUE 'SUSPENDED';

ALTER TABLE "orgs" ADD COLUMN "suspended_at" TIMESTAMPTZ(3), ADD COLUMN "last_export_at" TIMESTAMPTZ(3);
UPDATE orgs SET last_export_at = (SELECT max(at) FROM requests WHERE org_id = orgs.id AND at <= now());

ALTER TABLE "seen_names" ADD COLUMN "key_id" INTEGER NOT NULL DEFAULT 0;
DROP INDEX "seen_names_day_org_id_ordinal_idx";
CREATE INDEX "seen_names_day_key_id_ordinal_idx" ON "seen_names"("day", "key_id", "ordinal");

-- Only the first release reads it, and the upgrade from that one needs a stop.
DROP TABLE "member_years";
