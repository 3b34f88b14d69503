CREATE TYPE "BillingMode" AS ENUM ('TOKEN', 'SUBSCRIPTION', 'UNKNOWN');
CREATE TYPE "Role" AS ENUM ('ADMIN', 'VIEWER', 'MEMBER', 'INGEST');
CREATE TYPE "MemberKind" AS ENUM ('EMAIL', 'ENDUSER', 'ACCOUNT', 'INSTALLATION', 'KEY');
CREATE TYPE "LabelKind" AS ENUM ('TEAM', 'COST_CENTER', 'MODEL');
CREATE TYPE "Category" AS ENUM ('MAIN', 'SUBAGENT', 'TOOL', 'NARRATION', 'COMPACTION', 'SUGGESTION', 'HOUSEKEEPING', 'CLASSIFIER', 'OTHER', 'UNATTRIBUTED');
CREATE TYPE "BillingRule" AS ENUM ('OVERRIDE', 'PROVIDER', 'USAGE_BASED_SEAT', 'FAST_MODE', 'REPORTED_PLAN', 'REPORTED_SEAT', 'CHATGPT_SIGN_IN', 'MEMBER_PLAN', 'KEY_DEFAULT', 'ORG_DEFAULT', 'NO_EVIDENCE');
CREATE TYPE "Lane" AS ENUM ('LIVE', 'UPLOAD', 'SET_ASIDE');
CREATE TYPE "RefusalCause" AS ENUM ('UNREADABLE', 'TOO_LARGE', 'UNSUPPORTED', 'INACTIVE_KEY', 'WRONG_ROLE', 'BAD_RECORDS');
CREATE TYPE "BudgetMeasure" AS ENUM ('TOKEN_BILLED_COST', 'SUBSCRIPTION_VALUE', 'TOTAL_COST', 'NARRATION_COST', 'OVERHEAD_COST');
CREATE TYPE "BudgetScope" AS ENUM ('ORG', 'EACH_MEMBER');
CREATE TYPE "Period" AS ENUM ('DAY', 'WEEK', 'MONTH');
CREATE TYPE "RuleKind" AS ENUM ('BUDGET_THRESHOLD');
CREATE TYPE "DeliveryState" AS ENUM ('PENDING', 'DELIVERED', 'FAILED');

CREATE TABLE "orgs" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "time_zone" TEXT NOT NULL,
    "default_billing_mode" "BillingMode" NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "orgs_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "access_keys" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "member_id" INTEGER,
    "default_billing_mode" "BillingMode" NOT NULL DEFAULT 'UNKNOWN',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "access_keys_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "key_secrets" (
    "hash" TEXT NOT NULL,
    "org_id" INTEGER NOT NULL,
    "key_id" INTEGER NOT NULL,
    "hint" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "key_secrets_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "members" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "kind" "MemberKind" NOT NULL,
    "handle" TEXT NOT NULL,
    "name" TEXT,
    "merged_into_id" INTEGER,

    CONSTRAINT "members_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "identities" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "fingerprint" UUID NOT NULL,
    "key_id" INTEGER NOT NULL,
    "email" TEXT,
    "enduser_id" TEXT,
    "account_id" TEXT,
    "installation_id" TEXT,
    "member_id" INTEGER NOT NULL,

    CONSTRAINT "identities_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "labels" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "kind" "LabelKind" NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "labels_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "inbox" (
    "id" BIGSERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "key_id" INTEGER NOT NULL,
    "upload_id" INTEGER,
    "lane" "Lane" NOT NULL,
    "version" SMALLINT NOT NULL,
    "record_count" INTEGER NOT NULL,
    "records" TEXT NOT NULL,
    "received_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "failures" SMALLINT NOT NULL DEFAULT 0,
    "retry_at" TIMESTAMPTZ(3),
    "last_error" TEXT,

    CONSTRAINT "inbox_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "uploads" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "key_id" INTEGER NOT NULL,
    "file_name" TEXT,
    "form" TEXT,
    "bytes" BIGINT NOT NULL DEFAULT 0,
    "taken" BIGINT NOT NULL DEFAULT 0,
    "ignored" BIGINT NOT NULL DEFAULT 0,
    "rejected" BIGINT NOT NULL DEFAULT 0,
    "fresh" BIGINT NOT NULL DEFAULT 0,
    "problems" JSONB NOT NULL DEFAULT '[]',
    "stopped_because" TEXT,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "uploads_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "record_keys" (
    "org_id" INTEGER NOT NULL,
    "key" UUID NOT NULL,
    "utc_day" DATE NOT NULL,

    CONSTRAINT "record_keys_pkey" PRIMARY KEY ("org_id","key")
);

CREATE TABLE "sources" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "sources_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "profiles" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "fingerprint" UUID NOT NULL,
    "coding_agent" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "client_version" TEXT,
    "source" TEXT,
    "provider" TEXT,
    "plan" TEXT,
    "seat_type" TEXT,
    "auth_mode" TEXT,
    "speed" TEXT,
    "status" TEXT,
    "subagent_type" TEXT,
    "skill" TEXT,
    "cache_outcome" TEXT,
    "cache_miss_cause" TEXT,
    "repository" TEXT,
    "team" TEXT,
    "cost_center" TEXT,

    CONSTRAINT "profiles_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "sessions" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "external_id" TEXT NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "requests" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "reported_nanos" BIGINT,
    "cost_nanos" BIGINT NOT NULL,
    "miss_premium_nanos" BIGINT,
    "notes_saving_nanos" BIGINT,
    "org_id" INTEGER NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "profile_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "session_id" INTEGER NOT NULL,
    "input_tokens" INTEGER NOT NULL,
    "output_tokens" INTEGER NOT NULL,
    "cache_read_tokens" INTEGER NOT NULL,
    "cache_write_tokens" INTEGER NOT NULL,
    "reported_1h_tokens" INTEGER,
    "duration_ms" INTEGER,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "cost_center_id" INTEGER NOT NULL,
    "model_id" INTEGER NOT NULL,
    "cache_write_1h_tokens" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "billing_rule" "BillingRule" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "priced" BOOLEAN NOT NULL,
    "fork" BOOLEAN NOT NULL,
    "missed" BOOLEAN NOT NULL,
    "agent_id" TEXT NOT NULL,

    CONSTRAINT "requests_pkey" PRIMARY KEY ("org_id","at","id")
) PARTITION BY RANGE ("at");

CREATE TABLE "org_days" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,

    CONSTRAINT "org_days_pkey" PRIMARY KEY ("org_id","day","category","billing_mode","in_shares")
);

CREATE TABLE "member_days" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,

    CONSTRAINT "member_days_pkey" PRIMARY KEY ("org_id","day","member_id","team_id","source_id","category","billing_mode","in_shares")
);

CREATE TABLE "member_months" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,

    CONSTRAINT "member_months_pkey" PRIMARY KEY ("org_id","day","member_id","team_id","source_id","category","billing_mode","in_shares")
);

CREATE TABLE "member_years" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "source_id" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,

    CONSTRAINT "member_years_pkey" PRIMARY KEY ("org_id","day","member_id","team_id","source_id","category","billing_mode","in_shares")
);

CREATE TABLE "profile_days" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_id" INTEGER NOT NULL,
    "profile_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "cost_center_id" INTEGER NOT NULL,
    "model_id" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "fork" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,
    "misses" BIGINT NOT NULL,
    "miss_premium_nanos" BIGINT NOT NULL,
    "notes_saving_nanos" BIGINT NOT NULL,

    CONSTRAINT "profile_days_pkey" PRIMARY KEY ("org_id","day","member_id","profile_id","team_id","cost_center_id","model_id","category","billing_mode","in_shares","fork")
);

CREATE TABLE "session_days" (
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "session_id" INTEGER NOT NULL,
    "agent_id" TEXT NOT NULL,
    "member_id" INTEGER NOT NULL,
    "profile_id" INTEGER NOT NULL,
    "team_id" INTEGER NOT NULL,
    "cost_center_id" INTEGER NOT NULL,
    "model_id" INTEGER NOT NULL,
    "category" "Category" NOT NULL,
    "billing_mode" "BillingMode" NOT NULL,
    "in_shares" BOOLEAN NOT NULL,
    "fork" BOOLEAN NOT NULL,
    "requests" BIGINT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "reported_nanos" BIGINT NOT NULL,
    "unpriced_requests" BIGINT NOT NULL,
    "misses" BIGINT NOT NULL,
    "miss_premium_nanos" BIGINT NOT NULL,
    "notes_saving_nanos" BIGINT NOT NULL,

    CONSTRAINT "session_days_pkey" PRIMARY KEY ("org_id","day","session_id","agent_id","member_id","profile_id","team_id","cost_center_id","model_id","category","billing_mode","in_shares","fork")
);

CREATE TABLE "agent_runs" (
    "id" BIGSERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "session_id" INTEGER NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "duration_ms" INTEGER NOT NULL,
    "background" BOOLEAN NOT NULL,
    "agent_id" TEXT NOT NULL,
    "subagent_type" TEXT,

    CONSTRAINT "agent_runs_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "cost_series" (
    "org_id" INTEGER NOT NULL,
    "key" UUID NOT NULL,
    "session_id" INTEGER NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "auxiliary" BOOLEAN NOT NULL,
    "cost_nanos" BIGINT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "cost_series_pkey" PRIMARY KEY ("org_id","key")
);

CREATE TABLE "session_sequences" (
    "session_id" INTEGER NOT NULL,
    "org_id" INTEGER NOT NULL,
    "identity_id" INTEGER NOT NULL,
    "runs" TEXT NOT NULL,
    "has_holes" BOOLEAN NOT NULL,

    CONSTRAINT "session_sequences_pkey" PRIMARY KEY ("session_id")
);

CREATE TABLE "ledger_changes" (
    "id" BIGSERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "member_ids" INTEGER[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ledger_changes_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "restatements" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "before" TIMESTAMPTZ(3) NOT NULL,
    "cursor_at" TIMESTAMPTZ(3) NOT NULL,
    "cursor_id" BIGINT NOT NULL DEFAULT 0,
    "total_requests" BIGINT NOT NULL,
    "done_requests" BIGINT NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "restatements_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "refused_exports" (
    "org_id" INTEGER NOT NULL,
    "quarter" TIMESTAMPTZ(3) NOT NULL,
    "key_id" INTEGER NOT NULL,
    "cause" "RefusalCause" NOT NULL,
    "count" INTEGER NOT NULL,
    "last_message" TEXT NOT NULL,

    CONSTRAINT "refused_exports_pkey" PRIMARY KEY ("org_id","quarter","key_id","cause")
);

CREATE TABLE "budgets" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "measure" "BudgetMeasure" NOT NULL,
    "scope" "BudgetScope" NOT NULL,
    "period" "Period" NOT NULL,
    "limit_nanos" BIGINT NOT NULL,
    "threshold_percents" INTEGER[],

    CONSTRAINT "budgets_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "alert_rules" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "kind" "RuleKind" NOT NULL,
    "budget_id" INTEGER,
    "destination_ids" INTEGER[],
    "checked_change_id" BIGINT,

    CONSTRAINT "alert_rules_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "alerts" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "rule_id" INTEGER NOT NULL,
    "period" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "threshold" INTEGER NOT NULL,
    "limit" BIGINT NOT NULL,
    "message_id" INTEGER NOT NULL,

    CONSTRAINT "alerts_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "alert_messages" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "rule_id" INTEGER NOT NULL,
    "notice" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "alert_messages_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "destinations" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "sealed_secret" TEXT NOT NULL,
    "dead_reason" TEXT,
    "not_before" TIMESTAMPTZ(3),

    CONSTRAINT "destinations_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "deliveries" (
    "id" SERIAL NOT NULL,
    "org_id" INTEGER NOT NULL,
    "message_id" INTEGER NOT NULL,
    "destination_id" INTEGER NOT NULL,
    "state" "DeliveryState" NOT NULL DEFAULT 'PENDING',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "plain" BOOLEAN NOT NULL DEFAULT false,
    "last_error" TEXT,
    "delivered_at" TIMESTAMPTZ(3),

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "access_keys_org_id_idx" ON "access_keys"("org_id");
CREATE INDEX "key_secrets_org_id_key_id_idx" ON "key_secrets"("org_id", "key_id");
CREATE INDEX "members_org_id_merged_into_id_idx" ON "members"("org_id", "merged_into_id");
CREATE UNIQUE INDEX "members_org_id_handle_kind_key" ON "members"("org_id", "handle", "kind");
CREATE UNIQUE INDEX "identities_org_id_fingerprint_key" ON "identities"("org_id", "fingerprint");
CREATE UNIQUE INDEX "labels_org_id_key_kind_key" ON "labels"("org_id", "key", "kind");
CREATE INDEX "inbox_org_id_lane_id_idx" ON "inbox"("org_id", "lane", "id");
CREATE INDEX "uploads_org_id_id_idx" ON "uploads"("org_id", "id");
CREATE UNIQUE INDEX "sources_org_id_source_key" ON "sources"("org_id", "source");
CREATE UNIQUE INDEX "profiles_org_id_fingerprint_key" ON "profiles"("org_id", "fingerprint");
CREATE UNIQUE INDEX "sessions_org_id_external_id_key" ON "sessions"("org_id", "external_id");
CREATE INDEX "requests_session_id_idx" ON "requests"("session_id");
CREATE INDEX "session_days_session_id_idx" ON "session_days"("session_id");
CREATE INDEX "agent_runs_org_id_ended_at_idx" ON "agent_runs"("org_id", "ended_at");
CREATE INDEX "agent_runs_session_id_idx" ON "agent_runs"("session_id");
CREATE INDEX "cost_series_session_id_org_id_idx" ON "cost_series"("session_id", "org_id");
CREATE INDEX "cost_series_org_id_last_at_idx" ON "cost_series"("org_id", "last_at");
CREATE INDEX "session_sequences_org_id_has_holes_idx" ON "session_sequences"("org_id", "has_holes");
CREATE INDEX "ledger_changes_org_id_id_idx" ON "ledger_changes"("org_id", "id");
CREATE INDEX "restatements_finished_at_org_id_idx" ON "restatements"("finished_at", "org_id");
CREATE INDEX "budgets_org_id_idx" ON "budgets"("org_id");
CREATE INDEX "alert_rules_org_id_idx" ON "alert_rules"("org_id");
CREATE UNIQUE INDEX "alerts_rule_id_period_subject_threshold_limit_key" ON "alerts"("rule_id", "period", "subject", "threshold", "limit");
CREATE INDEX "alert_messages_org_id_id_idx" ON "alert_messages"("org_id", "id");
CREATE INDEX "destinations_org_id_idx" ON "destinations"("org_id");
CREATE INDEX "deliveries_delivered_at_destination_id_id_idx" ON "deliveries"("delivered_at", "destination_id", "id");
CREATE INDEX "deliveries_message_id_idx" ON "deliveries"("message_id");

-- A batch is read once, so compressing it would only cost time. Dead rows slow every claim: vacuum early.
ALTER TABLE inbox ALTER COLUMN records SET STORAGE EXTERNAL;
ALTER TABLE inbox SET (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, autovacuum_vacuum_cost_delay = 0);

-- Room on each page lets an update stay there, and leave the indexes alone.
ALTER TABLE org_days SET (fillfactor = 70);
ALTER TABLE member_days SET (fillfactor = 85);
ALTER TABLE member_months SET (fillfactor = 70);
ALTER TABLE member_years SET (fillfactor = 70);
ALTER TABLE profile_days SET (fillfactor = 85);
ALTER TABLE session_days SET (fillfactor = 85);
ALTER TABLE session_sequences SET (fillfactor = 85);

-- Security on a parent doesn't cover a partition that is named directly. So partitions live in a schema that
-- the service can't use, and have security with no policy, which shows nothing.
CREATE SCHEMA partitions;

CREATE FUNCTION provide_request_partitions(months date[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET timezone = 'UTC' AS $$
DECLARE
  month timestamptz;
  name text;
BEGIN
  FOR month IN SELECT DISTINCT date_trunc('month', given::timestamptz) FROM unnest(months) given LOOP
    name := 'requests_' || to_char(month, 'YYYY_MM');
    CONTINUE WHEN to_regclass('partitions.' || name) IS NOT NULL;
    LOCK TABLE ONLY requests IN SHARE UPDATE EXCLUSIVE MODE;
    CONTINUE WHEN EXISTS (SELECT FROM pg_tables WHERE schemaname = 'partitions' AND tablename = name);
    -- Attached afterwards, which unlike PARTITION OF blocks no reader or writer.
    EXECUTE format('CREATE TABLE partitions.%I (LIKE requests)', name);
    EXECUTE format('ALTER TABLE partitions.%I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format('ALTER TABLE requests ATTACH PARTITION partitions.%I FOR VALUES FROM (%L) TO (%L)',
      name, month, month + interval '1 month');
  END LOOP;
END $$;

-- Nearly always every key is new, and looking each up first would cost half as much again. False, with nothing
-- stored, where one is not. In the index's order, so that each of its pages is fetched once.
CREATE FUNCTION store_keys_if_all_new(org int, keys uuid[], epoch_days int[]) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO record_keys (org_id, key, utc_day)
  SELECT org, unnest(keys) AS key, date 'epoch' + unnest(epoch_days) ORDER BY key;
  RETURN true;
EXCEPTION WHEN unique_violation THEN
  RETURN false;
END $$;

-- The built-in sum of bigints is a numeric, which takes a report over many groups a third longer.
CREATE AGGREGATE sum_bigint(bigint) (SFUNC = int8pl, STYPE = bigint, INITCOND = 0, COMBINEFUNC = int8pl, PARALLEL = SAFE);

-- A setting inside (SELECT …) is read once a statement, not once a row. After a commit it is empty, not null.
CREATE PROCEDURE confine_to_tenant(target regclass, org_column name DEFAULT 'org_id')
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', target);
  EXECUTE format(
    $policy$CREATE POLICY tenant ON %s USING (%I = (SELECT nullif(current_setting('tokentab.org', true), '')::int))$policy$,
    target, org_column);
END $$;

CREATE PROCEDURE open_to_service(target regclass, command text)
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    $policy$CREATE POLICY %I ON %s FOR %s %s ((SELECT current_setting('tokentab.scope', true)) = 'service')$policy$,
    'service_' || lower(command), target, command, CASE command WHEN 'INSERT' THEN 'WITH CHECK' ELSE 'USING' END);
END $$;

CALL confine_to_tenant('orgs', 'id');
DO $$
DECLARE
  target regclass;
BEGIN
  FOR target IN
    SELECT attrelid FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    WHERE attname = 'org_id' AND relkind IN ('r', 'p') AND relnamespace = 'public'::regnamespace
  LOOP
    CALL confine_to_tenant(target);
  END LOOP;
END $$;

-- What the service does before it knows an organisation: find a key, take an export, find waiting work.
CALL open_to_service('orgs', 'SELECT');
CALL open_to_service('orgs', 'INSERT');
CALL open_to_service('access_keys', 'SELECT');
CALL open_to_service('key_secrets', 'SELECT');
CALL open_to_service('inbox', 'SELECT');
CALL open_to_service('inbox', 'INSERT');
CALL open_to_service('refused_exports', 'ALL');
CALL open_to_service('restatements', 'SELECT');
CALL open_to_service('ledger_changes', 'SELECT');
CALL open_to_service('ledger_changes', 'DELETE');
CALL open_to_service('alert_rules', 'SELECT');
CALL open_to_service('deliveries', 'SELECT');
