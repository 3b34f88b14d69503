/** Admin, viewer, team lead, member, ingest key and operator, by their first letters. `-` is a caller with no key. */
export const CALLERS = 'AVTMIO-';
const READERS = 'AVTM';

const each = (callers: string, names: string): Record<string, string> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s*[,\n]\s*/)
      .map((name) => [name, callers]),
  );

/** Who may ask for each field. What lies below one is open to the same callers, as far as it is about their own. */
export const FIELDS = {
  Query: { ...each(READERS, 'me, org'), orgs: 'O' },
  Org: {
    ...each(
      READERS,
      `id, name, timeZone, today, fiscalYearStart, defaultBillingMode, isDemo, hasRequests, pendingBatches, freshness
       privacyMode, minGroupSize, retentionDays, sealedBefore
       spend, tags, knownNames, session, members, quota, budget, budgets, alert, alerts`,
    ),
    ...each('AVT', 'statement, closedMonths'),
    ...each('AVM', 'roster'),
    ...each(
      'AV',
      `teams, costCenters, alertRules, sourceMappings, contractTerms, unpricedModels, invoiceComparisons, seatAdvice
       restatements, voidings, unknownSources, refusedExports, upload, uploads
       vendors, vendorAccounts, bookings, charges, billingSettings, seatDoubts, stops, cashOutlook`,
    ),
    ...each(
      'A',
      `keys, accounts, accountAfterMerge, signIns, auditLog, destinations, failedBatches, rollupCheck, clientSettings
       erasurePreview, heldRequests, installationLinks, emailDomains, outsideAddresses`,
    ),
  },
  Mutation: {
    ...each('O', 'createOrg, issueAdminKey, suspendOrg, resumeOrg, removeOrg'),
    ...each('M', 'reportQuota'),
    ...each(
      'A',
      `updateOrg, updatePrivacy, deleteOrg, createKey, updateKey, rotateKey, endKeyOverlap, revokeKey
       setRole, createSignInLink, revokeSignIn, nameMember, mergeMember, unmergeMember, eraseMember
       createBudget, updateBudget, deleteBudget, createAlertRule, updateAlertRule, deleteAlertRule
       createSlackDestination, updateSlackDestination, deleteDestination, sendTestMessage, resendAlert
       createWebhookDestination, updateWebhookDestination, rotateWebhookSecret
       editRoster, setDiscount, setModelRates, setModelAlias, removeContractTerm, mapSource, unmapSource
       setInvoiceTotal, removeInvoice, closeMonth, retryFailedBatches, rebuildRollups, restate
       voidRequests, undoVoiding, admitHeldRequests, dropHeldRequests
       mergeMembers, acceptLinkOffers, undoLink, addTag, removeTag, setSurcharge, setBilling, setBooking
       createVendorAccount, updateVendorAccount, pullVendorAccount, deleteVendorAccount, addCharge, updateCharge, removeCharge
       grantExtra, stopWork, releaseWork`,
    ),
  },
};

const PAGES =
  'sign-in outcomes savings narration breakdown members sessions adoption budgets statements data-health settings connect'.split(
    ' ',
  );

export const ROUTES = {
  ...each(
    CALLERS,
    `GET /health/live, GET /health/ready, GET /, GET /explorer, GET /assets/:file
     ${PAGES.map((page) => `GET /${page}, GET /${page}/*`)}
     GET /auth/options, GET /auth/provider, GET /auth/callback`,
  ),
  // These take a post from the dashboard's own page alone, whatever key comes with it.
  ...each('', 'POST /auth/sign-in, POST /auth/sign-out, POST /auth/switch'),
  ...each('O', 'GET /metrics'),
  ...each(`${READERS}O`, 'GET /graphql, POST /graphql'),
  ...each('I', 'POST /v1/logs, POST /v1/metrics, POST /v1/traces, POST /v1/verdict'),
  ...each('AI', 'POST /v1/uploads'),
  ...each('AVI', 'GET /v1/uploads/:id'),
  ...each('A', 'POST /v1/roster, POST /v1/invoices'),
  ...each('AV', 'GET /v1/statements/:month.csv, GET /v1/focus/:month.csv'),
  ...each(
    READERS,
    `GET /v1/reports/breakdown.csv, GET /v1/reports/trend.csv, GET /v1/reports/sessions.csv, GET /v1/reports/requests.csv
     GET /v1/reports/overview.csv, GET /v1/sessions/:id/agents.csv, GET /v1/sessions/:id/requests.csv`,
  ),
  // For a key that is a person's.
  ...each('M', 'GET /v1/me/export'),
};
