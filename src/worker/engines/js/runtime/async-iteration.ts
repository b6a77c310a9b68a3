import { Style } from './conventions.ts';
import { type Body, type Fn, invoke, type Note, type Twin } from './calling.ts';
import type { Driver } from './driver.ts';

type Method = 'next' | 'throw' | 'return';
type Step = IteratorResult<unknown, unknown>;

/** One `for await` loop. */
class AsyncLoop {
  value: unknown = undefined;
  private open = false;
  private readonly isAsync: boolean;
  private readonly iterator: Iterator<unknown>;

  constructor(
    private readonly driver: Driver,
    source: AsyncIterable<unknown> & Iterable<unknown>,
    private readonly place: number,
  ) {
    this.isAsync = !!source?.[Symbol.asyncIterator];
    if (!this.isAsync && !source?.[Symbol.iterator]) throw new TypeError('value is not async iterable');
    this.iterator = (this.isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]()) as Iterator<unknown>;
  }

  /** Takes the next value, and returns whether there was one. */
  *next(method: Method = 'next', sent?: unknown): Body<boolean> {
    const { driver, iterator, place } = this;
    this.open = false;
    const result = yield* invoke(iterator[method], [sent], iterator);
    const { done, value } = (yield* driver.awaiting(result, place)) as Step;
    this.value = this.isAsync ? value : yield* driver.awaiting(value, place);
    return (this.open = !done);
  }

  *close(): Body<void> {
    if (this.open && this.iterator.return) yield* this.next('return');
  }

  get takesErrors(): boolean {
    return !!this.iterator.throw;
  }
}

/** A value that an async generator gives to its reader. Whatever else it yields is for the driver. */
class Yielded {
  constructor(readonly value: unknown) {}
}

/** Async generators and `for await`, which the compiler has turned into twins. */
export class AsyncIteration {
  readonly prototype = {
    [Symbol.toStringTag]: 'AsyncGenerator',
    [Symbol.asyncIterator]() {
      return this;
    },
  };
  /** Each generator's body, and the promise of its latest step while one is under way. */
  private readonly states = new WeakMap<object, { readonly body: Body; latest?: object }>();

  constructor(private readonly driver: Driver) {}

  /** Gives generators their methods, which are twins themselves. */
  install(make: (name: string, twin: Twin, style: number) => Fn): void {
    const step = this.step.bind(this);
    for (const method of ['next', 'throw', 'return'] as const) {
      const twin = function (this: object, sent: unknown): Body {
        return step(this, method, sent);
      };
      Object.assign(this.prototype, { [method]: make(method, twin, Style.async) });
    }
  }

  generator(body: Body): object {
    const generator = Object.create(this.prototype) as object;
    this.states.set(generator, { body });
    return generator;
  }

  loop(source: never, place: number): AsyncLoop {
    return new AsyncLoop(this.driver, source, place);
  }

  *yield(value: unknown, place: number): Body {
    return yield new Yielded(yield* this.driver.awaiting(value, place)) as unknown as Note;
  }

  *yieldAll(source: never, place: number): Body {
    const loop = this.loop(source, place);
    try {
      let [method, sent]: [Method, unknown] = ['next', undefined];
      while (yield* loop.next(method, sent)) {
        try {
          [method, sent] = ['next', yield new Yielded(loop.value) as unknown as Note];
        } catch (error) {
          if (!loop.takesErrors) throw error;
          [method, sent] = ['throw', error];
        }
      }
      return loop.value;
    } finally {
      yield* loop.close();
    }
  }

  /** Runs a generator to its next value, once the steps that were asked for earlier are over. */
  private *step(generator: object, method: Method, sent: unknown): Body<Step> {
    const { driver } = this;
    const state = this.states.get(generator)!;
    const { body, latest } = state;
    const own = (state.latest = driver.promises.create());
    try {
      if (latest) yield* driver.awaiting(latest);
      let step = body[method](method === 'return' ? yield* driver.awaiting(sent) : sent);
      while (!step.done && !(step.value instanceof Yielded)) {
        try {
          [method, sent] = ['next', yield step.value];
        } catch (error) {
          [method, sent] = ['throw', error];
        }
        step = body[method](sent);
      }
      return step.done
        ? { value: step.value, done: true }
        : { value: (step.value as unknown as Yielded).value, done: false };
    } finally {
      if (state.latest === own) state.latest = undefined;
      driver.promises.settle(own, false, undefined);
    }
  }
}
