import { promisify } from 'node:util';
import {
  type handleUnaryCall,
  logVerbosity,
  Server,
  ServerCredentials,
  setLogVerbosity,
} from '@grpc/grpc-js';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { GRPC_METHODS, NAME_HEADER, type Signal } from '@tokentab/telemetry';
import { Admission } from '../access';
import { Exports, MAX_EXPORT_BYTES } from './exports';
import { credentialOfCall, gate, refuseCall } from './grpc-gate';

/** By then a client has given up on its call. */
const GRACE_MS = 10_000;

/** Messages stay bytes: the telemetry lib reads only the fields that it wants. */
const asBytes = (bytes: Buffer): Buffer => bytes;

/** OTLP/gRPC in plain text. */
@Injectable()
export class GrpcServer implements BeforeApplicationShutdown {
  private readonly server: Server;

  constructor(admission: Admission, exports: Exports) {
    // It would print a failed bind by itself, beside the one line that we print.
    setLogVerbosity(logVerbosity.NONE);
    this.server = new Server({
      'grpc.max_receive_message_length': MAX_EXPORT_BYTES,
      'grpc.enable_channelz': 0,
      interceptors: [gate(admission, exports)],
    });
    for (const signal of ['logs', 'metrics', 'traces'] as const)
      this.server.register(GRPC_METHODS[signal], exportHandler(exports, signal), asBytes, asBytes, 'unary');
  }

  /** `address` is `host:port`. Returns the port. */
  listen(address: string): Promise<number> {
    return promisify(this.server.bindAsync.bind(this.server))(address, ServerCredentials.createInsecure());
  }

  /** Lets the calls under way finish. */
  beforeApplicationShutdown(): Promise<void> {
    return shutDown(this.server);
  }
}

function exportHandler(exports: Exports, signal: Signal): handleUnaryCall<Buffer, Buffer> {
  return ({ metadata, request: body }, answer) => {
    const credential = credentialOfCall(metadata);
    const accept = async (): Promise<Buffer> =>
      exports.accept(credential, {
        signal,
        encoding: 'protobuf',
        body,
        senderName: metadata.get(NAME_HEADER)[0]?.toString(),
      });
    accept().then(
      (reply) => answer(null, reply),
      async (error: unknown) => answer(await refuseCall(exports, error, credential)),
    );
  };
}

function shutDown(server: Server): Promise<void> {
  return new Promise((resolve) => {
    const deadline = setTimeout(() => {
      server.forceShutdown();
      resolve();
    }, GRACE_MS);
    server.tryShutdown(() => {
      clearTimeout(deadline);
      resolve();
    });
  });
}
