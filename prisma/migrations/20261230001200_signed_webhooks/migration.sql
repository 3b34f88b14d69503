ALTER TYPE "DestinationKind" ADD VALUE 'SIGNED_WEBHOOK';

ALTER TABLE "destinations" ADD COLUMN "sealed_signing_secret" TEXT,
ADD COLUMN "sealed_old_signing_secret" TEXT,
ADD COLUMN "overlap_ends_at" TIMESTAMPTZ(3);
