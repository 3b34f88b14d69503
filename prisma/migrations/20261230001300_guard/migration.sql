CREATE TYPE "OnLimit" AS ENUM ('ALERT', 'WARN', 'STOP');

ALTER TYPE "BudgetMeasure" ADD VALUE 'CASH';

ALTER TYPE "BudgetScope" ADD VALUE 'COST_CENTER';
ALTER TYPE "BudgetScope" ADD VALUE 'EACH_COST_CENTER';

ALTER TYPE "Period" ADD VALUE 'QUARTER';
ALTER TYPE "Period" ADD VALUE 'YEAR';

ALTER TABLE "alert_rules" ADD COLUMN     "stops" BOOLEAN;

ALTER TABLE "budgets" ADD COLUMN     "cost_center_id" INTEGER,
ADD COLUMN     "group_limits" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "on_limit" "OnLimit" NOT NULL DEFAULT 'ALERT',
ADD COLUMN     "past_limits" JSONB NOT NULL DEFAULT '[]';

ALTER TABLE "orgs" ADD COLUMN     "fiscal_year_start" INTEGER NOT NULL DEFAULT 1;

CREATE TABLE "budget_extras" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "budget_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL DEFAULT 0,
    "label_id" INTEGER NOT NULL DEFAULT 0,
    "amount_nanos" BIGINT NOT NULL,

    CONSTRAINT "budget_extras_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "guards" (
    "org_id" INTEGER NOT NULL,
    "verdicts" JSONB NOT NULL DEFAULT '[]',
    "version" INTEGER NOT NULL DEFAULT 0,
    "checked_change_id" BIGINT,
    "quiet_below_nanos" DECIMAL(38,0),
    "due_at" TIMESTAMPTZ(3),
    "rests_until" TIMESTAMPTZ(3),

    CONSTRAINT "guards_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "stops" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "member_id" INTEGER NOT NULL,
    "session_id" INTEGER NOT NULL DEFAULT 0,
    "rule_id" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "stops_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "guard_warnings" (
    "org_id" INTEGER NOT NULL,
    "member_id" INTEGER NOT NULL,
    "mark" TEXT NOT NULL,
    "ends_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "guard_warnings_pkey" PRIMARY KEY ("org_id","member_id","mark")
);

CREATE TABLE "guard_askers" (
    "org_id" INTEGER NOT NULL,
    "member_id" INTEGER NOT NULL,
    "utc_day" DATE NOT NULL,

    CONSTRAINT "guard_askers_pkey" PRIMARY KEY ("org_id","member_id")
);

CREATE INDEX "budget_extras_org_id_budget_id_idx" ON "budget_extras"("org_id", "budget_id");

CREATE UNIQUE INDEX "stops_org_id_member_id_session_id_key" ON "stops"("org_id", "member_id", "session_id");

ALTER TABLE "budgets" ADD CONSTRAINT "budgets_org_id_cost_center_id_fkey" FOREIGN KEY ("org_id", "cost_center_id") REFERENCES "labels"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "budget_extras" ADD CONSTRAINT "budget_extras_org_id_budget_id_fkey" FOREIGN KEY ("org_id", "budget_id") REFERENCES "budgets"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "guards" ADD CONSTRAINT "guards_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "stops" ADD CONSTRAINT "stops_org_id_member_id_fkey" FOREIGN KEY ("org_id", "member_id") REFERENCES "members"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "guard_warnings" ADD CONSTRAINT "guard_warnings_org_id_member_id_fkey" FOREIGN KEY ("org_id", "member_id") REFERENCES "members"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "guard_askers" ADD CONSTRAINT "guard_askers_org_id_member_id_fkey" FOREIGN KEY ("org_id", "member_id") REFERENCES "members"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL confine_to_tenant('budget_extras');
CALL confine_to_tenant('guards');
CALL confine_to_tenant('stops');
CALL confine_to_tenant('guard_warnings');
CALL confine_to_tenant('guard_askers');
CALL open_to_service('guards', 'SELECT');
