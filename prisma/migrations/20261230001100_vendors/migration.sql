CREATE TYPE "BillPart" AS ENUM ('TOKENS', 'SEATS', 'BOTH');

CREATE TYPE "AdjustmentCause" AS ENUM ('BILL', 'CHARGE', 'PRICE', 'IMPORT', 'LATE_TELEMETRY', 'ROSTER', 'SETTINGS', 'RELEASE', 'CORRECTION');

CREATE TYPE "BillingScope" AS ENUM ('VENDOR', 'KEY', 'ACCOUNT');

ALTER TYPE "BillingRule" ADD VALUE 'API_KEY';
ALTER TYPE "BillingRule" ADD VALUE 'GOOGLE_SIGN_IN';
ALTER TYPE "BillingRule" ADD VALUE 'SETTLED';
ALTER TYPE "BillingRule" ADD VALUE 'VENDOR_DEFAULT';

ALTER TYPE "ContractTermKind" ADD VALUE 'SURCHARGE';

ALTER TYPE "InvoiceSource" ADD VALUE 'ANALYTICS_COST';
ALTER TYPE "InvoiceSource" ADD VALUE 'CONSOLE_CSV';
ALTER TYPE "InvoiceSource" ADD VALUE 'SPEND_CSV';

DROP INDEX "contract_terms_org_id_kind_subject_first_day_last_day_key";

ALTER TABLE "closed_months" ADD COLUMN     "causes" "AdjustmentCause"[] DEFAULT ARRAY[]::"AdjustmentCause"[];

ALTER TABLE "contract_terms" ADD COLUMN     "vendor" TEXT NOT NULL DEFAULT '';

ALTER TABLE "profiles" ADD COLUMN     "account" TEXT,
ADD COLUMN     "service_tier" TEXT,
ADD COLUMN     "vendor" TEXT NOT NULL DEFAULT 'Anthropic';

ALTER TABLE "roster_entries" DROP CONSTRAINT "roster_entries_pkey",
ADD COLUMN     "vendor" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "roster_entries_pkey" PRIMARY KEY ("org_id", "member_id", "vendor", "fact", "first_day");

ALTER TABLE "statement_lines" DROP CONSTRAINT "statement_lines_pkey",
ADD COLUMN     "causes" "AdjustmentCause"[] DEFAULT ARRAY[]::"AdjustmentCause"[],
ADD COLUMN     "charge_id" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "other_charges_cents" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "seat_bill_difference_cents" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "token_bill_difference_cents" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "vendor" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "statement_lines_pkey" PRIMARY KEY ("org_id", "month", "for_month", "member_id", "team_id", "cost_center_id", "vendor", "charge_id");

CREATE TABLE "vendor_accounts" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "is_default" BOOLEAN NOT NULL DEFAULT false,
    "workspaces" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "products" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "sealed_key" TEXT,
    "pulled_at" TIMESTAMPTZ(3),
    "pull_error" TEXT,
    "pull_due_at" TIMESTAMPTZ(3),
    "pull_from" DATE,

    CONSTRAINT "vendor_accounts_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "bookings" (
    "org_id" INTEGER NOT NULL,
    "vendor" TEXT NOT NULL,
    "part" "BillPart" NOT NULL,
    "from_month" TEXT NOT NULL,
    "billed" BOOLEAN NOT NULL,

    CONSTRAINT "bookings_pkey" PRIMARY KEY ("org_id","vendor","part","from_month")
);

CREATE TABLE "charges" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "amount_nanos" BIGINT NOT NULL,
    "first_month" TEXT NOT NULL,
    "last_month" TEXT NOT NULL,
    "member_id" INTEGER,
    "team_id" INTEGER,
    "cost_center_id" INTEGER,
    "removed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "charges_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "billing_settings" (
    "org_id" INTEGER NOT NULL,
    "scope" "BillingScope" NOT NULL,
    "subject" TEXT NOT NULL,
    "mode" "BillingMode" NOT NULL,

    CONSTRAINT "billing_settings_pkey" PRIMARY KEY ("org_id","scope","subject")
);

-- The bills so far go to each organisation's default account. Row security would hide them from this statement.
ALTER TABLE "invoice_lines" NO FORCE ROW LEVEL SECURITY, ADD COLUMN "account_id" INTEGER, ADD COLUMN "last_day" DATE,
ADD COLUMN "product" TEXT NOT NULL DEFAULT '', ADD COLUMN "workspace" TEXT NOT NULL DEFAULT '';
ALTER TABLE "invoice_totals" NO FORCE ROW LEVEL SECURITY, ADD COLUMN "account_id" INTEGER, ADD COLUMN "covers" "BillPart";
ALTER TABLE "orgs" NO FORCE ROW LEVEL SECURITY;

INSERT INTO vendor_accounts (org_id, name, vendor, is_default)
SELECT org_id, 'Default', 'Anthropic', true FROM (SELECT org_id FROM invoice_lines UNION SELECT org_id FROM invoice_totals) billed
ORDER BY org_id;
UPDATE invoice_lines l SET account_id = a.id, last_day = utc_day FROM vendor_accounts a WHERE a.org_id = l.org_id;
UPDATE invoice_totals t SET account_id = a.id, covers = (CASE WHEN includes_seats THEN 'BOTH' ELSE 'TOKENS' END)::"BillPart"
FROM vendor_accounts a WHERE a.org_id = t.org_id;

ALTER TABLE "invoice_lines" DROP CONSTRAINT "invoice_lines_pkey", ALTER COLUMN "last_day" SET NOT NULL,
ADD CONSTRAINT "invoice_lines_pkey" PRIMARY KEY ("org_id", "utc_day", "account_id", "source", "model_id", "member_id", "workspace", "product", "charge");

ALTER TABLE "invoice_totals" DROP CONSTRAINT "invoice_totals_pkey", DROP COLUMN "includes_seats",
ADD CONSTRAINT "invoice_totals_pkey" PRIMARY KEY ("org_id", "month", "account_id", "covers");

CREATE UNIQUE INDEX "vendor_accounts_org_id_id_key" ON "vendor_accounts"("org_id", "id");

CREATE INDEX "charges_org_id_id_idx" ON "charges"("org_id", "id");

CREATE UNIQUE INDEX "contract_terms_org_id_kind_subject_vendor_first_day_last_da_key" ON "contract_terms"("org_id", "kind", "subject", "vendor", "first_day", "last_day");

ALTER TABLE "vendor_accounts" ADD CONSTRAINT "vendor_accounts_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "invoice_lines" ADD CONSTRAINT "invoice_lines_org_id_account_id_fkey" FOREIGN KEY ("org_id", "account_id") REFERENCES "vendor_accounts"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "invoice_totals" ADD CONSTRAINT "invoice_totals_org_id_account_id_fkey" FOREIGN KEY ("org_id", "account_id") REFERENCES "vendor_accounts"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "bookings" ADD CONSTRAINT "bookings_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "charges" ADD CONSTRAINT "charges_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "charges" ADD CONSTRAINT "charges_org_id_member_id_fkey" FOREIGN KEY ("org_id", "member_id") REFERENCES "members"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "charges" ADD CONSTRAINT "charges_org_id_team_id_fkey" FOREIGN KEY ("org_id", "team_id") REFERENCES "labels"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "charges" ADD CONSTRAINT "charges_org_id_cost_center_id_fkey" FOREIGN KEY ("org_id", "cost_center_id") REFERENCES "labels"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "billing_settings" ADD CONSTRAINT "billing_settings_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "invoice_lines" FORCE ROW LEVEL SECURITY;
ALTER TABLE "invoice_totals" FORCE ROW LEVEL SECURITY;
ALTER TABLE "orgs" FORCE ROW LEVEL SECURITY;
CALL confine_to_tenant('vendor_accounts');
CALL confine_to_tenant('bookings');
CALL confine_to_tenant('charges');
CALL confine_to_tenant('billing_settings');
CALL open_to_service('vendor_accounts', 'SELECT');
