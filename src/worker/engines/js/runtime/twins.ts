import { Style } from './conventions.ts';
import type { AsyncIteration } from './async-iteration.ts';
import { type Body, type Fn, setCall, throwing, type Twin } from './calling.ts';
import type { Driver } from './driver.ts';

const GENERATOR_FUNCTION = Object.getPrototypeOf(function* () {}) as object;
const { apply } = Reflect;

/** Makes the functions that scripts see for twins. Called from a twin, one enters its own; otherwise it runs it to the end. */
export class Twins {
  private target: unknown = undefined;
  private readonly privateMethods = new WeakMap<Twin, Fn>();

  constructor(
    private readonly driver: Driver,
    private readonly iteration: AsyncIteration,
  ) {}

  make(twin: Twin, style: number, name: string): Fn {
    const fn = style & Style.asyncGenerator ? this.asyncGenerator(twin) : this.entrance(twin, style);
    if (twin.length) Object.defineProperty(fn, 'length', { value: twin.length });
    return name ? Object.defineProperty(fn, 'name', { value: name }) : fn;
  }

  /** One of the runtime's own. */
  builtIn(name: string, twin: Twin, style = 0): Fn {
    return this.make(twin, style | Style.builtIn, name);
  }

  /** Replaces the twins among an object's methods. `list` has each one's key and then its style. */
  methods<T extends object>(holder: T, ...list: (PropertyKey | number)[]): T {
    for (let i = 0; i < list.length; i += 2) {
      const twin = Object.getOwnPropertyDescriptor(holder, list[i])?.value as Twin | undefined;
      // A later member with the same key may have taken its place.
      if (typeof twin === 'function' && Object.getPrototypeOf(twin) === GENERATOR_FUNCTION)
        Object.defineProperty(holder, list[i], { value: this.make(twin, list[i + 1] as number, twin.name) });
    }
    return holder;
  }

  privateMethod(twin: Twin, style: number, name: string): Fn {
    if (!this.privateMethods.has(twin)) this.privateMethods.set(twin, this.make(twin, style, name));
    return this.privateMethods.get(twin)!;
  }

  /** What `new.target` is for the twin that has just started. */
  newTarget(): unknown {
    const { target } = this;
    this.target = undefined;
    return target;
  }

  private entrance(twin: Twin, style: number): Fn {
    const { driver } = this;
    const begin = style & Style.async ? rejecting(twin) : twin;
    const fn = style & Style.constructs ? this.constructible(twin, style) : callable(driver, begin, style);
    const promises = style & (Style.async | Style.waits);
    // A proxy of the function finds this method too, and is called as itself so that its traps run.
    return setCall(fn, function (self: unknown, ...args: unknown[]) {
      if (this !== fn) return apply(this, self, args);
      return promises ? driver.enter(apply(begin, self, args), style) : driver.attempt(apply(begin, self, args), style);
    });
  }

  private constructible(twin: Twin, style: number): Fn {
    const begin = (body: Body, target: unknown): unknown => {
      if (style & Style.readsNewTarget) this.target = target;
      this.driver.enter(body, style);
      return this.driver.finish();
    };
    return function (...args) {
      return begin(apply(twin, this, args), new.target);
    };
  }

  private asyncGenerator(twin: Twin): Fn {
    const { iteration } = this;
    return function (...args) {
      return iteration.generator(apply(twin, this, args));
    };
  }
}

function callable(driver: Driver, twin: Twin, style: number): Fn {
  return {
    ''(this: unknown, ...args: unknown[]): unknown {
      driver.enter(apply(twin, this, args), style);
      return driver.finish();
    },
  }[''];
}

/** An error in an async function's parameters rejects its promise. */
function rejecting(twin: Twin): Twin {
  return function (...args) {
    try {
      return apply(twin, this, args);
    } catch (error) {
      return throwing(error);
    }
  };
}
