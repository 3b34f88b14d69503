ALTER TYPE "RuleKind" ADD VALUE 'NEW_SOURCE';

ALTER TABLE "cost_series" ADD COLUMN     "with_outcomes" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "profile_days" ADD COLUMN     "fast_saving_nanos" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "long_premium_nanos" BIGINT NOT NULL DEFAULT 0;

ALTER TABLE "requests" ADD COLUMN     "fast_saving_nanos" BIGINT,
ADD COLUMN     "long_premium_nanos" BIGINT;

ALTER TABLE "session_days" ADD COLUMN     "fast_saving_nanos" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "long_premium_nanos" BIGINT NOT NULL DEFAULT 0;

CREATE TABLE "outcomes" (
    "stream" BIGINT NOT NULL,
    "quarter" TIMESTAMPTZ(3) NOT NULL,
    "commits" BIGINT,
    "pull_requests" BIGINT,
    "lines_added" BIGINT,
    "lines_removed" BIGINT,
    "edits_accepted" BIGINT,
    "edits_rejected" BIGINT,
    "active_ms" BIGINT,
    "reading" BIGINT,
    "org_id" INTEGER NOT NULL,
    "session_id" INTEGER NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "origin_id" INTEGER NOT NULL,
    "sealed_day" DATE,
    "marks" BIGINT[],

    CONSTRAINT "outcomes_pkey" PRIMARY KEY ("org_id","stream","quarter")
);

CREATE TABLE "outcome_origins" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "fingerprint" UUID NOT NULL,
    "repository" TEXT,
    "team" TEXT,
    "cost_center" TEXT,

    CONSTRAINT "outcome_origins_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "outcomes_org_id_quarter_idx" ON "outcomes"("org_id", "quarter");

CREATE INDEX "outcomes_session_id_idx" ON "outcomes"("session_id");

CREATE UNIQUE INDEX "outcome_origins_org_id_fingerprint_key" ON "outcome_origins"("org_id", "fingerprint");

ALTER TABLE "outcome_origins" ADD CONSTRAINT "outcome_origins_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL confine_to_tenant('outcomes');
CALL confine_to_tenant('outcome_origins');
