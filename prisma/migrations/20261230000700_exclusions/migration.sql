CREATE TYPE "Exclusion" AS ENUM ('HELD', 'DROPPED', 'VOIDED');

CREATE TYPE "HoldCause" AS ENUM ('REPORTED_COST_TOO_LOW', 'NO_REPORTED_COST', 'TOTAL_TOO_HIGH');

CREATE TYPE "OddityKind" AS ENUM ('FAR_OFF_CLOCK', 'UNBELIEVABLE_COST');

CREATE TABLE "excluded_requests" (
    "id" BIGINT NOT NULL,
    "org_id" INTEGER NOT NULL,
    "state" "Exclusion" NOT NULL,
    "cause" "HoldCause",
    "voiding_id" INTEGER,
    "cost_nanos" BIGINT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "profile_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "session_id" INTEGER NOT NULL,
    "agent_id" TEXT NOT NULL,
    "input_tokens" INTEGER NOT NULL,
    "output_tokens" INTEGER NOT NULL,
    "cache_read_tokens" INTEGER NOT NULL,
    "cache_write_tokens" INTEGER NOT NULL,
    "reported_1h_tokens" INTEGER,
    "reported_nanos" BIGINT,
    "duration_ms" INTEGER,

    CONSTRAINT "excluded_requests_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "voidings" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "requests" INTEGER NOT NULL,
    "cost_nanos" DECIMAL(38,0) NOT NULL,
    "people" INTEGER NOT NULL,
    "first_day" DATE NOT NULL,
    "last_day" DATE NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "undone_at" TIMESTAMPTZ(3),

    CONSTRAINT "voidings_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "oddities" (
    "org_id" INTEGER NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "kind" "OddityKind" NOT NULL,
    "arrived_on" DATE NOT NULL,
    "booked_on" DATE NOT NULL,
    "requests" INTEGER NOT NULL,
    "sample_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "oddities_pkey" PRIMARY KEY ("org_id","arrived_on","booked_on","identity_id","kind")
);

CREATE INDEX "excluded_requests_org_id_at_idx" ON "excluded_requests"("org_id", "at");

CREATE INDEX "excluded_requests_voiding_id_idx" ON "excluded_requests"("voiding_id");

CREATE INDEX "excluded_requests_session_id_idx" ON "excluded_requests"("session_id");

CREATE INDEX "voidings_org_id_id_idx" ON "voidings"("org_id", "id");

ALTER TABLE "voidings" ADD CONSTRAINT "voidings_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL confine_to_tenant('excluded_requests');
CALL confine_to_tenant('voidings');
CALL confine_to_tenant('oddities');
