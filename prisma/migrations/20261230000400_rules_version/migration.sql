ALTER TABLE "orgs" ADD COLUMN     "rules_version" INTEGER;

ALTER TABLE "profiles" ADD COLUMN     "model_reading" TEXT,
ADD COLUMN     "source_reading" TEXT;

CREATE TABLE "rule_sets" (
    "version" INTEGER NOT NULL,
    "release" INTEGER NOT NULL,
    "price_list" JSONB NOT NULL,

    CONSTRAINT "rule_sets_pkey" PRIMARY KEY ("version")
);

-- What is stored was decided under the first release's rules, with the price list that a worker last applied.
INSERT INTO rule_sets (version, release, price_list) SELECT 1, 1, entries FROM applied_price_list;
UPDATE orgs SET rules_version = (SELECT max(version) FROM rule_sets);
DROP TABLE "applied_price_list";

-- A name that an admin mapped or aliased looks changed by this, and is restated once to no effect.
UPDATE profiles p SET
  source_reading = used.category || CASE WHEN used.in_shares THEN '' ELSE ' outside shares' END,
  model_reading = l.key || CASE WHEN p.model ~* '(^|/)(?!global\.)[a-z-]+\.anthropic\.' THEN ' regional' ELSE '' END
FROM (SELECT DISTINCT profile_id, category, in_shares, model_id FROM profile_days) used JOIN labels l ON l.id = used.model_id
WHERE p.id = used.profile_id;

ALTER TABLE rule_sets ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY anyone ON rule_sets FOR SELECT USING (true);
CALL open_to_service('rule_sets', 'INSERT');
