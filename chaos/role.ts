import { freePort } from '@tokentab/platform';
import { Program, TOKENTAB } from '@tokentab/testing';

const START_ATTEMPTS = 30;

/** One of the service's processes, on a port of its own, as a supervisor would run it. */
export class Role {
  /** Set where it ended although nobody had told it to. */
  crash?: string;
  /** The build that it next starts as. */
  command = TOKENTAB;
  private program?: Program;

  private constructor(
    private readonly env: Record<string, string | undefined>,
    private readonly port: number,
  ) {}

  static async prepare(env: Record<string, string | undefined>): Promise<Role> {
    return new Role(env, await freePort());
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** A process that finds Postgres away exits, and is started again. */
  async start(attempts = START_ATTEMPTS): Promise<void> {
    const program = (this.program = new Program([this.command, 'serve'], {
      ...this.env,
      PORT: String(this.port),
      GRPC_PORT: '0',
    }));
    try {
      await program.listening();
    } catch (error) {
      if (attempts > 1) return this.start(attempts - 1);
      throw error;
    }
    void program.exited.then(() => {
      if (this.program === program)
        this.crash = `The ${this.env.ROLES} role ended:\n${program.stderr.slice(-2000)}`;
    });
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    const { program } = this;
    this.program = undefined;
    await program?.stop(signal);
  }

  async restart(signal: NodeJS.Signals): Promise<void> {
    await this.stop(signal);
    await this.start();
  }

  signal(signal: NodeJS.Signals): void {
    this.program?.child.kill(signal);
  }
}
