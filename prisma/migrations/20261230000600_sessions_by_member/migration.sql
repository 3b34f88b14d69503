CREATE INDEX CONCURRENTLY "session_days_member_id_day_idx" ON "session_days"("member_id", "day");
