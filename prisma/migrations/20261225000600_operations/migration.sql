ALTER TYPE "RefusalCause" ADD VALUE 'RATE_LIMITED';
ALTER TYPE "RefusalCause" ADD VALUE 'TOO_MANY_NAMES';

CREATE TYPE "NameKind" AS ENUM ('MEMBER', 'MODEL', 'SOURCE');

CREATE TABLE "seen_names" (
    "org_id" INTEGER NOT NULL,
    "kind" "NameKind" NOT NULL,
    "hash" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "ordinal" INTEGER NOT NULL,

    CONSTRAINT "seen_names_pkey" PRIMARY KEY ("org_id","hash","kind")
);

CREATE INDEX "seen_names_day_org_id_ordinal_idx" ON "seen_names"("day", "org_id", "ordinal");

CALL confine_to_tenant('seen_names');
CALL open_to_service('seen_names', 'SELECT');
CALL open_to_service('seen_names', 'INSERT');
