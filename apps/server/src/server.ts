import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { createFirstOrg, createSignInLink, type NewOrg, type Ticket } from '@tokentab/orgs';
import {
  type Clock,
  connectAtStart,
  createLog,
  Database,
  type Log,
  machineTimeZone,
  migrate,
  PrivatePostgres,
  type Settings,
  StartupError,
  storedSecret,
  summarise,
  systemClock,
} from '@tokentab/platform';
import { closeGracefully, createApp } from './app';
import { type Config, INTERVALS, type Intervals, PublicAddress } from './core/config';
import { HealthController } from './health/health.controller';
import { GrpcServer } from './ingest/grpc-server';
import { Workers } from './jobs/workers';

export interface RunningServer {
  /** Where it listens. */
  url: string;
  /** Where it takes OTLP/gRPC. Set with the ingest role alone. */
  grpcUrl?: string;
  publicUrl: string;
  config: Config;
  app: INestApplicationContext;
  /** Set on the first start alone. */
  firstOrg?: NewOrg & { link: Ticket };
  stop(): Promise<void>;
}

export interface ServerOptions {
  clock?: Clock;
  log?: Log;
  intervals?: Partial<Intervals>;
}

export async function startServer(
  settings: Settings,
  { clock = systemClock, log = createLog(settings.LOG_LEVEL), intervals }: ServerOptions = {},
): Promise<RunningServer> {
  const cleanUps: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };

  try {
    const operatorToken =
      settings.OPERATOR_TOKEN ?? storedSecret(join(settings.DATA_DIR, 'operator-token'), 'tt_operator_');
    const secretKey = settings.SECRET_KEY ?? storedSecret(join(settings.DATA_DIR, 'secret-key'));
    let databaseUrl = settings.DATABASE_URL;
    if (!databaseUrl) {
      const postgres = await PrivatePostgres.start(settings.DATA_DIR, log);
      cleanUps.push(() => postgres.stop());
      databaseUrl = postgres.url;
    }
    const directDatabaseUrl = settings.DIRECT_DATABASE_URL ?? databaseUrl;
    const databaseRole = await migrate(directDatabaseUrl, { log });
    // Else a fault in the pooler's URL would first show in some query, with no remedy.
    if (databaseUrl !== directDatabaseUrl) await (await connectAtStart(databaseUrl)).end();
    const config: Config = {
      ...settings,
      DATABASE_URL: databaseUrl,
      DIRECT_DATABASE_URL: directDatabaseUrl,
      OPERATOR_TOKEN: operatorToken,
      SECRET_KEY: secretKey,
      databaseRole,
      intervals: { ...INTERVALS, ...intervals },
    };

    const app = await createApp(config, clock, log);
    cleanUps.push(() => closeGracefully(app));
    const database = app.get(Database);
    await app.init();
    await app.listen(settings.PORT, settings.HOST).catch((error: unknown) => {
      throw cannotListen(error, 'PORT', settings);
    });
    const url = urlOf(settings.HOST, (app.getHttpServer().address() as AddressInfo).port);
    const publicUrl = (app.get(PublicAddress).url = settings.PUBLIC_URL ?? url);

    let grpcUrl: string | undefined;
    if (settings.ROLES.includes('ingest')) {
      const port = await app
        .get(GrpcServer)
        .listen(addressOf(settings.HOST, settings.GRPC_PORT))
        .catch((error: unknown) => {
          throw cannotListen(error, 'GRPC_PORT', settings);
        });
      grpcUrl = urlOf(settings.HOST, port);
    }
    await app.get(Workers).start();

    // Last, so that a start that fails can't use up the one showing of the keys.
    const firstOrg = await database.acrossOrgs(async (tx) => {
      const made = settings.CREATE_FIRST_ORG ? await createFirstOrg(tx, machineTimeZone()) : undefined;
      return (
        made && {
          ...made,
          link: await createSignInLink({ orgId: made.org.id, tx }, made.adminKeyId, clock.now()),
        }
      );
    });
    cleanUps.push(() => {
      // Not ready and still serving, until a load balancer has noticed: a client doesn't retry a closed port.
      app.get(HealthController).isStopping = true;
      return sleep(settings.SHUTDOWN_DELAY_SECONDS * 1000);
    });
    return { url, grpcUrl, publicUrl, config, app, firstOrg, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function cannotListen(error: unknown, setting: 'PORT' | 'GRPC_PORT', settings: Settings): StartupError {
  const address = addressOf(settings.HOST, settings[setting]);
  return new StartupError(
    summarise(error).includes('EADDRINUSE')
      ? `${address} is already in use. Stop what is using it, or set ${setting}.`
      : `Can't listen on ${address}. Check HOST and ${setting}: ${summarise(error)}`,
  );
}

function urlOf(host: string, port: number): string {
  return `http://${addressOf(host === '0.0.0.0' || host === '::' ? 'localhost' : host, port)}`;
}

function addressOf(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}
