/** A place in a script or scene. Lines count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

/** For what has no place. The main thread puts the actor's script in its stead. */
export const nowhere: Place = { file: '', line: 0 };

/** What went wrong, and where. The message does not repeat the place. */
export interface Problem extends Place {
  readonly message: string;
}

/** An error that ends a script. */
export interface Failure extends Problem {
  /** The calls in other files that led to it, innermost first. */
  readonly callers?: readonly Place[];
}

/**
 * Bad input, found by code that does not know where it came from. A worker raises it in the
 * calling script, which adds the place; the host API lets it reach its caller.
 */
export class Mistake extends TypeError {}

/** A problem as an exception: a script that does not compile, or a scene that does not load. */
export class SourceError extends Error implements Problem {
  override readonly name = 'SourceError';
  readonly file: string;
  readonly line: number;

  constructor({ file, line, message }: Problem) {
    super(message);
    this.file = file;
    this.line = line;
    // An uncaught error is shown by its stack, which would otherwise lack the place.
    this.stack = `${file}:${line}: ${message}\n${this.stack?.split('\n').slice(1).join('\n')}`;
  }
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  return typeof message === 'string' && message ? message : String(error);
}
