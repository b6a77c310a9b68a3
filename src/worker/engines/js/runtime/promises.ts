// oxlint-disable unicorn/no-thenable
import { type Body, type Callable, ENTERED, type Fn, invoke, type Twin } from './calling.ts';
import { type Jobs, Outcome, type Reaction } from './jobs.ts';

type Settle = (value: unknown) => void;
interface Resolvers {
  promise: object;
  resolve: Settle;
  reject: Settle;
}
type Kind = new (executor: (resolve: Settle, reject: Settle) => void) => object;

export interface Promises {
  /** The class that scripts know as `Promise`. */
  readonly Promise: Kind & { reject(reason: unknown): object; resolve(value: unknown): object };
  create(): object;
  is(value: unknown): boolean;
  settle(promise: object, failed: boolean, value: unknown): void;
  /** Does what `await` does. */
  await(value: unknown, reaction: Reaction): void;
}

/** Promises on the runtime's own queue of jobs. `start` runs a task, so that a callback of `then` may wait. */
export function createPromises(jobs: Jobs, start: (task: Body) => void, callback: (twin: Twin) => Fn): Promises {
  const unresolved = (): void => {};
  let outcomeOf: (value: unknown) => Outcome | undefined;

  function resolve(promise: object, value: unknown): void {
    const outcome = outcomeOf(promise)!;
    let then: unknown;
    try {
      if (value === promise) throw new TypeError('a promise cannot be resolved with itself');
      then = Object(value) === value ? (value as PromiseLike<unknown>).then : undefined;
    } catch (error) {
      return jobs.settle(outcome, true, error);
    }
    if (typeof then !== 'function') return jobs.settle(outcome, false, value);
    jobs.add(() => {
      const own = resolversOf(promise);
      start(attempt(invoke(then, [own.resolve, own.reject], value), unresolved, own.reject));
    });
  }

  function resolversOf(promise: object): Resolvers {
    let open = true;
    const once = (failed: boolean) => (value: unknown) => {
      if (!open) return;
      open = false;
      settle(promise, failed, value);
    };
    return { promise, resolve: once(false), reject: once(true) };
  }

  function settle(promise: object, failed: boolean, value: unknown): void {
    if (failed) jobs.settle(outcomeOf(promise)!, true, value);
    else resolve(promise, value);
  }

  function* attempt(body: Body, onValue: Settle, onError: Settle): Body<void> {
    try {
      onValue(yield* body);
    } catch (error) {
      onError(error);
    }
  }

  function withResolvers(kind: Kind): Resolvers {
    const made = {} as Resolvers;
    made.promise = new kind((resolve, reject) => Object.assign(made, { resolve, reject }));
    return made;
  }

  /** `next` is one of the runtime's own promises, or the resolvers of a subclass's. */
  function pass(next: object, failed: boolean, value: unknown): void {
    if (outcomeOf(next)) settle(next, failed, value);
    else (failed ? (next as Resolvers).reject : (next as Resolvers).resolve)(value);
  }

  function* react(next: object, fn: Callable, value: unknown): Body<void> {
    try {
      const result = fn.$cueCall(undefined, value);
      value = result === ENTERED ? yield 0 : result;
    } catch (error) {
      return pass(next, true, error);
    }
    pass(next, false, value);
  }

  /** Gives an outcome to its callback, or passes it on if there is none. */
  function chain(promise: Promise, onValue: unknown, onError: unknown): Promise {
    const kind = promise.constructor as Kind;
    const next = kind === Promise ? new Promise(unresolved) : withResolvers(kind);
    jobs.subscribe(outcomeOf(promise)!, (failed, value) => {
      const fn = failed ? onError : onValue;
      if (typeof fn === 'function') start(react(next, fn as Callable, value));
      else pass(next, failed, value);
    });
    return (kind === Promise ? next : (next as Resolvers).promise) as Promise;
  }

  /** A callback for `finally`, whose own result only matters if it is a rejection. */
  function afterwards(fn: unknown, failed: boolean): Fn {
    return callback(function* (value: unknown) {
      return Promise.resolve(yield* invoke(fn)).then(() => {
        if (failed) throw value;
        return value;
      });
    });
  }

  /** `take` turns an outcome into an item of the list. If it gives none, that outcome settles the whole. */
  function gather(
    kind: typeof Promise,
    promises: Iterable<unknown>,
    take: (failed: boolean, value: unknown) => [unknown] | false,
    finish: (all: Resolvers, items: unknown[]) => void = (all, items) => all.resolve(items),
  ): object {
    const all = withResolvers(kind);
    const items: unknown[] = [];
    let left = 1;
    try {
      for (const promise of promises) {
        const index = items.push(undefined) - 1;
        const arrive = (failed: boolean) => (value: unknown) => {
          const item = take(failed, value);
          if (!item) return (failed ? all.reject : all.resolve)(value);
          [items[index]] = item;
          if (!--left) finish(all, items);
        };
        left++;
        kind.resolve(promise).then(arrive(false), arrive(true));
      }
      if (!--left) finish(all, items);
    } catch (error) {
      all.reject(error);
    }
    return all.promise;
  }

  class Promise {
    readonly #outcome = new Outcome();

    static {
      outcomeOf = (value) => (typeof value === 'object' && value && #outcome in value ? value.#outcome : undefined);
    }

    constructor(executor: (resolve: Settle, reject: Settle) => void) {
      if (executor === unresolved) return;
      if (typeof executor !== 'function') throw new TypeError('Promise: the executor must be a function');
      const { resolve, reject } = resolversOf(this);
      try {
        executor(resolve, reject);
      } catch (error) {
        reject(error);
      }
    }

    then(onValue?: unknown, onError?: unknown): Promise {
      return chain(this, onValue, onError);
    }

    catch(onError: unknown): Promise {
      return this.then(undefined, onError);
    }

    finally(fn: unknown): Promise {
      if (typeof fn !== 'function') return this.then();
      return this.then(afterwards(fn, false), afterwards(fn, true));
    }

    static resolve(value: unknown): Promise {
      const kind = this ?? Promise;
      if (outcomeOf(value) && (value as object).constructor === kind) return value as Promise;
      if (kind !== Promise) return new kind((resolve) => resolve(value));
      const promise = new Promise(unresolved);
      resolve(promise, value);
      return promise;
    }

    static reject(reason: unknown): Promise {
      return new (this ?? Promise)((_, reject) => reject(reason));
    }

    static withResolvers(): Resolvers {
      return withResolvers(this);
    }

    static all(promises: Iterable<unknown>): object {
      return gather(this, promises, (failed, value) => !failed && [value]);
    }

    static allSettled(promises: Iterable<unknown>): object {
      return gather(this, promises, (failed, value) => [
        failed ? { status: 'rejected', reason: value } : { status: 'fulfilled', value },
      ]);
    }

    static any(promises: Iterable<unknown>): object {
      const refuse = (all: Resolvers, errors: unknown[]): void =>
        all.reject(new AggregateError(errors, 'All promises were rejected'));
      return gather(this, promises, (failed, value) => failed && [value], refuse);
    }

    static race(promises: Iterable<unknown>): object {
      return gather(this, promises, () => false, unresolved);
    }
  }
  Object.defineProperty(Promise, 'name', { value: 'Promise' });
  Object.defineProperty(Promise.prototype, Symbol.toStringTag, { value: 'Promise', configurable: true });

  return {
    Promise,
    create: () => new Promise(unresolved),
    is: (value) => !!outcomeOf(value),
    settle,
    await: (value, reaction) => jobs.subscribe(outcomeOf(Promise.resolve(value))!, reaction),
  };
}
