import { type Route, setupCommandLine } from '@tokentab/telemetry';
import { type Diagnosis, shownUrl } from './diagnoses';
import { type Outcome, probe, readinessBehind } from './probe';
import { isLoopback } from './routes';

/** Probes one route. `agentId` is the agent whose settings gave it. */
export async function checkRoute(route: Route, agentId?: string): Promise<Diagnosis[]> {
  const setUp = route.managed
    ? 'Ask whoever manages these settings to change them.'
    : `Run "${setupCommandLine(agentId)}".`;
  const { signal, protocol, url, origin, headers } = route;
  const level = signal === 'logs' ? 'fault' : 'warning';
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    return [
      {
        level,
        what: `${shownUrl(url)}, from ${origin}, is not an http:// or https:// address.`,
        remedy: setUp,
      },
    ];

  const { outcome, detail } = await probe(route);
  if (outcome === 'taken') {
    const taken: Diagnosis = { level: 'ok', what: `${shownUrl(url)} takes ${signal} over ${protocol}.` };
    return signal === 'logs' ? [taken, ...(await doubtsAbout(route))] : [taken];
  }
  if (route.hasHeadersHelper && (outcome === 'bad key' || outcome === 'wrong role')) {
    const what = `${shownUrl(url)} answers, but the key comes from a helper program, which this check doesn't run.`;
    return [{ level: 'warning', what, remedy: "Check the helper's key with --url and --key." }];
  }

  const newKey = `An admin can give out an ingest key. ${setUp}`;
  const explanations: Record<Exclude<Outcome, 'taken'>, [what: string, remedy: string]> = {
    unreachable: [
      "can't be reached",
      "Check that the service runs, and the address and network. HTTP goes to the service's PORT, and gRPC to its GRPC_PORT.",
    ],
    'bad key': [
      headers.authorization
        ? 'refuses the key: it is unknown, revoked or rotated, or not sent as "Bearer KEY"'
        : 'wants a key, and none is set',
      newKey,
    ],
    'wrong role': headers.authorization?.includes('tt_ingest_')
      ? [
          'refuses the key: its organisation is suspended, or a proxy forbids the request',
          "Ask the service's operator.",
        ]
      : ['refuses the key: it is not an ingest key', newKey],
    unavailable: [
      "can't take exports just now",
      "Try again, then ask its operator to look at the service's log.",
    ],
    'not OTLP': [`does not take OTLP ${signal}`, `It must be the service's own address. ${setUp}`],
  };
  const [what, remedy] = explanations[outcome];
  return [{ level, what: `${shownUrl(url)} ${what} (${detail}). The address is from ${origin}.`, remedy }];
}

async function doubtsAbout(route: Route): Promise<Diagnosis[]> {
  const doubts: Diagnosis[] = [];
  if (route.url.startsWith('http:') && !isLoopback(route.url)) {
    const remedy = 'Put the service behind TLS, and use its https:// address.';
    doubts.push({ level: 'warning', what: 'The key travels unencrypted.', remedy });
  }
  const readiness = route.protocol === 'grpc' ? undefined : await readinessBehind(route);
  if (readiness === 'not ready') {
    const remedy = "Ask its operator to look at the service's database.";
    doubts.push({ level: 'fault', what: "The service answers, but can't store exports just now.", remedy });
  }
  if (readiness === 'unknown') {
    const remedy =
      'If it is a Collector, see that it forwards logs and metrics to Tokentab with an ingest key.';
    doubts.push({ level: 'warning', what: 'What took the probe does not answer as Tokentab.', remedy });
  }
  return doubts;
}
