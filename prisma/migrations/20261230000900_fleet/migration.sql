ALTER TYPE "MemberKind" ADD VALUE 'WORKLOAD';

ALTER TABLE "cost_series" ADD COLUMN "imported" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "excluded_requests" ADD COLUMN "tag_set_id" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "identities" ADD COLUMN "linked" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN "unlinked" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "orgs" ADD COLUMN "email_domains" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN "tag_names" TEXT[] DEFAULT ARRAY[]::TEXT[];

ALTER TABLE "profile_days" DROP CONSTRAINT "profile_days_pkey",
ADD COLUMN "key_id" INTEGER NOT NULL DEFAULT 0,
ADD CONSTRAINT "profile_days_pkey" PRIMARY KEY ("org_id", "day", "member_id", "profile_id", "team_id", "cost_center_id", "model_id", "key_id", "category", "billing_mode", "in_shares", "fork");

ALTER TABLE "profiles" ADD COLUMN "effort" TEXT;

ALTER TABLE "requests" ADD COLUMN "key_id" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN "tag_set_id" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "session_days" DROP CONSTRAINT "session_days_pkey",
ADD COLUMN "key_id" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN "tag_set_id" INTEGER NOT NULL DEFAULT 0,
ADD CONSTRAINT "session_days_pkey" PRIMARY KEY ("org_id", "day", "session_id", "agent_id", "tag_set_id", "member_id", "profile_id", "team_id", "cost_center_id", "model_id", "key_id", "category", "billing_mode", "in_shares", "fork");

ALTER TABLE "sessions" ADD COLUMN "imported_until" TIMESTAMPTZ(3);

CREATE TABLE "tag_sets" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "fingerprint" UUID NOT NULL,
    "tag1" TEXT,
    "tag2" TEXT,
    "tag3" TEXT,

    CONSTRAINT "tag_sets_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "tag_sets_org_id_fingerprint_key" ON "tag_sets"("org_id", "fingerprint");

CREATE INDEX "identities_installation_id_idx" ON "identities"("installation_id");

ALTER TABLE "tag_sets" ADD CONSTRAINT "tag_sets_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL confine_to_tenant('tag_sets');
